"""Rough times on one core, and memory, of training and using a forest."""

from tetradlab.methods.forest.embedding import embedding_width
from tetradlab.methods.forest.trees import BYTES_PER_NODE
from tetradlab.methods.method import Workload
from tetradlab.methods.training import Training

_SECONDS_PER_COSINE = 6e-10
_SECONDS_PER_VOTE = 1e-7
_SECONDS_PER_SIMULATED_ROW = 2e-8
_EXAMPLES_PER_NODE = 5  # of a fully grown tree
_SPLITS_PER_COSINE = 12  # where pairs share their cosines; see fourier.py


def scoring_seconds(work: Workload) -> float:
    cosines = min(work.splits, work.variables**2 + work.splits / _SPLITS_PER_COSINE)
    embedding = _SECONDS_PER_COSINE * cosines * work.n * work.forest.weights
    return embedding + _SECONDS_PER_VOTE * work.splits * work.forest.trees


def tree_seconds(examples: int, width: int) -> float:
    """Each node tries the square root of the features."""
    return 5e-4 + 2e-8 * examples**1.33 * width**0.5


def training_seconds(training: Training) -> float:
    forest, examples = training.forest, training.count_examples()
    growing = forest.trees * tree_seconds(examples, embedding_width(forest.weights, forest.embedding))
    per_row = _SECONDS_PER_COSINE * forest.weights + _SECONDS_PER_SIMULATED_ROW
    return growing + examples * training.process.n * per_row


def training_bytes(training: Training) -> float:
    forest = training.forest
    features = 4 * embedding_width(forest.weights, forest.embedding)
    return training.count_examples() * (features + BYTES_PER_NODE * forest.trees / _EXAMPLES_PER_NODE)
