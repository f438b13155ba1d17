"""Text as people paste it."""

import re

_OPENING_FENCE = re.compile(r"(\s*)```.*")
# Further down, only a line with nothing but a fence and its language: a row of data may start with backticks.
_FENCE_LINE = re.compile(r"^```+ ?(?:[A-Za-z][\w+-]*|\{.*\})?[ \t]*$", re.MULTILINE)


def without_fence(text: str) -> str:
    r"""The text without Markdown's code fences. Each line keeps its number.

    >>> without_fence("```r\nF =~ a + b\n```\n")
    '\nF =~ a + b\n'
    """
    if "`" not in text or "```" not in text:  # the search for one character is by far the faster
        return text
    if opening := _OPENING_FENCE.match(text):
        # The closing fence may share the last line.
        text = opening[1] + text[opening.end() :].rstrip().rstrip("`")
    return _FENCE_LINE.sub("", text)
