"""The stream of random graphs and processes that the general classifier learns from."""

from dataclasses import dataclass

import numpy as np

from tetradlab.arrays import standardise
from tetradlab.data.samples import Samples
from tetradlab.data.simulated import observed_samples
from tetradlab.methods.general.features import MAX_TRAINING_ROWS
from tetradlab.model.graph import Model
from tetradlab.model.random_models import STRUCTURES, random_dag, random_model
from tetradlab.simulation.process import MAX_SEED, Process
from tetradlab.simulation.simulator import draw

# Numbers of variables and their shares of the stream. Few distinct sizes keep JAX's compile time short.
SIZES = {4: 0.08, 5: 0.06, 7: 0.10, 9: 0.14, 12: 0.20, 16: 0.22, 21: 0.16, 32: 0.04}
TRAINING, VALIDATION, HELD_OUT = 101, 102, 103  # random streams
UNSEEN_CURVE = "wave"  # never trained on, to measure what a new kind of curve costs

_CURVES = {"none": 0.30, "power": 0.48, "saturating": 0.08, "kink": 0.07, "exponential": 0.07}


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
    drawn = draw(model, process, int(rng.integers(MAX_SEED)), [0], stream)
    samples = observed_samples(drawn)
    if rng.random() < 0.05:  # answers on a rating scale
        ratings = np.round(np.clip(drawn.values[:variables, 0] + rng.uniform(-1, 1, (variables, 1)), -2, 2))
        if np.ptp(ratings, axis=1).all():
            samples = Samples(model.observed, process.n, standardise(ratings)[None])
    return Case(model, process, samples)


def _random_graph(rng: np.random.Generator, variables: int) -> Model:
    if variables <= 12 and rng.random() < 0.08:
        latents = int(rng.integers(4))
        return random_dag(rng, variables, latents, rng.uniform(2, 3.5) / (variables + latents))
    factors = max(1, round(variables / rng.uniform(2.0 if variables < 10 else 2.7, 6)))
    evenness = rng.choice([0.0, 0.6, 1.0])
    smallest = max(2, int(evenness * (variables // factors)))
    sizes = smallest + rng.multinomial(variables - smallest * factors, np.full(factors, 1 / factors))
    impurities = 0 if rng.random() < 0.3 else 1 + int(rng.poisson(rng.uniform(0, variables / 4)))
    structure = str(rng.choice(STRUCTURES, p=[0.6, 0.2, 0.12, 0.08]))
    return random_model(rng, sizes.tolist(), min(impurities, variables // 3), structure)


def _random_process(rng: np.random.Generator) -> Process:
    curve = str(rng.choice(list(_CURVES), p=list(_CURVES.values())))
    b = {"none": 0.0, "power": 10 ** rng.triangular(-2.3, -0.9, 0)}.get(curve, rng.uniform(0.1, 1))
    return Process(
        n=round(50 * (MAX_TRAINING_ROWS / 50) ** rng.beta(1.6, 1.5)),
        b=b,
        curve="power" if curve == "none" else curve,
        max_degree=int(rng.choice([2, 3, 4, 5, 6, 7], p=[0.08, 0.12, 0.12, 0.22, 0.34, 0.12])),
        noise=float(np.clip(rng.lognormal(-0.1, 0.4), 0.25, 2.5)),
        noise_varies=bool(rng.random() < 0.55),
        noise_shape=str(rng.choice(["normal", "uniform", "heavy", "skewed"], p=[0.61, 0.13, 0.13, 0.13])),
        bend=str(rng.choice(["all", "latents", "indicators"], p=[0.76, 0.1, 0.14])),
        mixed_signs=bool(rng.random() < 0.5),
    )
