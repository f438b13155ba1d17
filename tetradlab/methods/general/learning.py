"""Train the general classifier. This alone needs JAX and Optax: pip install ".[train]"."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import joblib
import numpy as np

from tetradlab.arrays import Floats, Integers, blocks
from tetradlab.errors import SettingError
from tetradlab.methods.general.cases import SIZES, TRAINING, random_case
from tetradlab.methods.general.features import SampleFeatures, sample_features, split_features
from tetradlab.methods.general.network import Weights, pair_codes, split_logits, weight_shapes
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import all_splits
from tetradlab.progress import Progress, silent

_GRAPHS_PER_TASK = 250  # that one worker simulates at a time

# The shipped weights were trained with these values. How they were chosen is not recorded.
_PAIRS_PER_BATCH = 3000  # so that a batch takes about as long at every size of graph
_MIN_GRAPHS_PER_BATCH, _MAX_GRAPHS_PER_BATCH = 4, 64
_SPLITS_PER_GRAPH = 384  # in a batch
_WARM_UP_STEPS = 200  # over which the learning rate rises
_DECAY_SHARE = 0.7  # the last share of the steps, over which it falls to zero
_MAX_GRADIENT_NORM = 1.0
_WEIGHT_DECAY = 0.03


@dataclass(frozen=True)
class TrainingPlan:
    """Each round simulates fresh graphs, which bounds memory and keeps the network from memorising them."""

    rounds: int = 6
    graphs: int = 40_000  # in each round
    steps: int = 5000  # in each round
    layers: int = 4
    learning_rate: float = 0.007
    seed: int = 0


@dataclass(frozen=True)
class GraphPool:
    """Simulated graphs of one size, with the labels of all their splits packed into bits."""

    features: SampleFeatures
    labels: Integers

    def batch(self, rng: np.random.Generator) -> tuple[SampleFeatures, Integers, Floats, Floats]:
        """The graphs share a random choice of splits, which is fair because their columns are shuffled."""
        size = self.features.views.shape[-1]
        count = min(_MAX_GRAPHS_PER_BATCH, max(_MIN_GRAPHS_PER_BATCH, _PAIRS_PER_BATCH // size**2))
        graphs = rng.integers(len(self.labels), size=count)
        splits = all_splits(size)
        chosen = rng.choice(splits.shape[1], min(splits.shape[1], _SPLITS_PER_GRAPH), replace=False)
        labels = (self.labels[graphs[:, None], chosen // 8] >> (7 - chosen % 8)) & 1
        features = SampleFeatures(*(part[graphs].astype(np.float32) for part in self.features))
        splits = splits[:, chosen].astype(np.int32)
        return features, splits, split_features(features, splits), labels.astype(np.float32)


def simulate_pools(graphs: int, seed: int, stream: int, round_number: int = 0) -> list[GraphPool]:
    pools = []
    for size, share in SIZES.items():
        count = max(1, round(graphs * share))
        tasks = (
            range(round_number * count, (round_number + 1) * count)[b]
            for b in blocks(count, _GRAPHS_PER_TASK)
        )
        parts = joblib.Parallel(n_jobs=-1)(joblib.delayed(_simulate)(seed, stream, size, t) for t in tasks)
        *features, labels = map(np.concatenate, zip(*parts, strict=True))
        pools.append(GraphPool(SampleFeatures(*features), labels))
    return pools


def train_general(
    plan: TrainingPlan, progress: Progress = silent, pools_for: Callable[[int], list[GraphPool]] | None = None
) -> dict[str, Floats]:
    """The trained weights. `pools_for` gives each round's graphs in place of the usual stream."""
    jax, optax = _import_jax()
    total = plan.rounds * plan.steps
    rng = np.random.default_rng(plan.seed)
    features, _, tetrads, _ = simulate_pools(graphs=1, seed=plan.seed, stream=TRAINING)[0].batch(rng)
    weights: dict[str, Any] = {}
    for name, shape in weight_shapes(features.pairs.shape[-1], tetrads.shape[-1], plan.layers).items():
        weights[name] = rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        weights[f"{name}_bias"] = np.zeros(shape[1], dtype=np.float32)

    def schedule(step: Any) -> Any:
        rising, falling = (step + 1) / _WARM_UP_STEPS, (1 - step / total) / _DECAY_SHARE
        return plan.learning_rate * jax.numpy.minimum(1, jax.numpy.minimum(rising, falling))

    optimiser = optax.chain(
        optax.clip_by_global_norm(_MAX_GRADIENT_NORM),
        optax.contrib.muon(schedule, weight_decay=_WEIGHT_DECAY),
    )

    def loss(weights: Weights, features: SampleFeatures, splits: Any, tetrads: Any, labels: Any) -> Any:
        logits = split_logits(jax.numpy, weights, pair_codes(jax.numpy, weights, *features), splits, tetrads)
        return optax.sigmoid_binary_cross_entropy(logits, labels).mean()

    def update(weights: Weights, state: Any, gradients: Weights) -> tuple[Any, Any]:
        changes, state = optimiser.update(gradients, state, weights)
        return optax.apply_updates(weights, changes), state

    gradient, update = jax.jit(jax.grad(loss)), jax.jit(update)
    state = optimiser.init(weights)
    for number in range(plan.rounds):
        progress(number / plan.rounds, "Simulating graphs")
        pools = pools_for(number) if pools_for else simulate_pools(plan.graphs, plan.seed, TRAINING, number)
        for step, pool in enumerate(rng.choice(len(pools), size=plan.steps, p=list(SIZES.values()))):
            progress((number + step / plan.steps) / plan.rounds, "Training the network")
            batch = pools[pool].batch(rng)  # made while the step before still runs
            weights, state = update(jax.block_until_ready(weights), state, gradient(weights, *batch))
        del pools
    return {name: np.asarray(array) for name, array in weights.items()}


def _simulate(seed: int, stream: int, size: int, indices: range) -> list[np.ndarray]:
    rows = []
    for index in indices:
        case = random_case(seed, stream, size, index)
        pairs, views, n = sample_features(case.samples)
        labels = np.packbits(are_t_separated(case.model, all_splits(size)))
        rows.append((pairs.astype(np.float16), views, n, labels[None]))
    return [np.concatenate(part) for part in zip(*rows, strict=True)]


def _import_jax() -> tuple[Any, Any]:
    try:
        import jax
        import optax
    except ImportError:
        raise SettingError(
            'Training needs JAX and Optax. Install them with: pip install ".[train]"'
        ) from None
    return jax, optax
