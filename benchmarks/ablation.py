"""What each ingredient of the general classifier adds: python -m benchmarks.ablation

Each variant trains for a fifth of the steps on one round's graphs, and is scored on validation graphs.
"""

from collections.abc import Callable

import numpy as np

from benchmarks.timing import row
from tetradlab.methods.general.cases import SIZES, TRAINING, VALIDATION
from tetradlab.methods.general.classifier import general_classifier
from tetradlab.methods.general.learning import GraphPool, TrainingPlan, simulate_pools, train_general
from tetradlab.methods.general.network import Weights, pair_codes, split_logits

Change = Callable[[GraphPool], GraphPool]


def without_pairs(pool: GraphPool) -> GraphPool:
    return GraphPool(pool.features._replace(pairs=np.zeros_like(pool.features.pairs)), pool.labels)


def raw_tetrads_only(pool: GraphPool) -> GraphPool:
    return GraphPool(
        without_pairs(pool).features._replace(views=pool.features.views[:, [0, 0, 0]]), pool.labels
    )


def report(title: str, weights: Weights, pools: list[GraphPool]) -> None:
    rng, scores = np.random.default_rng(0), []
    for pool in pools:
        batches = (pool.batch(rng) for _ in range(300))
        margins = np.array(
            [
                split_logits(np, weights, pair_codes(np, weights, *f), s, t) * (2 * y - 1)
                for f, s, t, y in batches
            ]
        )
        scores.append([(margins > 0).mean(), np.logaddexp(0, -margins).mean()])
    accuracy, loss = np.array(list(SIZES.values())) @ scores
    row(title, f"{accuracy:.1%}", f"{loss:.3f}")


def variant(
    title: str, change: Change, layers: int, training: list[GraphPool], validation: list[GraphPool]
) -> None:
    changed = list(map(change, training))
    weights = train_general(
        TrainingPlan(rounds=1, steps=6000, layers=layers), pools_for=lambda number: changed
    )
    report(title, weights, list(map(change, validation)))


if __name__ == "__main__":
    pools = simulate_pools(TrainingPlan.graphs, 0, TRAINING), simulate_pools(5000, 0, VALIDATION)
    variant("Tetrads of the raw data", raw_tetrads_only, 0, *pools)
    variant("+ tetrads of normal scores and squares", without_pairs, 0, *pools)
    variant("+ features of each pair", lambda pool: pool, 0, *pools)
    variant("+ four layers that look at the other columns", lambda pool: pool, 4, *pools)
    report("+ five times the training: the shipped weights", general_classifier().weights, pools[1])
