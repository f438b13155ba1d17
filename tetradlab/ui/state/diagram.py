"""A model that a visitor edits: by drawing, by typing, or by choosing another."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Self

from tetradlab.errors import ModelError
from tetradlab.model.formats.dagitty import to_dagitty
from tetradlab.model.formats.text import parse_model, to_text
from tetradlab.model.graph import Model
from tetradlab.model.layout import placed
from tetradlab.model.splits import NamedSplit, valid_split
from tetradlab.ui.state.page_state import State

Syntax = Literal["lavaan", "DAGitty"]


@dataclass(frozen=True)
class Diagram(State):
    model: Model = field(default_factory=Model)
    split: NamedSplit | None = None  # the one being explained; dropped if the model lacks its variables
    trek: int = 0  # which of its treks is shown, from 1; 0 for all
    typed: str | None = None  # stays as typed, mistakes included, until the model changes in another way
    syntax: Syntax = "lavaan"

    def __post_init__(self) -> None:
        object.__setattr__(self, "model", placed(self.model))
        object.__setattr__(self, "split", valid_split(self.split, self.model.observed))

    @property
    def text(self) -> str:
        if self.typed is not None:
            return self.typed
        return to_text(self.model) if self.syntax == "lavaan" else to_dagitty(self.model, positions=False)

    @cached_property
    def mistake(self) -> ModelError | None:
        """In the typed text. The model is then the last good one."""
        try:
            if self.typed is not None:
                parse_model(self.typed)
        except ModelError as error:
            return error
        return None

    def with_model(self, model: Model) -> Self:
        if model == self.model:  # at most its nodes have moved
            return self.replace(model=model)
        return self.replace(model=model, typed=None, trek=0)

    def with_split(self, names: tuple[str, ...] | None) -> Self:
        return self if names == self.split else self.replace(split=names, trek=0)

    def with_text(self, text: str) -> Self:
        """The typed model gets the positions and marks that its text has no way to say."""
        try:
            model = parse_model(text)
        except ModelError:
            return self.replace(typed=text)
        if "{" not in text:
            model = model.replace(linear=self.model.linear, bent=self.model.bent)
        model = model.replace(positions=model.positions or self.model.positions)
        return self.with_model(model).replace(typed=text)

    def with_syntax(self, syntax: Syntax) -> Self:
        """Text with a mistake is not thrown away."""
        return self.replace(syntax=syntax, typed=self.typed if self.mistake else None)
