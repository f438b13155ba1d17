"""The edges between latents, and which of their directions the data cannot tell."""

import numpy as np

from tetradlab.arrays import Booleans, Floats
from tetradlab.model.graph import NodePair

_MAX_EQUIVALENT = 2000  # graphs that `reversible` visits, which bounds its time
_MIN_EIGENVALUE_RATIO = 0.01  # to the largest; fitted latent correlations need not be positive definite


def sparsest_arrows(covariances: Floats, n: float, penalty: float) -> list[tuple[int, int]]:
    """Build an order from the end: the last node is the one that leaves the fewest edges in all."""
    eigenvalues, vectors = np.linalg.eigh(covariances)
    covariances = vectors * np.maximum(eigenvalues, _MIN_EIGENVALUE_RATIO * eigenvalues[-1]) @ vectors.T

    def dependent(nodes: list[int]) -> Booleans:
        precision = np.linalg.inv(covariances[np.ix_(nodes, nodes)])
        squared_partial = precision**2 / np.outer(precision.diagonal(), precision.diagonal())
        return (n * squared_partial > penalty) & ~np.eye(len(nodes), dtype=bool)

    nodes, arrows = list(range(len(covariances))), []
    while len(nodes) > 1:
        edges = dependent(nodes)
        left = [dependent(nodes[:k] + nodes[k + 1 :]).sum() / 2 for k in range(len(nodes))]
        last = min(reversed(range(len(nodes))), key=lambda k: (edges[k].sum() + left[k], edges[k].sum()))
        arrows += [(nodes[parent], nodes[last]) for parent in np.flatnonzero(edges[last])]
        del nodes[last]
    return sorted(arrows)


def reversible(arrows: list[NodePair]) -> set[NodePair]:
    """The arrows that point the other way in some equivalent graph.

    Equivalent graphs are reached by reversing covered arrows, whose ends share all other parents
    (Chickering 1995). Past a limit every arrow is reported, which claims too little and never too much.
    """
    start = frozenset(arrows)
    seen, waiting = {start}, [start]
    while waiting:
        graph = waiting.pop()
        for u, v in graph:
            if {p for p, c in graph if c == v} == {p for p, c in graph if c == u} | {u}:
                other = graph - {(u, v)} | {(v, u)}
                if other not in seen:
                    seen.add(other)
                    waiting.append(other)
        if len(seen) > _MAX_EQUIVALENT:
            return set(start)
    return {arrow for graph in seen for arrow in start - graph}
