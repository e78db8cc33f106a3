"""Choose each student's numbers so that a copied answer is wrong."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from ..checking.quoting import brief
from ..problems import Problem
from ..roster import Student
from ..variants import Variants, slot

SEEDS = range(1, 10**9)
MAX_TRIES = 40  # for one student
CLASS_TRIES = 600  # for the whole class, so that a large one is not slow
MAX_SHEETS = 100  # in one hand-out; in a larger class, some students share one
SLOTS_A_STUDENT, MAX_SLOTS, SALTS = 8, 1024, 100


def variants_for(
    problems: Sequence[Problem], roster: Sequence[Student], dice: random.Random
) -> Variants:
    """Of several salts, the one that keeps the most students apart, and a seed for each of them."""
    count = min(SLOTS_A_STUDENT * len(roster), MAX_SLOTS)
    taken = {salt: {slot(s, salt, count) for s in roster} for salt in dice.sample(SEEDS, SALTS)}
    salt = max(taken, key=lambda each: len(taken[each]))
    seeds = unlike_seeds(problems, min(len(taken[salt]), MAX_SHEETS), dice)
    order = sorted(range(count), key=lambda at: at not in taken[salt])
    dealt = dict(zip(order, cycle(seeds)))
    return Variants(salt, tuple(dealt[at] for at in range(count)))


def unlike_seeds(problems: Sequence[Problem], count: int, dice: random.Random) -> list[int]:
    """A seed for each student: of several, the one whose answers the fewest others share.

    Numbers small enough for a pencil allow only so many answers, so in a large class some repeat.
    """
    by_hand = [problem for problem in problems if problem.drillable]
    tries = min(MAX_TRIES, max(1, CLASS_TRIES // max(1, count)))
    pool = dice.sample(SEEDS, count * tries)
    taken: Counter[tuple[str, str]] = Counter()
    seeds = []
    for student in range(count):
        options = []
        for seed in pool[student::count]:
            answers = [(p.id, brief(p.examples(seed)[0][0])) for p in by_hand]
            options.append((sum(taken[answer] for answer in answers), seed, answers))
            if options[-1][0] == 0:
                break
        _, seed, answers = min(options)
        taken.update(answers)
        seeds.append(seed)
    return seeds
