"""The sizes at which every feature is timed, and the table that holds the times."""

import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import tetradlab as tl
from benchmarks.timing import row, shown
from tetradlab.model.random_models import random_model

SIZES = [(variables, n) for variables in (4, 20, 60) for n in (50, 1000, 100_000)]


@dataclass(frozen=True)
class Case:
    model: tl.Model
    data: pd.DataFrame  # linear, so that the model holds
    file: Path

    @property
    def n(self) -> int:
        return len(self.data)


def time_by_size(times: Callable[[Case], Mapping[str, float | None]]) -> None:
    """`times` gives None for what is refused. A number on the command line draws other models."""
    seed = int(sys.argv[1]) if sys.argv[1:] else 0
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        for variables, n in [(8, 100), *SIZES]:  # the first pays for imports and first calls
            rng = np.random.default_rng([seed, variables])
            model = random_model(rng, [4] * (variables // 4), variables // 10)
            case = Case(model, tl.simulate(model, n, 0), Path(folder) / f"{variables}-{n}.csv")
            case.data.round(4).to_csv(case.file, index=False)
            columns.append(times(case))
    row("Variables × rows", *(f"{variables} × {n:,}" for variables, n in SIZES))
    for name in columns[0]:
        row(name, *("–" if (time := column[name]) is None else shown(time) for column in columns[1:]))
