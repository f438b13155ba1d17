"""Each feature through Python, the command and the page, at three sizes: python -m benchmarks.paths"""

import asyncio
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

import tetradlab as tl
from benchmarks.browser import serve
from benchmarks.client import Client
from benchmarks.timing import row, seconds, shown
from tetradlab.experiments.links import to_link
from tetradlab.experiments.setup import Setup
from tetradlab.model.random_models import random_model

SIZES = [(variables, n) for variables in (4, 20, 60) for n in (50, 1000, 100_000)]
_TOO_SLOW = ("Python: forest, trained", (60, 100_000))  # a hundred times the case of 1,000 rows
_MEMORY_CAP = 2_000_000_000

_REFUSALS = {
    "10,000 variables": "tl.parse_model('F =~ ' + '+'.join(f'x{k}' for k in range(10_000)))",
    "Braces nested 90,000 deep": "tl.parse_model('dag ' + '{' * 90_000)",
    "A link of 10 MB": "from_link({'drawing': 'x' * 10**7})",
    "A file of 10 GB": "f = tempfile.NamedTemporaryFile(); f.truncate(10**10); tl.read_data(f.name)",
    "A file of 20 million rows": "tl.read_data(b'a,b\\n' + b'1,2\\n' * 20_000_000)",
    "A file of 20 million columns": "tl.read_data(b'1,' * 20_000_000)",
    "A grid of 100 million cells": "tl.sweep('large-pure', n=range(10, 10_010), seed=range(10_000))",
}


def command(*arguments: object) -> None:
    ran = subprocess.run(
        [sys.executable, "-m", "tetradlab", *map(str, arguments)], capture_output=True, check=False
    )
    if ran.returncode == 2:
        raise tl.TetradLabError(ran.stderr.decode())


async def page(port: int, path: str, setup: Setup, wait: bool) -> None:
    async with Client(port, path, urlencode(to_link(setup))) as client:
        if wait:
            await client.settle()
        if client.errors:
            raise tl.TetradLabError(client.errors[0])


def jobs(variables: int, n: int, folder: Path, port: int) -> dict[str, Callable[[], object]]:
    model = random_model(np.random.default_rng(variables), [4] * (variables // 4), variables // 10)
    data, file, text = tl.simulate(model, n, 0), folder / f"{variables}-{n}.csv", tl.to_lavaan(model)
    data.round(4).to_csv(file, index=False)
    forest, setup = tl.train_forest(), Setup(model, tl.Settings(n=n, seed=1))
    return {
        "Python: t-separations": lambda: tl.t_separations(model),
        "Python: explain": lambda: tl.explain(model, *model.observed[:2], *model.observed[-2:]),
        "Python: simulate": lambda: tl.simulate(model, n),
        "Python: Wishart": lambda: tl.wishart_test(data),
        "Python: the other three tests": lambda: tl.score_splits(
            data, ["rank", "distribution-free", "normal-scores"]
        ),
        "Python: general classifier": lambda: tl.general_classifier().classify(data),
        "Python: forest, trained": lambda: forest.classify(data),
        "Python: read": lambda: tl.read_data(file),
        "Python: confirm": lambda: tl.confirm(model, data),
        "Python: discover": lambda: tl.discover(data),
        "Command: separations": lambda: command("separations", text),
        "Command: simulate": lambda: command("simulate", text, "--n", n),
        "Command: sweep Wishart over 3 b": lambda: command(
            "sweep", text, "--methods", "wishart", "--n", n, "--b", "0:0.2:3"
        ),
        "Command: confirm": lambda: command("confirm", text, file),
        "Command: discover": lambda: command("discover", file),
        "Page: Explore answers": lambda: asyncio.run(
            page(port, "", setup.replace(settings=tl.Settings(n=n)), False)
        ),
        "Page: Explore, all three methods": lambda: asyncio.run(page(port, "", setup, True)),
        "Page: Classifier": lambda: asyncio.run(page(port, "classifier", setup, True)),
    }


def timed(job: Callable[[], object]) -> str:
    try:
        return shown(seconds(job, 1))
    except tl.TetradLabError:
        return "–"


def refusals() -> None:
    for title, code in _REFUSALS.items():
        script = f"""
import resource, tempfile, time, tetradlab as tl
from tetradlab.experiments.links import from_link
resource.setrlimit(resource.RLIMIT_AS, ({_MEMORY_CAP}, {_MEMORY_CAP}))
start = time.perf_counter()
try:
    {code}
except tl.TetradLabError:
    print(time.perf_counter() - start)
"""
        row(
            title,
            shown(float(subprocess.check_output([sys.executable, "-c", script]))),
        )


if __name__ == "__main__":
    refusals()
    with tempfile.TemporaryDirectory() as scratch, serve() as server:
        for job in jobs(8, 100, Path(scratch), server.port).values():
            timed(job)  # imports and first calls
        columns = []
        for size in SIZES:
            columns.append(
                {
                    name: "not run" if (name, size) == _TOO_SLOW else timed(job)
                    for name, job in jobs(*size, Path(scratch), server.port).items()
                }
            )
            time.sleep(0.5)
    row("Variables × rows", *(f"{variables} × {n:,}" for variables, n in SIZES))
    for name in columns[0]:
        row(name, *(column[name] for column in columns))
