"""Run tasks on an existing Dask cluster, whose workers have this version of tetradlab installed."""

from collections.abc import Iterator, Sequence

from tetradlab.errors import SettingError
from tetradlab.experiments.sweep.tasks import Measured, Task, run_task


def run_on_cluster(tasks: Sequence[Task], address: str) -> Iterator[tuple[int, list[Measured]]]:
    """Results as they finish, by the task's index. Dask gives a lost worker's tasks to the others."""
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise SettingError('A scheduler needs Dask. Install it with: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout="10s", set_as_default=False)
    except (OSError, ValueError) as error:
        raise SettingError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        futures = {client.submit(run_task, task, pure=False, priority=-k): k for k, task in enumerate(tasks)}
        for future in as_completed(futures, loop=client.loop):
            yield futures[future], future.result()
