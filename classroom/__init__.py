"""연습 문제를 채점하고 과제를 내고 걷는 도구입니다."""

from coursekit.language import translate_help

from .session import (
    begin,
    check,
    dashboard,
    drill,
    hand_in,
    hint,
    progress,
    question,
    retake,
    set_up,
    solution,
)

__all__ = [
    "begin",
    "check",
    "dashboard",
    "drill",
    "hand_in",
    "hint",
    "progress",
    "question",
    "retake",
    "set_up",
    "solution",
]

translate_help()  # a notebook may have selected its language before this import
