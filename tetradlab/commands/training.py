"""The subcommand that retrains the general classifier."""

from pathlib import Path

import click
import numpy as np

from tetradlab.commands import examples
from tetradlab.commands.common import progress_bar
from tetradlab.commands.output import (
    OutputFile,
    require_new,
)
from tetradlab.methods.general.learning import TrainingPlan, train_general


@click.command(epilog=examples("train weights.npz"))
@click.argument("out", type=OutputFile((".npz",)))
@click.option("--seed", type=click.IntRange(0), default=TrainingPlan.seed, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=TrainingPlan.rounds, show_default=True)
@click.option(
    "--graphs",
    type=click.IntRange(100),
    default=TrainingPlan.graphs,
    show_default=True,
    help="In each round.",
)
@click.option(
    "--steps", type=click.IntRange(1), default=TrainingPlan.steps, show_default=True, help="In each round."
)
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
def train(out: Path, force: bool, seed: int, rounds: int, graphs: int, steps: int) -> None:
    """Retrain the general classifier, and write its weights to OUT. Needs the "train" extra."""
    require_new(out, force)
    with progress_bar() as progress:
        weights = train_general(TrainingPlan(rounds, graphs, steps, seed=seed), progress)
    with out.open("wb") as file:
        np.savez(file, allow_pickle=False, **weights)
