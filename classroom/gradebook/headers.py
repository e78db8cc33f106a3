"""The workbook's own words. The records know each by its Korean, whatever the workbook shows.

A workbook is read by these words, so one that has been released must not change.
"""

from coursekit.language import tr_in

MARKS, WRITTEN, PROBLEMS = "성적", "서술형", "문제별"  # untranslated: keys
NUMBER, NAME, FILE, STATUS = "학번", "이름", "파일", "상태"  # untranslated: keys
SUM, COMMENT, CHOICE, REVIEW = "합계", "의견", "인정", "확인할 점"  # untranslated: keys
WHEN, LATENESS, PROBLEM, MARK = "낸 시각", "지각", "문제", "점수"  # untranslated: keys
ANSWER, RUBRIC = "답", "채점 기준"  # untranslated: keys
YES, NO = "O", "X"


def words() -> dict[str, str]:
    return {
        MARKS: tr_in("workbook", "성적"),
        WRITTEN: tr_in("workbook", "서술형"),
        PROBLEMS: tr_in("workbook", "문제별"),
        NUMBER: tr_in("workbook", "학번"),
        NAME: tr_in("workbook", "이름"),
        FILE: tr_in("workbook", "파일"),
        STATUS: tr_in("workbook", "상태"),
        SUM: tr_in("workbook", "합계"),
        COMMENT: tr_in("workbook", "의견"),
        CHOICE: tr_in("workbook", "인정"),
        REVIEW: tr_in("workbook", "확인할 점"),
        WHEN: tr_in("workbook", "낸 시각"),
        LATENESS: tr_in("workbook", "지각"),
        PROBLEM: tr_in("workbook", "문제"),
        MARK: tr_in("workbook", "점수"),
        ANSWER: tr_in("workbook", "답"),
        RUBRIC: tr_in("workbook", "채점 기준"),
    }


def word(key: str) -> str:
    return words()[key]


def choices() -> dict[str, str]:
    """What is typed to choose a file, and to set one aside."""
    return {YES: tr_in("workbook", "O"), NO: tr_in("workbook", "X")}


def column_name(column: str) -> str:
    """A typed cell's column, such as a problem's id or that with COMMENT, for a message."""
    shown = words() | {"total": word(SUM)}
    return " ".join(shown.get(part, part) for part in column.split(" "))
