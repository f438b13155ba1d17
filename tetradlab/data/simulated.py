"""The observed variables of simulated replicates, as the methods take them."""

from collections.abc import Iterator, Sequence

from tetradlab.arrays import blocks
from tetradlab.data.samples import Samples
from tetradlab.model.graph import Model
from tetradlab.simulation.process import Process
from tetradlab.simulation.simulator import TEST_STREAM, Simulation, draw

_VALUES_PER_BATCH = 1_000_000


def observed_samples(simulation: Simulation) -> Samples:
    names = simulation.model.observed
    values = simulation.values[: len(names)].transpose(1, 0, 2)
    return Samples(names, values.shape[2], values)


def draw_samples(
    model: Model, process: Process, seed: int, replicates: Sequence[int], stream: int = TEST_STREAM
) -> Samples:
    return observed_samples(draw(model, process, seed, replicates, stream))


def sample_batches(model: Model, process: Process, seed: int, replicates: range) -> Iterator[Samples]:
    """The given replicates, a few megabytes at a time."""
    for block in blocks(len(replicates), _VALUES_PER_BATCH / (process.n * len(model.families))):
        yield draw_samples(model, process, seed, replicates[block])
