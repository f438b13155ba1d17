"""Discovery for bent relations, where a linear likelihood misleads: follow the general classifier instead."""

import itertools
from collections.abc import Iterator

import numpy as np

from tetradlab.arrays import Integers
from tetradlab.data.samples import Samples
from tetradlab.methods.discovery.clusters import partitions
from tetradlab.methods.discovery.moves import pure_model
from tetradlab.methods.general.classifier import general_classifier
from tetradlab.methods.normal_scores import normal_scores
from tetradlab.model.graph import Edge, Model
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import all_splits
from tetradlab.progress import Progress

# In linear data, normal scores may move a correlation by a fixed gap plus an allowance for chance. How the
# two were chosen is not recorded.
_LARGEST_GAP = 0.1
_CHANCE_GAP = 1.5  # over the root of n
_MAX_SPLITS = 60_000  # beyond this, a random subset is classified, which bounds the time


def looks_nonlinear(samples: Samples) -> bool:
    """Whether some correlation changes by more than chance when the values are replaced by normal scores."""
    if samples.values is None or len(samples.names) < 4:
        return False
    scores = Samples(samples.names, samples.n, values=normal_scores(samples.values))
    return bool(
        np.abs(scores.correlations - samples.correlations).max() > _LARGEST_GAP + _CHANCE_GAP / samples.n**0.5
    )


def model_from_classifier(samples: Samples, progress: Progress) -> Model:
    """The pure model whose t-separations agree best with the classifier's probabilities."""
    size = len(samples.names)
    splits = all_splits(size)
    if splits.shape[1] > _MAX_SPLITS:
        splits = splits[:, np.random.default_rng(0).choice(splits.shape[1], _MAX_SPLITS, replace=False)]
    progress(0, "Classifying the splits")
    probability = general_classifier()(samples, splits)[0]
    a, b, c, d = splits.astype(np.intp)
    sides = np.concatenate([a * size + b, c * size + d])
    doubt = np.bincount(sides, weights=1 - np.tile(probability, 2), minlength=size * size)
    against = doubt / np.maximum(1, np.bincount(sides, minlength=size * size))
    distances = against.reshape(size, size) + against.reshape(size, size).T

    def agreement(model: Model) -> float:
        progress(0.5, "Comparing clusters")
        return float((probability - 0.5)[are_t_separated(model, splits)].sum())

    return max((model for labels in partitions(distances) for model in _structures(labels)), key=agreement)


def _structures(labels: Integers) -> Iterator[Model]:
    """Freely correlated latents, and each latent as the parent of the others."""
    free = pure_model(labels)
    yield free
    for hub in free.latents if len(free.latents) > 2 else ():
        spokes = (Edge(hub, latent) for latent in free.latents if latent != hub)
        yield free.with_edges(itertools.chain(itertools.starmap(Edge, free.edges), spokes))
