"""Jumps that take the search out of a local optimum. Each yields fits for the search to go on from."""

import itertools
from collections.abc import Iterator

import numpy as np

from tetradlab.arrays import Floats, Integers
from tetradlab.methods.discovery.search import FULL_CLUSTER, Search, is_structural
from tetradlab.methods.discovery.structure import sparsest_arrows
from tetradlab.methods.fitting import Fit
from tetradlab.model.graph import Edge, Model

# These only propose jumps, and the search's cost decides. How they were chosen is not recorded.
_CLOSE = 0.8  # the correlation from which two latents may be one
_LARGE_RESIDUAL = 3.0  # in standard errors; the pattern that a division follows must be stronger
_SMALLEST_DIVIDED = 5  # indicators of a latent that may be divided
_SMALLEST_PART = 2  # indicators on each side of a division
# Latents are measured with error, so their correlations are worth only a share of the rows. Each is tried.
_ROW_SHARES = (0.1, 0.25, 0.6)


def pure_model(labels: Integers) -> Model:
    """Pure indicators of freely correlated latents."""
    observed = tuple(f"x{k}" for k in range(len(labels)))
    return _with_free_latents(
        observed, [Edge(f"f{k}", name) for k, name in zip(labels, observed, strict=True)]
    )


def latent_correlations(fit: Fit) -> Floats:
    covariances = fit.covariances[len(fit.sample) :, len(fit.sample) :]
    scale = np.sqrt(np.abs(covariances.diagonal()))
    return np.clip(covariances / np.outer(scale, scale), -1, 1)


def merges(fit: Fit, search: Search) -> Iterator[Fit]:
    """Merge a latent into its nearest, if it has under three indicators or the two hardly differ."""
    model, closeness = fit.model, np.abs(latent_correlations(fit))
    np.fill_diagonal(closeness, -1)
    for k, latent in enumerate(model.latents if len(model.latents) > 1 else ()):
        nearest = int(closeness[k].argmax())
        small = len(_only_children(model, latent)) < FULL_CLUSTER
        if small or (closeness[k, nearest] > _CLOSE and nearest < k):
            into = model.latents[nearest]
            edges = [
                edge._replace(source=into) if edge.source == latent else edge for edge in _measurement(model)
            ]
            yield _fitted_with(fit, edges, search)


def divisions(fit: Fit, search: Search) -> Iterator[Fit]:
    """Divide a latent's indicators in two, along the main pattern that one factor leaves among them."""
    model = fit.model
    new = next(name for k in itertools.count() if (name := f"f{k}") not in model.latents)
    for latent in model.latents:
        children = [child for parent, child in model.edges if parent == latent]
        if len(children) < _SMALLEST_DIVIDED:
            continue
        rows = model.indices(children)
        loadings = fit.covariances[rows, model.nodes.index(latent)]
        loadings /= np.sqrt(abs(fit.covariances.diagonal()[model.nodes.index(latent)]))
        residuals = fit.sample[np.ix_(rows, rows)] - np.outer(loadings, loadings)
        np.fill_diagonal(residuals, 0)
        eigenvalues, vectors = np.linalg.eigh(residuals)
        side = vectors[:, -1] * loadings > 0
        smaller_part = min(side.sum(), (~side).sum())
        if eigenvalues[-1] * search.n**0.5 > _LARGE_RESIDUAL and smaller_part >= _SMALLEST_PART:
            moved = set(itertools.compress(children, side != side[0]))
            edges = [
                Edge(new, edge.target) if edge.source == latent and edge.target in moved else edge
                for edge in _measurement(model)
                if not {edge.source, edge.target} <= set(children)  # the division may explain these
            ]
            yield _fitted_with(fit, edges, search)


def reassignments(fit: Fit, search: Search) -> Iterator[Fit]:
    """Make an impure indicator a pure one of the latent that its other edge leads to."""
    model = fit.model
    tried = set()
    for edge in _measurement(model):
        ends = [edge[:2]] if edge.source in model.latents else [edge[:2], edge[1::-1]]
        for other, name in ends:
            own = [parent for parent in model.parents[name] if parent in model.latents]
            for latent in [other] if other in model.latents else model.parents[other][:1]:
                if latent in model.latents and own != [latent] and (name, latent) not in tried:
                    tried.add((name, latent))
                    edges = [kept for kept in _measurement(model) if name not in kept[:2]]
                    yield _fitted_with(fit, [*edges, Edge(latent, name)], search)


def arrow_structures(fit: Fit, search: Search) -> Iterator[Fit]:
    """Replace the latents' free correlations by few arrows."""
    model, r = fit.model, latent_correlations(fit)
    options = (
        tuple(sparsest_arrows(r, n=search.n * share, penalty=search.arrow_penalty)) for share in _ROW_SHARES
    )
    for arrows in dict.fromkeys(options):
        edges = [*_measurement(model), *(Edge(model.latents[u], model.latents[v]) for u, v in arrows)]
        yield search.fitted_afresh(model.with_edges(edges), fit.sample)


def _measurement(model: Model) -> list[Edge]:
    return [edge for edge in model.all_edges if not is_structural(model, edge)]


def _only_children(model: Model, latent: str) -> list[str]:
    return [name for name in model.observed if model.parents[name] == [latent]]


def _with_free_latents(observed: tuple[str, ...], edges: list[Edge]) -> Model:
    latents = tuple(dict.fromkeys(edge.source for edge in edges if edge.source not in observed))
    between = itertools.starmap(Edge.between, itertools.combinations(latents, 2))
    return Model(observed, latents).with_edges([*edges, *between])


def _fitted_with(fit: Fit, edges: list[Edge], search: Search) -> Fit:
    return search.fitted_afresh(_with_free_latents(fit.model.observed, edges), fit.sample)
