"""Compare the grader's marks with what the saved notebook says, and hold those in doubt."""

import re
from dataclasses import replace

from coursekit.language import later

from ..problems import Problem
from ..wording import Why, reason
from .records import Grade
from .submission import Submission

SAW_CORRECT = later(
    "학생이 저장한 check 결과는 정답인데, 위에서부터 새로 실행하면 정답이 아닙니다. "
    "라이브러리 버전이나 셀을 실행한 순서가 달랐거나, 확인한 뒤에 답을 고쳤을 수 있습니다."
)
SAW_WRONG = later("{id}: 저장된 check 결과는 오답이지만, 낸 답은 정답이어서 점수를 주었습니다.")
OTHER_VERSION = later(
    "문제의 {version}판에 푼 답인데, 이 채점기는 {judged}판의 기준으로만 채점할 수 있습니다."
)
SAW_ANOTHER = later(
    "학생이 check로 접수한 답과, 위에서부터 새로 실행해 나온 답이 다릅니다. "
    "라이브러리 버전, 난수나 셀을 실행한 순서가 달랐거나, 접수한 뒤에 답을 고쳤을 수 있습니다."
)
OTHER_SHEET = later(
    "화면에 나온 문제지가 이름 셀의 것과 다릅니다. 푼 뒤에 학번을 고쳤거나 남의 파일입니다."
)
IN_TEXT_CELL = later("답이 코드 셀이 아닌 글 셀에 있어 실행되지 않았습니다.")


def hold_doubts(
    grade: Grade, submission: Submission, asked: dict[Problem, int], on_numbers: str
) -> None:
    """`asked` has the version of each problem, and `on_numbers` any doubt about their numbers."""
    for problem, version in asked.items():
        mark, seen = grade.marks[problem.id], submission.last_checks(problem.id)
        saw = {each.status for each in seen}
        if mark.status == "correct":
            if saw and not mark.followed and saw <= {"wrong", "error"}:
                grade.reasons.append(reason(SAW_WRONG, id=problem.id))
            continue
        judged = problem.as_of(version).version
        is_blank = mark.status == "blank"
        is_skipped = is_blank and bool(problem.heading)  # an earlier value may have had the form
        has_failed = "review" in saw and mark.status in ("blank", "error")
        is_another = any(each.receipt not in ("", mark.receipt) for each in seen)
        is_revised = version > judged or (version < judged and not is_blank)
        doubts: list[Why] = [
            mark.held,
            reason(OTHER_VERSION, version=version, judged=judged) if is_revised else "",
            IN_TEXT_CELL * (is_blank and _defined_in_text(problem, submission)),
            on_numbers * (problem.varies and not is_blank),
            SAW_CORRECT * ("correct" in saw),
            SAW_ANOTHER * (not is_skipped and (has_failed or is_another)),
        ]
        if not problem.by_person:
            grade.marks[problem.id] = replace(mark, held=next(filter(None, doubts), ""))


def _defined_in_text(problem: Problem, submission: Submission) -> bool:
    definition = re.compile(rf"^(def {problem.name}\(|{problem.name} *= *[^. ])", re.MULTILINE)
    texts = (cell.source for cell in submission.cells if not cell.is_code)
    return not problem.heading and any(map(definition.search, texts))
