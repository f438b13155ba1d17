"""The list of lessons, and their prose."""

import functools
import re
from dataclasses import dataclass

from tetradlab.ui.components.frame import asset
from tetradlab.ui.learn.lessons import bending, choke_points, impurities, learning, one_cause, sampling, treks
from tetradlab.ui.learn.step import Step

# By the name in the link, which is also that of the Markdown file.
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
    title, sections = _read(name)
    return Lesson(
        title, [(*section, action) for section, action in zip(sections.items(), ACTIONS[name], strict=True)]
    )


@functools.cache
def glossary() -> dict[str, str]:
    return _read("glossary")[1]


def _read(name: str) -> tuple[str, dict[str, str]]:
    """A file's title, and the text under each of its second-level headings."""
    title, *parts = re.split(r"^## (.*)\n", asset(f"lessons/{name}.md"), flags=re.MULTILINE)
    return title.strip("# \n"), dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
