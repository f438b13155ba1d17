"""Penalised-likelihood search: add the links that the fit calls for, and drop those that it does not."""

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
_TRIED = 2
_ITERATIONS = 12
_TIE = 0.5  # in chi-squared


@dataclass(frozen=True)
class Search:
    n: float
    penalty: float  # what a link must take off the chi-squared
    max_impurities: int
    progress: Progress
    arrow_penalty: float = 1.0  # the same for an arrow between latents
    # Runs from different starts soon meet, and then end alike.
    _ends: dict[tuple[frozenset[Edge], bool], Fit] = field(default_factory=dict, init=False)

    def cost(self, fit: Fit) -> float:
        """Chi-squared plus penalties. Free correlations of latents are cheap, as they get thinned later."""
        model = fit.model
        between = [edge for edge in model.all_edges if is_structural(model, edge)]
        structure = sum(0.25 if edge.bidirected else self.arrow_penalty / self.penalty for edge in between)
        own = Counter(parents[0] for name in model.observed if len(parents := model.parents[name]) == 1)
        children = Counter(parent for parent, _ in model.edges)
        # A latent with two children is no more than a correlated error, so it pays for one.
        latents = sum(0.2 + max(0, 3 - children[name]) + 0.6 * (own[name] < 3) for name in model.latents)
        return self.n * fit.discrepancy + self.penalty * (
            len(model.all_edges) - len(between) + structure + latents
        )

    def fitted_afresh(self, model: Model, r: Floats) -> Fit:
        return starting_fit(model, r).improved(0.02 / self.n, 2 * _ITERATIONS)

    def fitted(self, fit: Fit, edges: list[Edge]) -> Fit:
        return refit(fit, fit.model.with_edges(edges), 0.02 / self.n, _ITERATIONS)

    def run(self, fit: Fit, *, structure: bool) -> Fit:
        """Until no step helps. With `structure`, the links between latents are open to change too."""
        passed = []
        for _ in range(3 * len(fit.sample)):
            passed.append((frozenset(fit.model.all_edges), structure))
            if passed[-1] in self._ends:
                fit = self._ends[passed[-1]]
                break
            self.progress(min(1, count_impurities(fit.model) / self.max_impurities), "Looking for impurities")
            cost = self.cost(fit)
            better = next((f for f in self._steps(fit, structure) if self.cost(f) < cost - 1e-3), None)
            if better is None:
                break
            fit = better
        self._ends.update(dict.fromkeys(passed, fit))
        return fit

    def _steps(self, fit: Fit, structure: bool) -> Iterator[Fit]:
        edges = list(fit.model.all_edges)
        for edge in self._weak_links(fit, structure)[:2]:
            yield self.fitted(fit, [other for other in edges if other != edge])
        best = None
        for edge in self._wanted_links(fit, structure):
            try:
                grown = self.fitted(fit, [*edges, edge])
            except CycleError:
                continue
            large = abs(grown.standardised[edge]) >= SMALLEST_IMPURITY or is_structural(fit.model, edge)
            if large and (best is None or self.cost(grown) < self.cost(best) - _TIE):
                best = grown
        if best:
            yield best

    def _weak_links(self, fit: Fit, structure: bool) -> list[Edge]:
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

    def _wanted_links(self, fit: Fit, structure: bool) -> list[Edge]:
        """The few with the largest score statistics. Among equals, the plainest kind comes first."""
        model, observed, size = fit.model, len(fit.sample), len(fit.model.nodes)
        source, target = np.indices((size, size)).reshape(2, -1)
        linked = np.zeros((size, size), dtype=bool)
        linked[fit.parameters[0], fit.parameters[1]] = True
        unlinked = ~(linked | linked.T).ravel()  # a second link between two nodes would mean nothing
        impure = unlinked & (count_impurities(model) < self.max_impurities)
        kinds = (
            (impure & (source >= observed) & (target < observed), 0),
            (impure & (source < target) & (target < observed), 1),
            (impure & (source < observed) & (target < observed), 0),
            (structure & unlinked & (source >= observed) & (target >= observed), 0),
        )
        candidates = np.hstack(
            [[source[mask], target[mask], np.full(mask.sum(), kind)] for mask, kind in kinds]
        )
        scores = self.n * fit.score_statistics(candidates)
        scores *= np.where(candidates[1] >= observed, self.penalty / self.arrow_penalty, 1)
        order = np.argsort(-np.round(scores, 1), kind="stable")[: 2 * _TRIED]
        order = order[scores[order] > max(0.8 * self.penalty, 0.8 * scores.max(initial=0))]
        _, distinct = np.unique(-np.round(scores[order], 1), return_index=True)  # equals are the same model
        wanted = [
            Edge.between(model.nodes[u], model.nodes[v])
            if bidirected
            else Edge(model.nodes[u], model.nodes[v])
            for u, v, bidirected in candidates.T[order[distinct]]
        ]
        return wanted[:_TRIED]


def is_structural(model: Model, edge: Edge) -> bool:
    return edge.source in model.latents and edge.target in model.latents


def count_impurities(model: Model) -> int:
    """Links into the indicators, beyond one each."""
    return sum(edge.target in model.observed for edge in model.all_edges) - len(model.observed)
