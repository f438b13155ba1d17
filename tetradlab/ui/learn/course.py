"""The list of lessons, and their prose."""

import functools
from dataclasses import dataclass

from tetradlab.teaching.prose import read_prose
from tetradlab.ui.learn.lessons import bending, choke_points, impurities, learning, one_cause, sampling, treks
from tetradlab.ui.learn.step import Step

# One action for each section of the lesson's prose.
ACTIONS = {
    "one-cause": one_cause.STEPS,
    "treks": treks.STEPS,
    "choke-points": choke_points.STEPS,
    "impurities": impurities.STEPS,
    "sampling": sampling.STEPS,
    "bending": bending.STEPS,
    "learning": learning.STEPS,
}


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: list[tuple[str, str, Step]]  # heading, prose and action


@functools.cache
def lesson(name: str) -> Lesson:
    title, sections = read_prose(name)
    return Lesson(
        title, [(*section, action) for section, action in zip(sections.items(), ACTIONS[name], strict=True)]
    )
