"""Random measurement models, for training, benchmarks and practice questions."""

import itertools
from collections.abc import Sequence

import numpy as np

from tetradlab.model.graph import Model, NodePair

STRUCTURES = ("tree", "dag", "correlated", "forest")
IMPURITIES = ("cross-loading", "arrow", "correlated error")


def random_model(
    rng: np.random.Generator,
    sizes: Sequence[int],
    impurities: int = 0,
    structure: str = "tree",
) -> Model:
    """Factor k gets sizes[k] indicators. `structure` says how the factors are linked.

    A tree gives each factor but the first one parent, a dag may give it more, and a forest may give none.
    """
    latents = [f"L{k + 1}" for k in range(len(sizes))]
    factor_of = np.repeat(latents, sizes).tolist()
    observed = [f"X{k + 1}" for k in range(len(factor_of))]
    edges: list[NodePair] = []
    bidirected: list[NodePair] = list(itertools.combinations(latents, 2)) if structure == "correlated" else []
    hubs = rng.dirichlet(np.full(len(latents), 0.7)) + 1e-9  # uneven, for anything from stars to chains
    for k in range(1, len(latents) * (structure != "correlated")):
        parents = {int(rng.choice(k, p=hubs[:k] / hubs[:k].sum()))}
        if structure == "dag":
            parents.update(np.flatnonzero(rng.random(k) < 0.35).tolist())
        if structure != "forest" or rng.random() < 0.6:
            edges += [(latents[parent], latents[k]) for parent in sorted(parents)]
    edges += zip(factor_of, observed, strict=True)

    causal_order = rng.permutation(len(observed))
    taken: set[frozenset[str]] = set(map(frozenset, edges))
    for _ in range(20 * impurities):
        if not impurities:
            break
        kind = IMPURITIES[int(rng.integers(len(IMPURITIES)))]
        u, v = (observed[causal_order[i]] for i in np.sort(rng.choice(len(observed), 2, replace=False)))
        if kind == "cross-loading":
            u = latents[rng.integers(len(latents))]
        if frozenset((u, v)) not in taken:
            taken.add(frozenset((u, v)))
            (bidirected if kind == "correlated error" else edges).append((u, v))
            impurities -= 1
    return Model(tuple(observed), tuple(latents), tuple(edges), tuple(bidirected))


def random_dag(rng: np.random.Generator, observed: int, latents: int, density: float) -> Model:
    """Any acyclic graph: observed nodes may cause latents, and anything may have a correlated error."""
    names = [f"X{k + 1}" for k in range(observed)] + [f"L{k + 1}" for k in range(latents)]
    pairs = list(itertools.combinations(rng.permutation(names).tolist(), 2))
    draws = rng.random(len(pairs))
    edges = tuple(pair for pair, draw in zip(pairs, draws, strict=True) if draw < density)
    bidirected = tuple(pair for pair, draw in zip(pairs, draws, strict=True) if draw > 1 - density / 6)
    return Model(tuple(names[:observed]), tuple(names[observed:]), edges, bidirected)
