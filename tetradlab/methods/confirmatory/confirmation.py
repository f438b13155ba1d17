"""The result of testing a model: one verdict, and where the misfit lies."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from tetradlab.model.graph import Edge, Model

Status = Literal["tested", "no tetrads", "too few rows", "too weak", "no convergence"]

# Few enough to name in one sentence and to mark on the diagram.
_MAX_SUSPECT_PAIRS = 3
_MAX_SUSPECT_VARIABLES = 2


@dataclass(frozen=True, eq=False)
class Confirmation:
    """`statistic` and `pvalue` are NaN unless `status` is "tested"; `reason` then says why."""

    model: Model = field(repr=False)
    n: int
    status: Status
    reason: str = ""
    statistic: float = math.nan
    df: int = 0
    pvalue: float = math.nan
    robust: bool = False
    scaling: float = math.nan  # the normal-theory statistic is `statistic` times this
    likelihood_ratio: float = math.nan
    likelihood_df: int = 0
    notes: tuple[str, ...] = field(default=(), repr=False)
    coefficients: dict[Edge, float] = field(default_factory=dict, repr=False)  # standardised
    # a, b, c, d, tetrad, low, high, pvalue, adjusted_pvalue
    tetrads: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    # The share of the statistic that goes if a pair, or a variable, is left free; the largest first.
    pairs: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    variables: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)

    def rejected(self, level: float = 0.05) -> bool:
        return self.pvalue <= level

    def verdict(self, level: float = 0.05) -> str:
        if self.status != "tested":
            return self.reason
        figures = f"{format_chi_square(self.statistic, self.df, self.pvalue)}, n = {self.n:,}"
        rejected = f"rejected at the {100 * level:g}% level"
        if self.rejected(level):
            return f"The model is {rejected}: its tetrads do not all vanish ({figures})."
        caveat = "that does not show that it is true, as other models imply the same tetrads"
        return f"The model is not {rejected} ({figures}); {caveat}."

    def suspects(self, level: float = 0.05) -> tuple[list[Edge], list[str]]:
        """The few pairs and variables that account for most of a rejection."""
        if not self.rejected(level):
            return [], []
        pairs = self.pairs[self.pairs.adjusted_pvalue <= level].head(_MAX_SUSPECT_PAIRS)
        variables = self.variables[self.variables.adjusted_pvalue <= level].head(_MAX_SUSPECT_VARIABLES)
        return list(map(Edge.between, pairs["first"], pairs["second"])), list(variables.variable)

    def blame(self, level: float = 0.05) -> str:
        pairs, variables = self.suspects(level)
        parts = []
        if pairs:
            noun = "pair" if len(pairs) == 1 else "pairs"
            parts.append(f"the {noun} {'; '.join(f'{u} and {v}' for u, v, _ in pairs)}")
        if variables:
            noun = "variable" if len(variables) == 1 else "variables"
            parts.append(f"the {noun} {' and '.join(variables)}")
        if not parts:
            return "No single pair or variable stands out." if self.rejected(level) else ""
        return f"The misfit lies mostly with {', and with '.join(parts)}."

    def details(self) -> list[str]:
        if self.status != "tested":
            return []
        version = (
            f"scaled by {self.scaling:.3f} to hold under heavy tails" if self.robust else "from normal theory"
        )
        return [
            f"The joint test of the {len(self.tetrads):,} implied tetrads is {version}.",
            f"The fit's likelihood ratio is {self.likelihood_ratio:,.2f} on {self.likelihood_df:,} df.",
            *self.notes,
        ]

    def summary(self) -> dict[str, Any]:
        names = (
            "status",
            "n",
            "statistic",
            "df",
            "pvalue",
            "robust",
            "scaling",
            "likelihood_ratio",
            "likelihood_df",
        )
        values = {name: getattr(self, name) for name in names}
        return {name: None if value != value else value for name, value in values.items()}


def format_chi_square(statistic: float, df: int, pvalue: float) -> str:
    return f"χ² = {statistic:,.2f} on {df:,} df, " + ("p < 0.001" if pvalue < 0.001 else f"p = {pvalue:.3f}")
