"""Seeded practice questions on random small graphs."""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tetradlab.errors import CycleError
from tetradlab.model.explanation import Explanation, explain
from tetradlab.model.graph import Edge, Model
from tetradlab.model.layout import tidied
from tetradlab.model.random_models import random_model
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import NamedSplit, all_splits, split_name

# Pages call these levels, and a link calls them tasks.
QUESTION_KINDS = {1: "Is it t-separated?", 2: "Find the choke point", 3: "Break it with one arrow"}

# Kind 1 takes a bool, kind 2 a node's name or None for "there is none", and kind 3 an arrow.
Answer = bool | str | Edge | None

_BLOCK = 4  # each block of questions has as many yes as no


@dataclass(frozen=True)
class Question:
    kind: int
    model: Model
    split: NamedSplit

    @property
    def prompt(self) -> str:
        name = split_name(*self.split)
        return {
            1: f"Is {name} t-separated?",
            2: f"Which node is a choke point for {name}, if any?",
            3: f"{name} is t-separated. Add one arrow so that it no longer is.",
        }[self.kind]

    @cached_property
    def explanation(self) -> Explanation:
        return explain(self.model, *self.split)

    @cached_property
    def right_answers(self) -> list[Answer]:
        if self.kind == 1:
            return [self.explanation.t_separated]
        if self.kind == 2:
            return list(dict.fromkeys(step.node for step in self.explanation.choke_points)) or [None]
        return [
            edge
            for edge in itertools.starmap(Edge, itertools.permutations(self.model.nodes, 2))
            if self._breaks(edge)
        ]

    def is_right(self, answer: Answer) -> bool:
        return answer in self.right_answers

    @property
    def key(self) -> str:
        if self.kind == 3:
            return f"Any one of: {'; '.join(map(str, self.right_answers))}."
        if len(self.right_answers) == 1:
            return str(self.explanation)
        return f"{self.explanation} Any of {', '.join(map(str, self.right_answers))} is right."

    def model_after(self, answer: Answer) -> Model:
        return (
            self.model.with_edges([*self.model.all_edges, answer]) if isinstance(answer, Edge) else self.model
        )

    def _breaks(self, arrow: Edge) -> bool:
        try:
            return not are_t_separated(self.model_after(arrow), self.model.indices(self.split)[:, None])[0]
        except CycleError:
            return False


def question(seed: int, kind: int, number: int) -> Question:
    """The same for everyone with the same seed. Numbers count from 1."""
    block, place = divmod(number - 1, _BLOCK)
    order = np.random.default_rng([seed, kind, 0, block]).permutation(_BLOCK)
    separated = kind == 3 or order[place] % 2 == 0
    rng = np.random.default_rng([seed, kind, 1, number])
    while True:
        sizes = [[4], [5], [2, 2], [2, 3], [3, 2], [3, 3], [2, 2, 2]][rng.integers(7)]
        model = random_model(rng, sizes, impurities=int(rng.integers(3)))
        splits = all_splits(len(model.observed))
        fitting = splits[:, are_t_separated(model, splits) == separated]
        if fitting.size:
            a, b, c, d = (model.observed[i] for i in fitting[:, rng.integers(fitting.shape[1])])
            found = Question(kind, tidied(model), (a, b, c, d))
            if found.right_answers:
                return found
