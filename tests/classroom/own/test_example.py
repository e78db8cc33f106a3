"""The shipped example, from `assign` through a student's kernel to the marks."""

import base64
import json
import lzma
import re
from dataclasses import replace

import nbformat
import pytest
from nbclient import NotebookClient

from classroom.assigning.handout import assign
from classroom.assignment import chosen_problems, find_assignment
from classroom.grading.examining import examine
from classroom.grading.records import Grade
from classroom.grading.runner import CAN_FORK, Runner
from classroom.grading.submission import Submission
from classroom.own.reading import read_notebook
from classroom.places import COURSE
from classroom.problems import judge
from classroom.sealed.kinds import Sealer, opened

EXAMPLE = COURSE / "docs/examples/penguins.ipynb"
SOLUTIONS = {
    part.problem.id: piece
    for part in read_notebook(EXAMPLE)
    for piece in part.code
    if part.problem and piece.names
}
ON_TRAINING = """p = model.predict(x_train)
test_mae, test_r2 = mean_absolute_error(y_train, p), r2_score(y_train, p)"""
SWAPPED = "test_mae, test_r2 = mean_absolute_error(y_test, y_pred), r2_score(y_pred, y_test)"


class Week:
    def __init__(self, out, runner):
        self.made = assign(chosen_problems([str(EXAMPLE)]), out, title="과제")
        self.assignment, self.runner = find_assignment(str(out)), runner
        self.handout = out / "handout/과제.ipynb"

    def answered(self, **answers):
        """The hand-out, solved but for `answers`. A question given as "" stays untouched."""
        notebook = nbformat.read(self.handout, 4)
        cells = {cell.id: cell for cell in notebook.cells}
        for key, piece in SOLUTIONS.items():
            cells[f"own-{piece.number}"].source += "\n" + answers.get(key, piece.source)
        cells["Q11-answer"].source = 'answer_11 = "저울이 필요합니다."'
        return notebook

    def lost(self, notebook):
        """The mistake, or else the status, of each question that earns no marks."""
        submission = Submission.parse(json.dumps(notebook).encode())
        assert submission.foreign(self.assignment.problems) is None
        self.grade = Grade(submission.signature, "")
        examine(self.grade, submission, self.assignment, self.runner)
        assert self.grade.marks.pop("Q11").answer == "저울이 필요합니다."
        marks = self.grade.marks.items()
        return {key: m.result.mistake or m.status for key, m in marks if m.status != "correct"}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    runner = Runner(timeout=60, fork=CAN_FORK)
    yield Week(tmp_path_factory.mktemp("own") / "hw", runner)
    runner.close()
    runner.release()


def test_the_hand_out_runs_alone_and_a_wrong_step_costs_once(week, tmp_path):
    notebook = week.answered(Q7="model.fit(x_test, y_test)")
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [c.outputs[0].data["text/plain"] for c in notebook.cells if c.id.endswith("-check")]
    assert "".join(text[0] for text in shown) == "✓✓✓✓✓✓✗✗✗✗✎"
    assert "평가용 데이터로 학습" in shown[6]
    assert week.lost(notebook) == {"Q7": "fitted-on-test"}
    assert week.grade.review == []
    next(
        c for c in notebook.cells if c.id == f"own-{SOLUTIONS['Q1'].number}"
    ).source = "missing = 0"
    assert week.lost(notebook)["Q1"] == "held"


def test_the_hand_out_holds_no_solution_and_no_value(week):
    text = week.handout.read_text(encoding="utf-8")
    for part in re.search(r'_bundle = \\"(.*?)\\"', text)[1].split():
        text += lzma.decompress(base64.b64decode(part)).decode(errors="ignore")
    assert "아델리,토거센" in text and "SealedQuestion" in text
    values = week.made.problems[8].expected | week.made.problems[9].expected
    secrets = [str(value)[:6] for value in values.values()]
    secrets += ["max_depth=5", "model.fit(x_train, y_train);", "test_size=0.3", "저울이 필요"]
    secrets += ["data.dropna()", "data.isna()", "y_train.mean()).abs()"]
    assert [secret for secret in secrets if secret in text] == []


def test_an_exam_knows_only_the_form(week):
    sealer = Sealer("salt", exam=True)
    for question in week.made.problems[:-1]:
        stored = json.dumps(sealer.problem(question, 0))
        assert "digest" not in stored and "members" not in stored
        exam = opened(json.loads(stored), sealer)
        assert (judge(exam, question.expected).status, judge(exam, {}).status) == (
            "review",
            "blank",
        )


@pytest.mark.parametrize(
    ("answers", "lost"),
    [
        (
            {"Q2": "data.dropna(inplace=True)", "Q1": "sum = missing = dict(data.isnull().sum())"},
            {},
        ),
        ({"Q2": "", "Q7": "# 모르겠습니다"}, {"Q2": "blank", "Q7": "blank"}),
        (
            {"Q2": "data.head()", "Q8": "y_prd = model.predict(x_test)"},
            {"Q2": "wrong", "Q8": "wrong"},
        ),
        ({"Q9": ON_TRAINING}, {"Q9": "scored-on-training"}),
        ({"Q2": "data = data.ffill()", "Q9": SWAPPED}, {"Q2": "wrong", "Q9": "arguments-swapped"}),
        ({"Q3": "x = data[없는열]", "Q10": "import not_installed"}, {"Q3": "error", "Q10": "held"}),
        # Typed from the screen, so right only given the student's own earlier value.
        ({"Q8": "y_pred = y_test + 5", "Q9": "test_mae, test_r2 = 5, 1"}, {"Q8": "wrong"}),
    ],
)
def test_marks(week, answers, lost):
    assert week.lost(week.answered(**answers)) == lost


def test_a_lost_heading_or_an_answer_further_down_is_held_rather_than_lost(week):
    notebook = week.answered(Q1="", Q10="baseline_mae = train_mae = 0")
    notebook.cells = [cell for cell in notebook.cells if "### 문제 10" not in cell.source]
    notebook.cells[-1].source = 'missing = pd.read_csv("penguins.csv").isna().sum()'
    assert week.lost(notebook) == {"Q1": "held", "Q10": "held"}


def test_another_weeks_notebook_is_told_by_its_headings(week):
    submission = Submission.parse(week.handout.read_bytes())
    others = [replace(p, heading=f"{p.id}. 다른 주 (5점)") for p in week.assignment.problems]
    assert submission.foreign(others)
