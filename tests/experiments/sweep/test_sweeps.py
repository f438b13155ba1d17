import subprocess
import sys
import time
import tracemalloc

import pandas as pd
import pytest

import tetradlab as tl
from tetradlab.experiments.rates import RATE_COLUMNS
from tetradlab.experiments.sweep import run as runner
from tetradlab.experiments.sweep.crossings import crossings
from tetradlab.experiments.sweep.grid import grid
from tetradlab.experiments.sweep.run import SweepRun
from tetradlab.experiments.sweep.values import parse_values
from tetradlab.experiments.thesis.designs import EXPERIMENTS, Scale, thesis_cells
from tetradlab.experiments.thesis.published import beside_published
from tetradlab.paths import APP_ROOT
from tetradlab.plots.reports.sweep import thesis_report

MODELS = {name: tl.preset(name) for name in ("one-t-separation", "latent-measure")}
SMALL = tl.Settings(n=100, weights=12, replicates=12)
CELLS = grid(
    MODELS,
    ["wishart", "forest", "general"],
    SMALL,
    {"b": [0, 0.1], "trees": [3, 20], "distributions": [6, 15]},
)


def test_shared_work_gives_what_each_cell_gives_alone():
    table = SweepRun(CELLS).finish(1)
    for index in range(0, len(CELLS), 3):
        cell = CELLS[index]
        alone = tl.compare(cell.model, [cell.method.key], **cell.settings.values()).rates()
        assert table.loc[index, list(RATE_COLUMNS)].tolist() == alone.loc[0, list(RATE_COLUMNS)].tolist()


def test_workers_and_order_do_not_matter():
    one, two = SweepRun(CELLS), SweepRun(CELLS[::-1])
    one.finish(1)
    two.finish(2)
    assert one.done == two.done


def test_going_on_does_not_redo_what_is_done(monkeypatch):
    run, ran = SweepRun(CELLS), []
    original = runner.run_task
    monkeypatch.setattr(
        runner, "run_task", lambda task, *rest: ran.extend(task.cells) or original(task, *rest)
    )
    next(run.go(1))
    assert 0 < run.count_done() < len(CELLS)
    run.finish(1)
    assert len(ran) == len(set(ran)) == len(CELLS)


@pytest.mark.parametrize("kill", [False, True])
def test_a_cluster_of_two_workers(kill):
    from distributed import LocalCluster

    cells = grid(MODELS, ["wishart", "general"], SMALL, {"b": parse_values("b", "0:0.3:8")})
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True) as cluster:
        command = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            cluster.scheduler_address,
            "--host",
            "127.0.0.1",
        ]
        flags = ["--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [
            subprocess.Popen(command + flags, cwd=APP_ROOT, stderr=subprocess.DEVNULL) for _ in range(2)
        ]
        try:
            cluster.wait_for_workers(2, timeout=60)
            run = SweepRun(cells)
            for number, _ in enumerate(run.go(scheduler=cluster.scheduler_address)):
                if kill and number == 0:
                    workers[0].kill()
            time.sleep(0.2)
            assert len(cluster.scheduler.workers) == 2 - kill
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    pd.testing.assert_frame_equal(run.table(), SweepRun(cells).finish(1))


def test_memory_does_not_grow_with_replicates():
    peaks = []
    for replicates in (400, 400, 4000):
        tracemalloc.start()
        tl.sweep("one-t-separation", ["wishart"], replicates=replicates, workers=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n": range(10, 1010), "seed": range(1000)}, "= 1,000,000 cells"),
        ({"n": 1_000_000, "replicates": 1_000_000, "b": [0, 0.1, 0.2]}, "would take about .* days"),
        ({"b": []}, "at least one value of b"),
    ],
)
def test_an_absurd_grid_is_refused_with_its_size(settings, message):
    with pytest.raises(tl.TetradLabError, match=message):
        tl.sweep("large-pure", ["wishart"], **settings)


def test_crossings():
    table = pd.DataFrame(
        {"model": "m", "method": "wishart", "n": [100, 1000, 10], "specificity": [0.7, 0.9, 0.1]}
    )
    assert (
        crossings(table, "n", [], "specificity", 0.8).answer[0]
        == "reaches 80% near n = 320 (between 100 and 1,000)"
    )
    assert crossings(table, "n", [], "specificity", 0.95).answer[0].startswith("below 95% at every n")


def test_answers_keep_the_order_of_the_sweep():
    cells = [{"b": b, "n": n, "accuracy": 0.5} for b in range(30) for n in (1000, 100)]
    table = pd.DataFrame(cells).assign(model="m", method="wishart")
    assert crossings(table, "n", ["b"], "accuracy", 0.8).b.tolist() == list(range(30))


@pytest.mark.parametrize("key", EXPERIMENTS)
def test_each_experiment_of_the_thesis_runs_and_reports(key):
    run = SweepRun(
        EXPERIMENTS[key].cells(
            Scale(
                "tiny", (5, 6), tl.Settings(distributions=5, weights=6, trees=3, replicates=3, max_splits=30)
            )
        )
    )
    table = run.finish(1)
    assert (
        table.accuracy.between(0, 1).all()
        and SweepRun(thesis_cells(key, "published")).estimate().seconds() > 0
    )
    assert len(beside_published(key, table)) == {"table-5.1": 8, "table-5.2": 18, "figure-5.6": 2}.get(key, 0)
    assert "Plotly.newPlot" in thesis_report(key, "quick", run)
