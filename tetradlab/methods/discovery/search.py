"""Penalised-likelihood search: add the edges that the fit calls for, and drop those that it does not."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.errors import CycleError
from tetradlab.methods.fitting import Fit, refit, starting_fit
from tetradlab.model.graph import Edge, Model
from tetradlab.progress import Progress

SMALLEST_IMPURITY = 0.1  # standardised; with many rows, real data rejects every smaller zero too
FULL_CLUSTER = 3  # indicators; a latent with two is no more than a correlated error

# How the values below were chosen is not recorded. `python -m benchmarks.discovery` measures a change.

# Costs, in units of the penalty for one impurity.
_LATENT_CORRELATION_COST = 0.25  # cheap, as free correlations get thinned to arrows later
_LATENT_COST = 0.2
_MISSING_CHILD_COST = 1  # for each child short of a full cluster: the price of a correlated error
_FEW_PURE_CHILDREN_COST = 0.6  # for a latent without a full cluster of children that have no other parent

# Differences in chi-squared.
_FIT_TOLERANCE = 0.02  # a fit stops when its next step promises less
_SMALLEST_GAIN = 1e-3  # a step of the search must gain more
_TIE = 0.5  # a later edge must beat an earlier one by more
_SCORE_DECIMALS = 1  # edges whose score statistics round alike count as the same model

# Limits on the work.
_REFIT_ITERATIONS = 12  # from the fit of a model that differs in one edge
_FRESH_ITERATIONS = 24
_STEPS_PER_VARIABLE = 3
_REMOVALS_TRIED = 2  # in each step
_ADDITIONS_TRIED = 2
_SHORTLIST = 4  # additions, before those that are the same model are dropped
_PROMISING = 0.8  # an addition's score statistic must exceed this share of the penalty, and of the best


@dataclass(frozen=True)
class Search:
    n: float
    penalty: float  # what an edge must take off the chi-squared
    max_impurities: int
    progress: Progress
    arrow_penalty: float = 1.0  # the same for an arrow between latents
    # Runs from different starts soon meet, and then end alike.
    _ends: dict[tuple[frozenset[Edge], bool], Fit] = field(default_factory=dict, init=False)

    def cost(self, fit: Fit) -> float:
        """Chi-squared plus penalties."""
        model = fit.model
        between = [edge for edge in model.all_edges if is_structural(model, edge)]
        structure = sum(
            _LATENT_CORRELATION_COST if edge.bidirected else self.arrow_penalty / self.penalty
            for edge in between
        )
        pure = Counter(parents[0] for name in model.observed if len(parents := model.parents[name]) == 1)
        children = Counter(parent for parent, _ in model.edges)
        latents = sum(_latent_cost(children[name], pure[name]) for name in model.latents)
        return self.n * fit.discrepancy + self.penalty * (
            len(model.all_edges) - len(between) + structure + latents
        )

    def fitted_afresh(self, model: Model, r: Floats) -> Fit:
        return starting_fit(model, r).improved(
            tolerance=_FIT_TOLERANCE / self.n, iterations=_FRESH_ITERATIONS
        )

    def fitted(self, fit: Fit, edges: list[Edge]) -> Fit:
        return refit(
            fit, fit.model.with_edges(edges), tolerance=_FIT_TOLERANCE / self.n, iterations=_REFIT_ITERATIONS
        )

    def run(self, fit: Fit, *, structure: bool) -> Fit:
        """Until no step helps. With `structure`, the edges between latents are open to change too."""
        passed = []
        for _ in range(_STEPS_PER_VARIABLE * len(fit.sample)):
            passed.append((frozenset(fit.model.all_edges), structure))
            if passed[-1] in self._ends:
                fit = self._ends[passed[-1]]
                break
            self.progress(min(1, count_impurities(fit.model) / self.max_impurities), "Looking for impurities")
            cost = self.cost(fit)
            steps = self._steps(fit, structure)
            better = next((step for step in steps if self.cost(step) < cost - _SMALLEST_GAIN), None)
            if better is None:
                break
            fit = better
        self._ends.update(dict.fromkeys(passed, fit))
        return fit

    def _steps(self, fit: Fit, structure: bool) -> Iterator[Fit]:
        edges = list(fit.model.all_edges)
        for edge in self._weak_edges(fit, structure)[:_REMOVALS_TRIED]:
            yield self.fitted(fit, [other for other in edges if other != edge])
        best = None
        for edge in self._wanted_edges(fit, structure):
            try:
                grown = self.fitted(fit, [*edges, edge])
            except CycleError:
                continue
            large = abs(grown.standardised[edge]) >= SMALLEST_IMPURITY or is_structural(fit.model, edge)
            if large and (best is None or self.cost(grown) < self.cost(best) - _TIE):
                best = grown
        if best:
            yield best

    def _weak_edges(self, fit: Fit, structure: bool) -> list[Edge]:
        model = fit.model
        weak = []
        for edge, wald in zip(model.all_edges, self.n * fit.wald_statistics(), strict=True):
            between = is_structural(model, edge)
            last_loading = (
                edge.source in model.latents and not between and len(model.parents[edge.target]) == 1
            )
            if (
                wald < (self.arrow_penalty if between else self.penalty)
                and (structure or not between)
                and not last_loading
            ):
                weak.append((wald, edge))
        return [edge for _, edge in sorted(weak)]

    def _wanted_edges(self, fit: Fit, structure: bool) -> list[Edge]:
        """The few with the largest score statistics. Among equals, the plainest kind comes first."""
        model, observed, size = fit.model, len(fit.sample), len(fit.model.nodes)
        source, target = np.indices((size, size)).reshape(2, -1)
        adjacent = np.zeros((size, size), dtype=bool)
        adjacent[fit.parameters[0], fit.parameters[1]] = True
        apart = ~(adjacent | adjacent.T).ravel()  # a second edge between two nodes would mean nothing
        impure = apart & (count_impurities(model) < self.max_impurities)
        cross_loadings = impure & (source >= observed) & (target < observed)
        correlated_errors = impure & (source < target) & (target < observed)
        indicator_arrows = impure & (source < observed) & (target < observed)
        latent_arrows = structure & apart & (source >= observed) & (target >= observed)
        kinds = (
            (cross_loadings, False),
            (correlated_errors, True),
            (indicator_arrows, False),
            (latent_arrows, False),
        )
        candidates = np.hstack(
            [[source[mask], target[mask], np.full(mask.sum(), bidirected)] for mask, bidirected in kinds]
        )
        scores = self.n * fit.score_statistics(candidates)
        scores *= np.where(candidates[1] >= observed, self.penalty / self.arrow_penalty, 1)
        order = np.argsort(-np.round(scores, _SCORE_DECIMALS), kind="stable")[:_SHORTLIST]
        order = order[scores[order] > _PROMISING * max(self.penalty, scores.max(initial=0))]
        _, distinct = np.unique(-np.round(scores[order], _SCORE_DECIMALS), return_index=True)
        wanted = [
            Edge.between(model.nodes[u], model.nodes[v])
            if bidirected
            else Edge(model.nodes[u], model.nodes[v])
            for u, v, bidirected in candidates.T[order[distinct]]
        ]
        return wanted[:_ADDITIONS_TRIED]


def _latent_cost(children: int, pure_children: int) -> float:
    cost = _LATENT_COST + _MISSING_CHILD_COST * max(0, FULL_CLUSTER - children)
    if pure_children < FULL_CLUSTER:
        cost += _FEW_PURE_CHILDREN_COST
    return cost


def is_structural(model: Model, edge: Edge) -> bool:
    return edge.source in model.latents and edge.target in model.latents


def count_impurities(model: Model) -> int:
    """Edges into the indicators, beyond one each."""
    return sum(edge.target in model.observed for edge in model.all_edges) - len(model.observed)
