"""How long work reports to whoever waits for it.

The work calls `progress(share_done, what)` often. The callback may raise to stop the work.
"""

from collections.abc import Callable

Progress = Callable[[float, str], None]


def silent(share: float, what: str) -> None:
    """The callback for when nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """A callback for one stage of the work, which spans start..end of the whole."""
    return lambda share, what: progress(start + share * (end - start), what)
