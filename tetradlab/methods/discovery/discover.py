"""From data to a model: clusters first, then impurities, then the links between latents."""

import dataclasses
import itertools
from collections.abc import Iterator

import numpy as np

from tetradlab.arrays import Floats
from tetradlab.data.samples import Data, as_samples
from tetradlab.data.selection import require_full_rank, select
from tetradlab.errors import CycleError
from tetradlab.methods.discovery.clusters import candidate_partitions, tetrad_distances
from tetradlab.methods.discovery.findings import Findings, describe
from tetradlab.methods.discovery.moves import (
    arrow_structures,
    divisions,
    latent_correlations,
    merges,
    pure_model,
    reassignments,
)
from tetradlab.methods.discovery.nonlinear import looks_nonlinear, model_from_classifier
from tetradlab.methods.discovery.search import Search
from tetradlab.methods.fitting import Fit, starting_fit
from tetradlab.methods.strength import unrelated_variables
from tetradlab.model.graph import Edge, Model
from tetradlab.progress import Progress, silent, stage

_SCREENING_LEVEL = 0.001
_TOLERATED_MISFIT = 2.5  # chi-squared per degree of freedom
_ENOUGH_DF = 30
_JUMPS = 8
_INDISTINGUISHABLE = 6.0  # in chi-squared


def discover(data: Data, progress: Progress = silent) -> Model:
    """A measurement model for all the columns. `find_model` also says what the data cannot tell."""
    return find_model(data, progress).model


def find_model(data: Data, progress: Progress = silent) -> Findings:
    samples = as_samples(data)
    require_full_rank(samples)
    related = np.flatnonzero(~unrelated_variables(samples, _SCREENING_LEVEL))
    if len(related) < 3:
        return describe(samples, None, [], [])
    # An order that the data itself sets, so that ties never fall by the order of the columns.
    r = samples.correlations[0][np.ix_(related, related)]
    order = np.argsort(-np.square(r).sum(axis=1), kind="stable")
    columns, r = related[order].tolist(), r[np.ix_(order, order)]
    signs = np.where(r[0] < 0, -1, 1)
    r = r * np.outer(signs, signs)
    ordered = select(samples, [samples.names[column] for column in columns])
    if looks_nonlinear(ordered):
        fit = starting_fit(model_from_classifier(ordered, progress), r)
        return describe(samples, fit, columns, None)

    distances = tetrad_distances(r)
    penalty = np.log(samples.n) + 2.5 * np.log(len(r))
    search = Search(samples.n, penalty, max(2, len(r) // 2), stage(progress, 0, 0.8))
    fit = _first_fit(r, distances, search)
    # No model fits real data exactly, and with many rows every flaw is significant. As in quasi-likelihood,
    # count fewer rows when the misfit is well above what chance gives.
    misfit = samples.n * fit.discrepancy / max(1, fit.df)
    if misfit > _TOLERATED_MISFIT and fit.df >= _ENOUGH_DF:
        search = dataclasses.replace(search, n=max(100, samples.n / misfit))
        fit = _first_fit(r, distances, search)
    fit = _after_jumps(fit, search)
    # As in a Bayes factor, an arrow needs less evidence where latents are only weakly related anyway.
    between = latent_correlations(fit)
    typical = (np.square(between).sum() - len(between)) / max(1, between.size - len(between))
    search = dataclasses.replace(search, arrow_penalty=max(2, 2.5 * np.log1p(search.n * typical / 8)))
    fit = min((search.run(start, structure=True) for start in arrow_structures(fit, search)), key=search.cost)
    progress(0.9, "Checking directions")
    return describe(samples, fit, columns, list(_open_directions(fit, search)))


def _first_fit(r: Floats, distances: Floats, search: Search) -> Fit:
    """From the best partition, or from the best with one more cluster: an impurity can hide a cluster."""
    best, *others = candidate_partitions(r, search.n, distances)
    finer = [labels for labels in others if labels.max() == best.max() + 1][:1]
    fits = (
        search.run(search.fitted_afresh(pure_model(labels), r), structure=False) for labels in (best, *finer)
    )
    return min(fits, key=search.cost)


def _after_jumps(fit: Fit, search: Search) -> Fit:
    """Take each jump that ends in a better model, within a budget of jumps."""
    budget = iter(range(_JUMPS + len(fit.sample) // 4))
    while True:
        jumps = itertools.chain(*(move(fit, search) for move in (divisions, merges, reassignments)))
        ends = (search.run(start, structure=False) for _, start in zip(budget, jumps, strict=False))
        better = next((end for end in ends if search.cost(end) < search.cost(fit) - 1), None)
        if better is None:
            return fit
        fit = better


def _open_directions(fit: Fit, search: Search) -> Iterator[Edge]:
    """Links between indicators that fit about as well when they are drawn in another way."""
    for edge in fit.model.all_edges:
        if edge.source in fit.model.observed:
            rest = [other for other in fit.model.all_edges if other != edge]
            u, v, _ = edge
            for rival in (Edge(u, v), Edge(v, u), Edge.between(u, v)):
                try:
                    if (
                        rival != edge
                        and search.cost(search.fitted(fit, [*rest, rival]))
                        < search.cost(fit) + _INDISTINGUISHABLE
                    ):
                        yield edge
                        break
                except CycleError:
                    continue
