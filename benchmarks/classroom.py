"""Thirty visitors on one server, on loopback: python -m benchmarks.classroom [minutes, at most 60]

One runs a long sweep and one asks for the heaviest forest that the page allows. The others move sliders,
edit models and do lessons, with 2 to 6 seconds between actions. One more times the classifiers' queue.
"""

import asyncio
import itertools
import random
import sys
import time
from collections.abc import Awaitable, Callable

import numpy as np
import psutil

from benchmarks.browser import Server, serve
from benchmarks.client import Client
from benchmarks.timing import row, shown, within
from tetradlab.model.layout import placed
from tetradlab.model.presets import preset
from tetradlab.ui.components.controls import SLIDER_VALUES

VISITORS = 30
HEAVIEST = "model=large-impure&distributions=1000&weights=1000&trees=1000&max_splits=15000&embedding=marginal"
LONG_SWEEP = "distributions=1000&weights=250&trees=250"
_PARTS = 10
_LESSONS = ("one-cause", "sampling", "choke-points")


def light_action(client: Client, number: int, rng: random.Random) -> Awaitable[float]:
    if client.page == "learn":
        lesson: dict[str, Callable[[], Awaitable[float]]] = {
            "one-cause": lambda: client.set(
                "Loading of X1", double_array_value={"data": [rng.randrange(19) / 20]}
            ),
            "sampling": lambda: client.press(rng.choice(["Draw one", "Draw 200", "Start again"])),
            "choke-points": lambda: client.set(
                "Extra arrow", string_value=rng.choice(["None", "X2 → X3", "L1 → X3"])
            ),
        }
        return lesson[_LESSONS[number // 3 % 3]]()
    model = preset(rng.choice(["one-t-separation", "cross-construct", "latent-measure"]))
    actions: list[Callable[[], Awaitable[float]]] = [
        lambda: client.slide("Significance level", rng.choice([0.01, 0.05, 0.1])),
        lambda: client.slide("Nonlinearity b", rng.choice(SLIDER_VALUES["b"])),
        lambda: client.slide("Sample size n", rng.choice([50, 100, 200, 300, 500, 1000, 2000])),
        lambda: client.draw(placed(model.replace(latents=(*model.latents, f"visitor{number}x")))),
    ]
    return rng.choice(actions)()


def arrive(port: int, number: int) -> Client:
    lesson = _LESSONS[number // 3 % 3]
    return (
        Client(port, "learn", f"lesson={lesson}&step={1 + (lesson == 'choke-points')}")
        if number % 3 == 0
        else Client(port)
    )


async def visit(port: int, number: int, until: float, times: list[float]) -> Client:
    rng = random.Random(number)
    await asyncio.sleep(rng.uniform(0, 6))
    if number < 2:
        async with Client(port, *(("experiments", LONG_SWEEP) if number else ("", HEAVIEST))) as client:
            for seed in itertools.count(1):  # whenever the work ends, ask for new work
                if number:
                    await client.set("Over", string_value=f"0:{0.2 + seed / 100}:8")
                    await client.press("Run")
                else:
                    await client.slide("Nonlinearity b", SLIDER_VALUES["b"][-seed % len(SLIDER_VALUES["b"])])
                assert client.follow_ups, "the heavy work did not start"
                while client.follow_ups and time.monotonic() < until:
                    await asyncio.sleep(0.5)
                if time.monotonic() >= until:
                    return client
    async with arrive(port, number) as client:
        while time.monotonic() < until:
            await asyncio.sleep(rng.uniform(2, 6))
            times.append(await light_action(client, number, rng))
    return client


async def waits_for_classifiers(port: int, until: float) -> list[float]:
    """From a new b, at a seed that no other visitor has, until all three methods are on the page."""
    rng = random.Random(0)
    waits: list[float] = []
    while True:
        async with Client(port, query=f"training_seed={len(waits) + 1}") as client:
            for b in (0.01, 0.02, 0.05, 0.2, 0.3):
                await client.settle()
                await asyncio.sleep(rng.uniform(2, 6))
                if time.monotonic() >= until:
                    return waits
                start = time.perf_counter()
                await client.slide("Nonlinearity b", b)
                await client.settle()
                waits.append(time.perf_counter() - start)


async def idle_times(port: int) -> list[float]:
    """The same mix of actions, one at a time, each after the server has gone quiet."""
    times = []
    for number in range(100, 109):
        rng = random.Random(number)
        async with arrive(port, number) as client:
            for _ in range(10):
                await client.settle()
                times.append(await light_action(client, number, rng))
    return times


async def lecture(server: Server, minutes: float) -> None:
    process, idle = psutil.Process(server.pid), await idle_times(server.port)
    before = megabytes(process)
    times: list[float] = []
    until = time.monotonic() + 60 * minutes
    probe = asyncio.create_task(waits_for_classifiers(server.port, until))
    everyone = asyncio.gather(*(visit(server.port, number, until, times) for number in range(VISITORS)))
    memory = []
    while time.monotonic() < until:
        memory.append(megabytes(process))
        await asyncio.sleep(1)
    clients, waits = await everyone, await probe

    slow = float(np.percentile(times, 95))
    job = f"95th percentile of {len(times):,} light actions, against that on an idle server"
    within(job, slow, float(np.percentile(idle, 95)), 5)
    within("The same, against the median on an idle server", slow, float(np.median(idle)), 5)
    row(
        f"Median and longest of {len(waits)} waits for a new forest",
        shown(np.median(waits)),
        shown(max(waits)),
    )
    errors = list(itertools.chain(*(client.errors for client in clients)))
    leaks = sum(len(client.tags - {f"visitor{number}x".encode()}) for number, client in enumerate(clients))
    row("Errors, and names from another visitor's model", f"{len(errors)} and {leaks}", *errors[:1])
    peaks = [f"{part.max():.0f}" for part in np.array_split(memory, _PARTS)]
    row("Peak memory in each tenth of the run, MB", ", ".join(peaks))
    await asyncio.sleep(25)
    row("CPU 25 s after all tabs closed", f"{process.cpu_percent(3):.0f}%")
    await asyncio.sleep(42)
    row("Memory before the class and 70 s after it, MB", f"{before:.0f}, {megabytes(process):.0f}")


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


if __name__ == "__main__":
    with serve() as running:
        asyncio.run(lecture(running, min(60.0, float(sys.argv[1]) if sys.argv[1:] else 5)))
