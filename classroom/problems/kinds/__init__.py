"""Everything that a set's module builds its problems from."""

from ...checking.result import Mistake
from ..dice import Dice
from ..source import numerals, table
from .choice import Choice
from .function import READY_MADE, Function
from .model import Model
from .predictions import Predictions
from .value import FIVE_STEPS, Hand, Value
from .written import Written

__all__ = [
    "FIVE_STEPS",
    "READY_MADE",
    "Choice",
    "Dice",
    "Function",
    "Hand",
    "Mistake",
    "Model",
    "Predictions",
    "Value",
    "Written",
    "numerals",
    "table",
]
