"""Every error that a user's input can cause. The message is written to be shown as it is."""

from types import UnionType


class TetradLabError(ValueError):
    """Root of every error that a user's input can cause."""


class ModelError(TetradLabError):
    """The graph cannot be used."""


class CycleError(ModelError):
    """The arrows run in a circle; `cycle` holds them as (parent, child) pairs."""

    def __init__(self, message: str, cycle: tuple[tuple[str, str], ...] = ()) -> None:
        super().__init__(message)
        self.cycle = cycle


class ModelTextError(ModelError):
    """A mistake in lavaan or DAGitty text; `line` counts from 1."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else f"Line {line}: {message}")
        self.line = line


class DataError(TetradLabError):
    """The data cannot be used."""


class SampleSizeNeeded(DataError):
    """The data is a matrix, and its sample size was not given."""


class SettingError(TetradLabError):
    """A setting is unknown or out of range."""


def require_type(value: object, kind: type | UnionType, rule: str, error: type[TetradLabError]) -> None:
    """Refuse a value of another type. `rule` starts the message, as in "A name must be text"."""
    if not isinstance(value, kind):
        raise error(f"{rule}, not {type(value).__name__}.")
