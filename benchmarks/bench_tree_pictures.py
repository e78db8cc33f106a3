"""A full depth-5 tree, from the fitted model to an image. dtreeviz needs Graphviz's `dot`."""

import logging
import shutil
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from io import BytesIO

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeRegressor, plot_tree

from helpers import draw_tree

from .bench_trees import generated
from .timing import Row, race


def run() -> Iterator[Row]:
    X, y = generated(2_000)
    model = DecisionTreeRegressor(max_depth=5, random_state=0).fit(X, y)

    def ours() -> None:
        draw_tree(model).savefig(BytesIO(), format="png")

    def with_plot_tree() -> None:
        figure = Figure((10, 10))
        FigureCanvasAgg(figure)
        plot_tree(model, filled=True, ax=figure.subplots())
        figure.savefig(BytesIO(), format="png")

    yield Row("draw_tree, depth 5", "plot_tree", *race(ours, with_plot_tree, rounds=3))
    if not find_spec("dtreeviz") or not shutil.which("dot"):
        print("dtreeviz was not measured: it or Graphviz is not installed", file=sys.stderr)
        return
    import dtreeviz

    def with_dtreeviz() -> None:
        names = [f"x{i}" for i in range(X.shape[1])]
        dtreeviz.model(model, X, y, feature_names=names, target_name="y").view().svg()

    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # it asks for Arial
    yield Row("draw_tree, depth 5", "dtreeviz", *race(ours, with_dtreeviz, rounds=3), 2)
