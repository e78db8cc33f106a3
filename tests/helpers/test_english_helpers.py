"""The public names in English: their help, their results and their refusals."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from sklearn.linear_model import LinearRegression

import helpers
from classroom.problems.translating import HANGUL
from coursekit.language import speaking
from helpers import TreeClassifier, TreeRegressor, figures, split_table, tree_rules

pytestmark = pytest.mark.usefixtures("english")

X, Y = pd.DataFrame({"x": [1, 2, 3, 4]}), [20, 30, 40, 50]
HELP = """
import inspect, re
import helpers
from helpers import TreeRegressor, mae

def in_korean(*things):
    return [bool(re.search("[가-힣]", inspect.getdoc(thing) or "")) for thing in things]

early = [helpers, mae, TreeRegressor, TreeRegressor().fit, TreeRegressor.feature_importances_]
assert all(in_korean(*early))
helpers.set_language("en")
assert not any(in_korean(*early))
from helpers import figures
assert in_korean(figures) == [False]
from helpers.figures.explorer import Explorer, Slider
assert in_korean(Explorer, Slider) == [False, False]
names = [getattr(package, name) for package in (helpers, figures) for name in package.__all__]
names = [each for each in names if callable(each)]
classes = [each for each in names if inspect.isclass(each)]
methods = [m for c in classes for n, m in inspect.getmembers(c) if not n.startswith("_")]
assert not any(in_korean(*names, *methods))
helpers.set_language("ko")
assert all(in_korean(*early, *names))
"""


def test_help_follows_the_language_whenever_a_name_was_imported(tmp_path):
    (script := tmp_path / "help.py").write_text(HELP, encoding="utf-8")
    subprocess.run([sys.executable, script], check=True)


def test_tables_change_their_names_and_keep_their_numbers():
    def tables():
        return [
            split_table(X, Y),
            split_table(X, list("aabb"), "gini"),
            TreeRegressor().fit(X, Y).candidates(X, Y),
            helpers.depth_curve(TreeRegressor(), X, Y, [1], cv=2),
            helpers.pruning_curve(TreeRegressor(), X, Y, cv=2),
            helpers.report([0, 1], {"a": [1, 1]}),
        ]

    first = tables()
    with speaking("ko"):
        korean = tables()
    for english, twin, again in zip(first, korean, tables(), strict=True):
        assert HANGUL.search(str(list(twin))) and not HANGUL.search(english.to_csv())
        assert english.equals(again)
        np.testing.assert_array_equal(english.select_dtypes("number"), twin.select_dtypes("number"))
    assert first[0].loc[1, ["condition", "left rows", "gain"]].tolist() == ["x ≤ 2.5", 2, 400]


def test_a_comparison_is_a_sentence():
    assert repr(helpers.compare(Y, np.add(Y, 1), np.add(Y, 3))) == (
        "Difference (a − b) -2.00, 95% confidence interval [-2.00, -2.00]: "
        "the interval does not include 0."
    )


@pytest.mark.parametrize(
    ("table", "y", "rule"),
    [
        (X, Y, "Rule 2. If x is above 1.5 but at most 2.5, predict 30 (1 training row)."),
        (X, [7] * 4, "Rule 1. Always predict 7 (4 training rows)."),
        (X, list("aabb"), "Rule 2. If x is above 2.5, predict 'b' (100% of 2 training rows)."),
        ({"기온": X.x}, Y, "If 기온 is at most 1.5,"),
        ({"x": [1, None, 3, 4]}, [0, 0, 9, 9], "If x is at most 2 (or missing),"),
        ({"x": [1, 2, None, None]}, [0, 0, 9, 9], "If x is not missing,"),
        ({"x": [1, 2, None, None]}, [0, 0, 9, 9], "If x is missing,"),
        ({"x": list("abcd")}, [0, 0, 9, 9], "If x is one of 'a', 'b',"),
        ({"x": list("abcde")}, [0, 9, 9, 9, 9], "If x is not 'a',"),
        ({"x": list("abcdef")}, [0, 0, 9, 9, 9, 9], "If x is none of 'a', 'b',"),
        ({"x": [0, 0, 1, 1], "z": [0, 1, 0, 1]}, Y, "If x is above 0.5 and z is at most 0.5,"),
    ],
)
def test_rules_are_english_sentences(table, y, rule):
    tree = TreeClassifier() if isinstance(y[0], str) else TreeRegressor()
    assert rule in tree_rules(tree.fit(pd.DataFrame(table), y))


@pytest.mark.parametrize(
    ("tree", "target"), [(TreeRegressor, "body_mass"), (TreeClassifier, "sex")]
)
@pytest.mark.parametrize("depth", [2, 4])
def test_a_tree_picture_has_no_hangul(tree, target, depth):
    x = helpers.load("penguins").dropna(subset=target)
    y = x.pop(target)
    model = tree(max_depth=5).fit(x, y, sample_weight=2)
    picture = helpers.draw_tree(model, max_depth=depth, row=x.iloc[0], node_ids=True)
    shown = " ".join(text.get_text() for text in picture.findobj(Text))
    assert f"Drawn to depth {depth} only" in shown
    assert not HANGUL.search(shown + repr(picture) + tree_rules(model, max_depth=depth))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: helpers.mae([1, 2], [1]), "y_true has 2 and y_pred has 1"),
        (lambda: helpers.mse([1, None], [1, 2]), "item 2 (index 1) is missing"),
        (lambda: helpers.rmse([1], ["a"]), "should be a number, but it is a string"),
        (lambda: helpers.mape([0], [1]), "MAPE is undefined"),
        (lambda: helpers.r2([3, 3], [1, 2]), "R² is undefined"),
        (lambda: helpers.rss([np.inf]), "is infinite"),
        (lambda: helpers.gini([]), "it is empty"),
        (lambda: helpers.entropy(3), "but got int"),
        (lambda: helpers.balanced_accuracy([1, 0], [1]), "The lengths differ"),
        (lambda: helpers.report(Y, Y), "as a dictionary"),
        (lambda: helpers.compare(Y, Y, Y, "f1"), "no metric called 'f1'"),
        (lambda: helpers.load("cats"), "no data set called 'cats'"),
        (lambda: helpers.read_table("no such file.csv"), "File not found"),
        (lambda: helpers.maee, "has no name 'maee'"),
        (lambda: TreeRegressor().predict(X), "not fitted yet"),
        (lambda: TreeRegressor(max_depth=0).fit(X, Y), "It must be a whole number of at least 1"),
        (lambda: TreeRegressor().fit(Y, Y), "df[['column']]"),
        (lambda: TreeRegressor().fit(X, list("abcd")), "Target (y): item 1"),
        (lambda: TreeClassifier(criterion="x").fit(X, Y), "It must be 'gini' or 'entropy'."),
        (lambda: TreeClassifier(class_weight="x").fit(X, Y), "or {class: weight} with"),
        (lambda: TreeClassifier().fit(X, X.x / 3), "Use TreeRegressor"),
        (lambda: helpers.draw_tree(LinearRegression()), "but got LinearRegression"),
        (lambda: helpers.depth_curve(TreeRegressor(), X, Y, scoring="x"), "make_scorer"),
        (lambda: split_table(X, Y, "x"), "criterion must be one of"),
        (lambda: figures.plot_split(X, Y, 9), "leaves one group empty"),
        (lambda: figures.explore_r2(Y, Y), "no error to scale up"),
        (lambda: figures.explore_threshold([0, 1], [0, 2]), "not between 0 and 1"),
    ],
)
def test_refusals_are_english(call, message):
    with pytest.raises((ValueError, TypeError, AttributeError, FileNotFoundError)) as refusal:
        call()
    assert message in str(refusal.value) and not HANGUL.search(str(refusal.value))
