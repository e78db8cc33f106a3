from io import BytesIO
from itertools import product

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from coursekit.drawing.theme import font_family
from helpers import TreeClassifier, TreeRegressor, draw_tree, load

pytestmark = pytest.mark.filterwarnings("error")  # a missing glyph is a warning
PENGUINS = load("penguins")
X, y = PENGUINS.drop(columns="종"), PENGUINS["종"]


def full(depth, name="x"):
    """Data whose tree has every node down to `depth`."""
    table = pd.DataFrame(product([0, 1], repeat=depth)).add_prefix(name)
    return table, np.arange(2**depth) * 1234.5


def hotel():
    table = load("hotel")[::5]
    return TreeRegressor().fit(table[["국적", "예약경로", "식사", "도착월"]], table["객실요금"])


def long_classes(depth):
    table, target = full(depth, "W" * 60)
    return TreeClassifier().fit(table, [f"{'아주 긴 클래스 이름' * 4}{v}" for v in target])


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def frames(figure):
    return {int(p.get_gid()[5:]): p for p in figure.axes[0].patches if p.get_gid()}


def bold(figure):
    return [node for node, frame in frames(figure).items() if frame.get_linewidth() > 1]


CASES = {
    "root only": lambda: draw_tree(TreeRegressor().fit([[0], [1]], [3, 3]), row=[0]),
    "depth 1": lambda: draw_tree(TreeRegressor().fit(*full(1)), title="긴 제목 " * 40),
    "depth 3": lambda: draw_tree(DecisionTreeRegressor().fit(*full(3)), node_ids=True),
    "depth 5": lambda: draw_tree(DecisionTreeRegressor().fit(*full(5))),
    "long names": lambda: draw_tree(TreeRegressor().fit(*full(5, "지난달 $평균^$ 통화_시간 " * 5))),
    "long classes, depth 3": lambda: draw_tree(long_classes(3)),
    "long classes, depth 4": lambda: draw_tree(long_classes(4)),
    "missing values": lambda: draw_tree(TreeClassifier(max_depth=3).fit(X, y), row=X.iloc[3]),
    "many levels, cut": lambda: draw_tree(hotel()),
}


@pytest.mark.parametrize("case", CASES)
def test_it_reads_at_notebook_width_without_overlap(case):
    figure = CASES[case]()
    assert figure.get_figwidth() <= 10
    assert min(text.get_fontsize() for text in figure.axes[0].texts) >= 8
    renderer = figure.canvas.get_renderer()
    words = [text.get_window_extent(renderer) for text in figure.axes[0].texts]
    boxes = [frame.get_window_extent() for frame in frames(figure).values()]

    def inside(inner, outer):
        return (outer.min <= inner.min).all() and (inner.max <= outer.max).all()

    assert all(inside(extent, figure.bbox) for extent in words + boxes)
    assert all(each.count_overlaps(group) == 1 for group in (words, boxes) for each in group)
    touching = (word for word in words if word.count_overlaps(boxes))
    assert all(any(inside(word, box) for box in boxes) for word in touching)


@pytest.mark.parametrize("depth", [1, 2, 3, 4, 5])
def test_every_edge_is_labelled_and_yes_comes_first(depth):
    model = TreeRegressor().fit(*full(depth))
    figure = draw_tree(model)
    assert texts(figure).count("예") == texts(figure).count("아니요") == 2**depth - 1
    axis = 0 if depth <= 3 else 1  # to the left in a small tree, on top in a large one
    place = {n: (p.get_x(), p.get_y())[axis] for n, p in frames(figure).items()}
    assert all(place[yes] < place[no] for yes, no in model.tree_.children[model.tree_.is_split])
    labels = [
        t.get_position()[axis] for t in figure.axes[0].texts if t.get_text() in ("예", "아니요")
    ]
    assert all(yes < no for yes, no in zip(labels[::2], labels[1::2], strict=True))


def test_class_names_come_from_the_model():
    model = DecisionTreeClassifier().fit([[0], [1], [2]], ["하", "가", "가"])
    shown = texts(draw_tree(model, feature_names=["키"]))
    assert shown[2:11] == [
        "키 ≤ 0.5", "3개 · 가 67%", "지니 0.444",
        "하", "1개 중 100%", "지니 0.000",
        "가", "2개 중 100%", "지니 0.000",
    ]  # fmt: skip


def test_a_cut_is_said_only_when_there_is_one():
    model = TreeRegressor().fit(*full(6))
    assert any(
        "깊이 5까지만" in text and "리프 노드 64개" in text for text in texts(draw_tree(model))
    )
    assert not any("까지만" in text for text in texts(draw_tree(model, max_depth=None)))


@pytest.mark.parametrize(
    "row",
    [X.iloc[200], X.iloc[[200]], PENGUINS.iloc[200], dict(X.iloc[200]), list(X.iloc[200])],
    ids=["series", "frame", "with the target", "dict", "list"],
)
def test_the_highlighted_path_is_the_rows(row):
    model = TreeClassifier(max_depth=2).fit(X, y)
    leaf = model.apply(X)[200]
    assert bold(draw_tree(model, row=row)) == [0, model.tree_.parent[leaf], leaf]


def test_a_row_goes_through_a_pipeline():
    model = make_pipeline(OneHotEncoder(), DecisionTreeClassifier(max_depth=1)).fit(X[["섬"]], y)
    figure = draw_tree(model, row={"섬": "비스코"})
    assert "섬_비스코 ≤ 0.5" in texts(figure)
    assert bold(figure) == [0, 2]


def test_the_words_agree_with_a_row_that_sits_on_the_threshold():
    model = DecisionTreeRegressor().fit([[1.9], [3.0]], [0, 1])
    figure = draw_tree(model, row=[2.45])  # in float32 it is above the threshold
    assert bold(figure) == [0, 2]
    assert "x0 ≤ 2.4499998" in texts(figure)
    model = TreeRegressor().fit([[1], [2], [3]], [0, 0, 1])
    assert "x0 ≤ 2.5 또는 결측값" in texts(draw_tree(model, row=[None]))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"row": X[:2]}, "행 하나"),
        ({"row": {"섬": "드림"}}, "열이 없습니다: 부리길이"),
        ({"max_depth": -1}, "max_depth"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        draw_tree(TreeClassifier(max_depth=1).fit(X, y), **options)


@pytest.mark.skipif(len(font_family()) < 3, reason="no Korean system font")
def test_hanja_are_drawn():
    figure = draw_tree(TreeClassifier().fit([["男"], ["女"]], ["合", "否"]))
    figure.canvas.draw()
    assert "x0 = 女" in texts(figure)


def test_too_large_a_picture_is_refused():
    with pytest.raises(ValueError, match="256개까지"):
        draw_tree(TreeRegressor().fit(*full(9)), max_depth=None)


def test_it_neither_changes_nor_needs_global_settings():
    def pixels():
        draw_tree(model).savefig(raw := BytesIO(), format="rgba")
        return raw.getvalue()

    model, before = TreeClassifier(max_depth=1).fit(X, y), mpl.rcParams.copy()
    plain = pixels()
    assert dict.items(mpl.rcParams) == dict.items(before)
    with mpl.rc_context(
        {"font.size": 30, "text.color": "w", "figure.constrained_layout.use": True}
    ):
        assert pixels() == plain


def test_a_notebook_shows_it_without_pyplot_showing_it_again():
    figure = draw_tree(TreeRegressor().fit([[0], [1]], [0, 1]))
    shown, _ = DisplayFormatter().format(figure)
    assert sorted(shown) == ["image/png", "text/plain"]
    assert shown["text/plain"] == "<트리 그림>"
    assert figure.canvas.manager is None  # which every figure that pyplot shows has
