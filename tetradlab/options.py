"""Settings that describe themselves.

A field declared with `option` carries its label, help and range, so that validation, widgets, links,
sweeps and command flags all come from one declaration.
"""

import dataclasses
import functools
import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np

from tetradlab.errors import SettingError

OptionsT = TypeVar("OptionsT", bound="Options")


@dataclass(frozen=True)
class Option:
    """One setting. `kind` is int, float, bool, str (one of `choices`) or tuple (several of them)."""

    kind: type
    label: str
    help: str
    low: float = 0
    high: float = 1
    choices: Mapping[str, str] = dataclasses.field(default_factory=dict)  # value -> label
    unset: str = ""  # what None means; empty if None is not allowed

    def check(self, name: str, value: Any) -> Any:
        """The value in its canonical type, or a `SettingError` that says what is allowed."""
        if value is None and self.unset:
            return None
        if self.kind is tuple:
            values = [value] if isinstance(value, str) else value
            if isinstance(values, list | tuple) and values and all(map(self._is_choice, values)):
                return tuple(choice for choice in self.choices if choice in values)
        elif self.kind is str:
            if self._is_choice(value):
                return value
        elif isinstance(value, bool | np.bool_):
            if self.kind is bool:
                return bool(value)
        elif self.kind is not bool and isinstance(value, numbers.Real):
            number: Any = value
            if self.low <= number <= self.high and self.kind(number) == number:
                return self.kind(number)
        raise SettingError(f"{name} must be {self.allowed}, not {repr(value)[:60]}.")

    def parse(self, name: str, text: str) -> Any:
        """Read a value as `format` writes it."""
        value: Any = text.strip()
        if value == "auto" and self.unset:
            return None
        if self.kind is tuple:
            value = value.replace("+", " ").replace(",", " ").split()
        elif self.kind is bool:
            value = {"true": True, "false": False}.get(value.lower(), value)
        elif self.kind is not str:
            try:
                value = int(value) if value.isdecimal() else float(value)
            except ValueError:
                raise SettingError(f"{name} must be {self.allowed}, not {text[:60]!r}.") from None
        return self.check(name, value)

    def format(self, value: Any) -> str:
        if value is None:
            return "auto"
        return " ".join(value) if self.kind is tuple else str(value).lower()

    @property
    def allowed(self) -> str:
        if self.choices:
            return f"{'one or more' if self.kind is tuple else 'one'} of {', '.join(self.choices)}"
        if self.kind is bool:
            return "true or false"
        return f"a {'whole ' * (self.kind is int)}number from {self.low:,} to {self.high:,}"

    def _is_choice(self, value: Any) -> bool:
        return isinstance(value, str) and value in self.choices


def option(default: Any, kind: type, label: str, help: str, **limits: Any) -> Any:
    """Declare a field of an `Options` dataclass."""
    return dataclasses.field(default=default, metadata={"option": Option(kind, label, help, **limits)})


@dataclass(frozen=True, kw_only=True)
class Options:
    """Base of the settings classes: immutable, hashable and checked on creation."""

    def __post_init__(self) -> None:
        for name, spec in self.options().items():
            object.__setattr__(self, name, spec.check(name, getattr(self, name)))

    @classmethod
    @functools.cache
    def options(cls) -> dict[str, Option]:
        return {f.name: f.metadata["option"] for f in dataclasses.fields(cls) if "option" in f.metadata}

    @classmethod
    def describe(cls, name: str) -> Option:
        if name not in cls.options():
            raise SettingError(f"There is no setting {name[:60]!r}. Choose from {', '.join(cls.options())}.")
        return cls.options()[name]

    def replace(self, **changes: Any) -> Self:
        for name in changes:
            self.describe(name)
        return dataclasses.replace(self, **changes)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.options()}

    def changed(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        defaults = type(self)().values()
        return {name: value for name, value in self.values().items() if value != defaults[name]}

    def narrow(self, base: type[OptionsT]) -> OptionsT:
        """Only the settings that a base class knows, so that the rest cannot reach it or its cache key."""
        return base(**{name: getattr(self, name) for name in base.options()})
