# conda env create -f environment.yml, from the repository's root
name: regression-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - babel>=2.16
  - charset-normalizer>=3.4
  - ipython>=7.34
  - ipywidgets>=7.7
  - jinja2>=3.1
  - jupyterlab>=4.2
  - lxml>=5.2
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.0
  - pandas>=2.2.2
  - pillow>=10.4
  - psutil>=5.9
  - python-calamine>=0.3
  - rich>=13.9
  - scikit-learn>=1.6
  - scipy>=1.13
  - threadpoolctl>=3.1
  - typer>=0.16
  - xlsxwriter>=3.2
  - nbval>=0.11
  - pytest>=8.3
  - pytest-xdist>=3.6
  - pip
  - pip:
      # The course itself, with the Korean language pack, which conda-forge lacks.
      - -e .
