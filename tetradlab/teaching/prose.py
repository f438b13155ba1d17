"""The lessons' text and the glossary, from assets/lessons."""

import functools
import re

from tetradlab.paths import read_asset

# In the order of the course, by the name of the Markdown file, which is also that in a link.
LESSONS = ("one-cause", "treks", "choke-points", "impurities", "sampling", "bending", "learning")


def glossary() -> dict[str, str]:
    return read_prose("glossary")[1]


@functools.cache
def read_prose(name: str) -> tuple[str, dict[str, str]]:
    """A file's title, and the text under each of its second-level headings."""
    title, *parts = re.split(r"^## (.*)\n", read_asset(f"lessons/{name}.md"), flags=re.MULTILINE)
    return title.strip("# \n"), dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
