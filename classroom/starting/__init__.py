"""The parts of `classroom start`: the working folder, and JupyterLab as the course sets it up."""
