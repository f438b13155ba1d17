"""How long work reports to whoever waits for it.

The work calls `progress(share_done, what)` often. The callback may raise to stop the work.
"""

import inspect
from collections.abc import Callable
from typing import Any

from tetradlab.errors import SettingError

Progress = Callable[[float, str], None]


def silent(share: float, what: str) -> None:
    """The callback for when nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """A callback for one stage of the work, which spans start..end of the whole."""
    return lambda share, what: progress(start + share * (end - start), what)


def check_progress(progress: Progress) -> None:
    if not takes_two_arguments(progress):
        raise SettingError(f"progress must be a function of (share_done, what), not {repr(progress)[:60]}.")


def takes_two_arguments(function: Any) -> bool:
    try:
        inspect.signature(function).bind(None, None)
    except TypeError:
        return False
    except ValueError:  # it is compiled, and does not say
        pass
    return True
