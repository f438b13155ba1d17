"""How long work reports to whoever waits for it.

The work calls `progress(share_done, what)` often. The callback may raise to stop the work.
"""

import inspect
from collections.abc import Callable

from tetradlab.errors import SettingError

Progress = Callable[[float, str], None]


def silent(share: float, what: str) -> None:
    """The callback for when nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """A callback for one stage of the work, which spans start..end of the whole."""
    return lambda share, what: progress(start + share * (end - start), what)


def check_progress(progress: Progress) -> None:
    try:
        inspect.signature(progress).bind(0.0, "")
    except TypeError:
        raise SettingError(
            f"progress must be a function of (share_done, what), not {repr(progress)[:60]}."
        ) from None
    except ValueError:
        pass  # some built-in functions do not tell their signature
