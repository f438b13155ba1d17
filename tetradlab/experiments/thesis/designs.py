"""The experiments of Balster (2020), chapter 5, at a quick scale and at the published one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tetradlab.errors import SettingError
from tetradlab.experiments.cell import Cell
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.sweep.grid import grid
from tetradlab.model.presets import BASIC_PRESETS, SMALL_PRESETS, preset

SAMPLE_SIZES = (50, 100, 500, 1000)
SIGNIFICANCE_LEVELS = (0.001, 0.005, 0.01, 0.05, 0.1)


@dataclass(frozen=True)
class Scale:
    description: str
    sizes: tuple[int, ...]  # the values tried for distributions, weights and trees
    settings: Settings


SCALES = {
    "quick": Scale(
        "20, 50 and 100 distributions, 100 weights, 100 trees, and at most 2,000 splits",
        (20, 50, 100),
        Settings(distributions=100, weights=100, trees=100, replicates=100, max_splits=2000),
    ),
    "published": Scale(
        "100, 500 and 1,000 distributions, 500 weights, 500 trees, and all splits",
        (100, 500, 1000),
        Settings(distributions=1000, weights=500, trees=500, replicates=100, max_splits=15_000),
    ),
}


@dataclass(frozen=True)
class Experiment:
    title: str
    cells: Callable[[Scale], list[Cell]]
    finding: str  # what the thesis's text reports
    differences: str = ""  # what we had to assume, and why our numbers may differ


def _cells(names: Sequence[str], method: str, settings: Settings, **axes: Sequence[Any]) -> list[Cell]:
    return grid({name: preset(name) for name in names}, [method], settings, axes)


def _contest(names: Sequence[str], scale: Scale, b: Sequence[float], **changes: Any) -> list[Cell]:
    settings = scale.settings.replace(**changes)
    wishart = _cells(names, "wishart", settings, b=b, n=SAMPLE_SIZES, level=SIGNIFICANCE_LEVELS)
    return wishart + _cells(names, "forest", settings, b=b, n=SAMPLE_SIZES, distributions=scale.sizes)


def _hyperparameters(scale: Scale) -> list[Cell]:
    axes = dict.fromkeys(("distributions", "weights", "trees"), scale.sizes)
    return _cells(
        BASIC_PRESETS, "forest", scale.settings.replace(training_graphs=BASIC_PRESETS), n=SAMPLE_SIZES, **axes
    )


_UNDEFINED = "The thesis draws a rate without splits as 0; here it is shown as undefined."
_WHICH_GRAPHS = "The text does not name the graphs; we train and test on the two basic ones."
_DEGREES = "We read “1 till 6” as degrees 1 to 6; with 1 to 5 the tails are lighter and Wishart does better."

EXPERIMENTS = {
    "figure-5.1": Experiment(
        "Figure 5.1: the Wishart test on linear and nonlinear data",
        lambda s: _cells(
            BASIC_PRESETS, "wishart", s.settings, b=(0, 0.1), n=SAMPLE_SIZES, level=SIGNIFICANCE_LEVELS
        ),
        "On nonlinear data, larger samples lower the sensitivity, and the level only trades one rate for "
        "the other.",
        _UNDEFINED,
    ),
    "figure-5.2": Experiment(
        "Figure 5.2: the forest's settings",
        _hyperparameters,
        "The results group by sample size, and within a group by the number of distributions.",
        _WHICH_GRAPHS,
    ),
    "figure-5.3": Experiment(
        "Figure 5.3: training with and without the impure graphs",
        lambda s: _cells(
            SMALL_PRESETS,
            "forest",
            s.settings,
            training_graphs=(BASIC_PRESETS, SMALL_PRESETS),
            distributions=s.sizes,
        ),
        "Impure training graphs help on the impure graphs, and hurt on the two basic ones.",
        "The text does not give the sample size; we use 1,000.",
    ),
    "figure-5.4": Experiment(
        "Figure 5.4: both methods on the two basic graphs",
        lambda s: _contest(BASIC_PRESETS, s, (0, 0.1)),
        "The methods end up alike on linear data. On nonlinear data the forest leads on the two-factor "
        "graph.",
        _UNDEFINED,
    ),
    "figure-5.5": Experiment(
        "Figure 5.5: both methods on the three impure graphs",
        lambda s: _contest(SMALL_PRESETS[2:], s, (0, 0.1)),
        "On large nonlinear samples the forest leads on all three graphs.",
        _UNDEFINED,
    ),
    "figure-5.6": Experiment(
        "Figure 5.6: the large impure model",
        lambda s: _contest(["large-impure"], s, (0.1,), replicates=10),
        "Both methods lie on the same trade-off, and the forest varies less between samples.",
        "The thesis counts 6,547 t-separated splits, but the graph that its text describes has 7,161 of "
        f"14,535, so its graph or its labels differed from ours. {_DEGREES}",
    ),
    "figure-5.7": Experiment(
        "Figure 5.7: the large pure model, linear",
        lambda s: _contest(["large-pure"], s, (0,), replicates=10, training_graphs=BASIC_PRESETS),
        "Wishart becomes almost perfect with large samples, while the forest stays stuck.",
        "The text does not say how the factors are linked; we take the impure model without its impurities.",
    ),
    "table-5.1": Experiment(
        "Table 5.1: how much each of the forest's settings matters",
        _hyperparameters,
        "The sample size matters most, the distributions less, and weights and trees hardly at all.",
        f"{_WHICH_GRAPHS} We correlate over single samples, and leave out undefined rates where the "
        "thesis counts 0.",
    ),
    "table-5.2": Experiment(
        "Table 5.2: the three embeddings",
        lambda s: _cells(SMALL_PRESETS, "forest", s.settings, embedding=("joint", "marginal", "pairs")),
        "The joint embedding is best overall, and the marginal one almost always answers “not t-separated”.",
        "The text gives neither the sample size nor the distributions; we use 1,000 rows and the most "
        "distributions.",
    ),
}


def thesis_cells(key: str, scale: str) -> list[Cell]:
    for what, name, known in (("experiment", key, EXPERIMENTS), ("scale", scale, SCALES)):
        if name not in known:
            raise SettingError(f"There is no {what} {name!r}. Choose from {', '.join(known)}.")
    return EXPERIMENTS[key].cells(SCALES[scale])
