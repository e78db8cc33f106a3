import pytest

from benchmarks import bench_grading
from classroom.assignment import find_assignment


def test_the_real_nbgrader_gives_the_same_scores(tmp_path):
    pytest.importorskip("nbgrader", reason="nbgrader is only in the benchmark dependency group")
    course = tmp_path / "course"
    bench_grading.set_up(course, ["02"], students=4)
    released = next(course.glob("release/*/*.ipynb")).read_text(encoding="utf-8")
    assert "thorough" not in released
    assert "np.median" not in released
    bench_grading.theirs(course)
    bench_grading.ours(course, "submitted", "results")
    scores = bench_grading.our_scores(course / "results")
    assert len(scores) == 4 * len(find_assignment(str(course)).problems)
    assert 0 == min(scores.values()) < max(scores.values())
    assert scores == bench_grading.their_scores(course)
