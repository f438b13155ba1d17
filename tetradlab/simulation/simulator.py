"""The simulator of Balster (2020), section 4.3.2.

Roots are standard normal. Each arrow draws a, c ~ U(0.5, 2) and a degree d, and contributes
a(1-b)x + b c x^d. A node sums its arrows, is standardised, gets its noise and is standardised again.

Each replicate has its own random stream, so it is the same however the replicates are batched. It draws
its coefficients first, so they stay the same when n, b or the noise change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats, standardise
from tetradlab.errors import ModelError, SettingError
from tetradlab.model.graph import Model
from tetradlab.options import Option
from tetradlab.simulation.mechanisms import NOISES, Mechanism
from tetradlab.simulation.process import MAX_SEED, Process

TEST_STREAM = 0  # training data takes the streams from 1 up
MAX_SIMULATED_VALUES = 100_000_000

SEED = Option(int, "Seed", "", high=MAX_SEED)


@dataclass(frozen=True)
class Simulation:
    """Replicates with everything that made them. Nodes are numbered as in `Model.families`."""

    model: Model
    values: Floats  # (nodes, replicates, n)
    arrows: dict[tuple[int, int], Mechanism]  # by (parent, child)
    noise: Floats  # (nodes, replicates): standard deviations


def simulate(
    model: Model, n: int = 1000, b: float = 0.1, seed: int = 0, *, replicate: int = 0, **process: Any
) -> pd.DataFrame:
    """One sample of the observed variables. Further keywords are those of `Process`."""
    if not model.observed:
        raise ModelError("The model has no observed variables to simulate.")
    settings = Process().replace(n=n, b=b, **process)
    drawn = draw(model, settings, SEED.check("seed", seed), [SEED.check("replicate", replicate)])
    return pd.DataFrame(drawn.values[: len(model.observed), 0].T, columns=list(model.observed))


def draw(
    model: Model, process: Process, seed: int, replicates: Sequence[int], stream: int = TEST_STREAM
) -> Simulation:
    nodes = len(model.families)
    if nodes * process.n > MAX_SIMULATED_VALUES:
        raise SettingError(f"With this model, n can be at most {MAX_SIMULATED_VALUES // nodes:,}.")
    edges = [(parent, child) for child, parents in model.families for parent in parents]
    values = np.empty((nodes, len(replicates), process.n))
    uniforms = np.empty((4 * len(edges) + nodes, len(replicates)))
    for column, replicate in enumerate(replicates):
        rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(stream, replicate)))
        uniforms[:, column] = rng.random(len(uniforms))
        for node, parents in model.families:
            values[node, column] = NOISES[process.noise_shape if parents else "normal"](rng, process.n)

    per_link = uniforms[nodes:].reshape(len(edges), 4, len(replicates))
    arrows = {edge: _arrow(model, process, edge, u) for edge, u in zip(edges, per_link, strict=True)}
    noise = process.noise * 2 ** ((2 * uniforms[:nodes] - 1) * process.noise_varies)
    for node, parents in model.families:
        if parents:
            effect = arrows[parents[0], node](values[parents[0]])
            for parent in parents[1:]:
                effect += arrows[parent, node](values[parent])
            values[node] *= noise[node, :, None]
            values[node] += standardise(effect)
        if parents or node < len(model.observed):
            standardise(values[node])
    return Simulation(model, values, arrows, noise)


def _arrow(model: Model, process: Process, edge: tuple[int, int], uniforms: Floats) -> Mechanism:
    b = process.b * process.may_bend(model, *edge)
    lowest = 2 if model.edge_at(*edge) in model.bent else 1  # degree 1 would leave a marked arrow straight
    degree = lowest + (uniforms[2] * max(1, process.max_degree + 1 - lowest)).astype(int)
    a, c = (0.5 + 1.5 * uniforms[:2]) * np.where(process.mixed_signs & (uniforms[3] < 0.5), -1, 1)
    return Mechanism(a * (1 - b), b * c, degree, process.curve)
