"""The stream of random graphs and processes that the general classifier learns from.

The shares and ranges here are the training mix that docs/general-classifier.md describes. How each was chosen
is not recorded. The shipped weights were trained on this stream, so a change to a value, or to the order of
the draws, calls for training them again.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from tetradlab.arrays import standardise
from tetradlab.data.samples import Samples
from tetradlab.data.simulated import observed_samples
from tetradlab.methods.general.features import MAX_TRAINING_ROWS
from tetradlab.model.graph import Model
from tetradlab.model.random_models import STRUCTURES, random_dag, random_model
from tetradlab.simulation.process import MAX_SEED, Process
from tetradlab.simulation.simulator import draw

T = TypeVar("T")

# Numbers of variables and their shares of the stream. Few distinct sizes keep JAX's compile time short.
SIZES = {4: 0.08, 5: 0.06, 7: 0.10, 9: 0.14, 12: 0.20, 16: 0.22, 21: 0.16, 32: 0.04}
TRAINING, VALIDATION, HELD_OUT = 101, 102, 103  # random streams
UNSEEN_CURVE = "wave"  # never trained on, to measure what a new kind of curve costs

# Graphs.
_ANY_DAG_SHARE = 0.08  # of the small graphs, which are then no factor models
_ANY_DAG_MAX_VARIABLES = 12
_ANY_DAG_MAX_LATENTS = 3
_ANY_DAG_DENSITY = (2, 3.5)  # uniform; over the number of nodes, it is the chance of an edge
_FEW_VARIABLES = 10
_INDICATORS_PER_FACTOR_IF_FEW = (2.0, 6)  # uniform
_INDICATORS_PER_FACTOR = (2.7, 6)
_EVENNESS = (0.0, 0.6, 1.0)  # the share of the mean number of indicators that every factor gets,
_MIN_INDICATORS = 2  # though never fewer than this
_PURE_SHARE = 0.3
_VARIABLES_PER_EXTRA_IMPURITY = 4  # bounds the mean number of impurities beyond the first
_MIN_VARIABLES_PER_IMPURITY = 3
_STRUCTURE_SHARES = (0.6, 0.2, 0.12, 0.08)  # in the order of STRUCTURES

# Processes. A dictionary gives each value's share.
_CURVES = {"none": 0.30, "power": 0.48, "saturating": 0.08, "kink": 0.07, "exponential": 0.07}
_MAX_DEGREES = {2: 0.08, 3: 0.12, 4: 0.12, 5: 0.22, 6: 0.34, 7: 0.12}
_NOISE_SHAPES = {"normal": 0.61, "uniform": 0.13, "heavy": 0.13, "skewed": 0.13}
_BENDS = {"all": 0.76, "latents": 0.1, "indicators": 0.14}
_POWER_LOG10_B = (-2.3, -0.9, 0)  # triangular: b from 0.005 to 1, most often near 0.13
_OTHER_B = (0.1, 1)  # uniform
_MIN_TRAINING_ROWS = 50
_LOG_ROWS_BETA = (1.6, 1.5)  # places log n between its bounds, most often near the middle
_LOG_NOISE = (-0.1, 0.4)  # mean and standard deviation
_NOISE_BOUNDS = (0.25, 2.5)
_VARYING_NOISE_SHARE = 0.55
_MIXED_SIGNS_SHARE = 0.5

# Answers on a five-point scale: standardised values are shifted, clipped and rounded.
_RATING_SHARE = 0.05
_RATING_SHIFT = (-1, 1)  # uniform, for each variable
_RATING_BOUNDS = (-2, 2)


@dataclass(frozen=True)
class Case:
    model: Model
    process: Process
    samples: Samples


def random_case(seed: int, stream: int, variables: int, index: int) -> Case:
    """No size in `SIZES` is 20, so the two large presets can never be drawn."""
    rng = np.random.default_rng([seed, stream, variables, index])
    model, process = _random_graph(rng, variables), _random_process(rng)
    model = model.replace(observed=tuple(rng.permutation(model.observed).tolist()))
    drawn = draw(model, process, seed=int(rng.integers(MAX_SEED)), replicates=[0], stream=stream)
    samples = observed_samples(drawn)
    if rng.random() < _RATING_SHARE:
        shifts = rng.uniform(*_RATING_SHIFT, size=(variables, 1))
        ratings = np.round(np.clip(drawn.values[:variables, 0] + shifts, *_RATING_BOUNDS))
        if np.ptp(ratings, axis=1).all():
            samples = Samples(model.observed, process.n, values=standardise(ratings)[None])
    return Case(model, process, samples)


def _random_graph(rng: np.random.Generator, variables: int) -> Model:
    if variables <= _ANY_DAG_MAX_VARIABLES and rng.random() < _ANY_DAG_SHARE:
        latents = int(rng.integers(_ANY_DAG_MAX_LATENTS + 1))
        density = rng.uniform(*_ANY_DAG_DENSITY) / (variables + latents)
        return random_dag(rng, variables, latents, density)
    per_factor = _INDICATORS_PER_FACTOR_IF_FEW if variables < _FEW_VARIABLES else _INDICATORS_PER_FACTOR
    factors = max(1, round(variables / rng.uniform(*per_factor)))
    smallest = max(_MIN_INDICATORS, int(rng.choice(_EVENNESS) * (variables // factors)))
    sizes = smallest + rng.multinomial(variables - smallest * factors, np.full(factors, 1 / factors))
    impurities = 0
    if rng.random() >= _PURE_SHARE:
        extra = int(rng.poisson(rng.uniform(0, variables / _VARIABLES_PER_EXTRA_IMPURITY)))
        impurities = min(1 + extra, variables // _MIN_VARIABLES_PER_IMPURITY)
    structure = str(rng.choice(STRUCTURES, p=_STRUCTURE_SHARES))
    return random_model(rng, sizes.tolist(), impurities, structure)


def _random_process(rng: np.random.Generator) -> Process:
    curve = _pick(rng, _CURVES)
    power_b, other_b = 10 ** rng.triangular(*_POWER_LOG10_B), rng.uniform(*_OTHER_B)
    return Process(
        n=round(_MIN_TRAINING_ROWS * (MAX_TRAINING_ROWS / _MIN_TRAINING_ROWS) ** rng.beta(*_LOG_ROWS_BETA)),
        b={"none": 0.0, "power": power_b}.get(curve, other_b),
        curve="power" if curve == "none" else curve,
        max_degree=_pick(rng, _MAX_DEGREES),
        noise=float(np.clip(rng.lognormal(*_LOG_NOISE), *_NOISE_BOUNDS)),
        noise_varies=bool(rng.random() < _VARYING_NOISE_SHARE),
        noise_shape=_pick(rng, _NOISE_SHAPES),
        bend=_pick(rng, _BENDS),
        mixed_signs=bool(rng.random() < _MIXED_SIGNS_SHARE),
    )


def _pick(rng: np.random.Generator, shares: Mapping[T, float]) -> T:
    return list(shares)[rng.choice(len(shares), p=list(shares.values()))]
