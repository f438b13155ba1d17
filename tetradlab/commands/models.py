"""Subcommands that need only a model."""

import click
import pandas as pd

from tetradlab.commands import examples
from tetradlab.commands.common import load_model, setting_flags
from tetradlab.commands.output import (
    table_output,
)
from tetradlab.model import explanation
from tetradlab.model.separation import t_separations
from tetradlab.simulation import simulator
from tetradlab.simulation.process import Process


@click.command(epilog=examples("separations large-impure", 'separations "F =~ a+b+c+d; a ~~ b" --all --json'))
@click.argument("model")
@click.option("--all", "every", is_flag=True, help="List the splits that are not t-separated too.")
@table_output
def separations(model: str, every: bool) -> pd.DataFrame:
    """List the splits that MODEL t-separates."""
    table = t_separations(load_model(model))
    return table if every else table[table.t_separated]


@click.command(epilog=examples("explain cross-construct X1 X2 X3 X4"))
@click.argument("model")
@click.argument("split", nargs=4)
def explain(model: str, split: tuple[str, str, str, str]) -> None:
    """Say why the split A B | C D of MODEL is t-separated, or why not."""
    reason = explanation.explain(load_model(model), *split)
    click.echo("\n  ".join(map(str, [reason, *reason.treks])))


@click.command(epilog=examples("simulate large-pure --n 500 --b 0 --seed 1 --out sample.csv"))
@click.argument("model")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same sample.")
@setting_flags(Process)
@table_output
def simulate(model: str, seed: int, **flags: str | None) -> pd.DataFrame:
    """Draw one sample from MODEL."""
    settings = {
        name: Process.describe(name).parse(name, text) for name, text in flags.items() if text is not None
    }
    return simulator.simulate(load_model(model), seed=seed, **settings)
