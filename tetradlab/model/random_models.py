"""Random measurement models, for training, benchmarks and practice questions."""

import itertools
from collections.abc import Sequence

import numpy as np

from tetradlab.model.graph import Model, NodePair

STRUCTURES = ("tree", "dag", "correlated", "forest")
IMPURITIES = ("cross-loading", "arrow", "correlated error")

# Changing one of these changes the models that a seed gives.
_HUB_CONCENTRATION = 0.7  # below 1, a few factors get most children: anything from stars to chains
_EXTRA_PARENT_CHANCE = 0.35  # in a dag, for each earlier factor
_PARENT_CHANCE = 0.6  # in a forest, that a factor has a parent at all
_TRIES_PER_IMPURITY = 20  # a pair may be taken already, and a small model can run out of pairs
_ARROWS_PER_CORRELATED_ERROR = 6  # on average, in `random_dag`


def random_model(
    rng: np.random.Generator,
    sizes: Sequence[int],
    impurities: int = 0,
    structure: str = "tree",
) -> Model:
    """Factor k gets sizes[k] indicators. `structure` says how the factors are joined.

    A tree gives each factor but the first one parent, a dag may give it more, and a forest may give none.
    """
    latents = [f"L{k + 1}" for k in range(len(sizes))]
    factor_of = np.repeat(latents, sizes).tolist()
    observed = [f"X{k + 1}" for k in range(len(factor_of))]
    edges: list[NodePair] = []
    bidirected: list[NodePair] = []
    hubs = rng.dirichlet(np.full(len(latents), _HUB_CONCENTRATION)) + 1e-9  # never all zero
    if structure == "correlated":
        bidirected += itertools.combinations(latents, 2)
    else:
        for k in range(1, len(latents)):
            parents = {int(rng.choice(k, p=hubs[:k] / hubs[:k].sum()))}
            if structure == "dag":
                parents.update(np.flatnonzero(rng.random(k) < _EXTRA_PARENT_CHANCE).tolist())
            if structure != "forest" or rng.random() < _PARENT_CHANCE:
                edges += [(latents[parent], latents[k]) for parent in sorted(parents)]
    edges += zip(factor_of, observed, strict=True)

    causal_order = rng.permutation(len(observed))
    taken: set[frozenset[str]] = set(map(frozenset, edges))
    for _ in range(_TRIES_PER_IMPURITY * impurities):
        if not impurities:
            break
        kind = IMPURITIES[int(rng.integers(len(IMPURITIES)))]
        u, v = (observed[causal_order[i]] for i in np.sort(rng.choice(len(observed), size=2, replace=False)))
        if kind == "cross-loading":
            u = latents[rng.integers(len(latents))]
        if frozenset((u, v)) not in taken:
            taken.add(frozenset((u, v)))
            if kind == "correlated error":
                bidirected.append((u, v))
            else:
                edges.append((u, v))
            impurities -= 1
    return Model(tuple(observed), tuple(latents), tuple(edges), tuple(bidirected))


def random_dag(rng: np.random.Generator, observed: int, latents: int, density: float) -> Model:
    """Any acyclic graph: observed nodes may cause latents, and anything may have a correlated error."""
    names = [f"X{k + 1}" for k in range(observed)] + [f"L{k + 1}" for k in range(latents)]
    pairs = list(itertools.combinations(rng.permutation(names).tolist(), 2))
    draws = rng.random(len(pairs))
    edges = tuple(pair for pair, draw in zip(pairs, draws, strict=True) if draw < density)
    error_density = density / _ARROWS_PER_CORRELATED_ERROR
    bidirected = tuple(pair for pair, draw in zip(pairs, draws, strict=True) if draw > 1 - error_density)
    return Model(tuple(names[:observed]), tuple(names[observed:]), edges, bidirected)
