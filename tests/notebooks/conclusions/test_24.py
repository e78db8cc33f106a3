"""What the second mock exam's explanations say of its data."""

from classroom.problems import find_problem


def test_neither_the_tree_nor_the_forest_reaches_the_rule():
    (_, rule), models = (find_problem(each).examples(0)[0][0] for each in ("24-11", "24-12"))
    assert models[0] < models[1] < rule
