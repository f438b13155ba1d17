"""The general classifier against the tests, on the same samples: python -m benchmarks.classifier

Each test gets the level that is best for it on these samples. Intervals are 95%, across samples.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

import tetradlab as tl
from benchmarks.timing import row
from tetradlab.arrays import Floats
from tetradlab.experiments.calibration import reliability
from tetradlab.experiments.rates import t_quantile
from tetradlab.methods.catalogue import METHODS
from tetradlab.methods.general.cases import UNSEEN_CURVE
from tetradlab.model.presets import PRESET_TITLES, SMALL_PRESETS
from tetradlab.model.random_models import STRUCTURES, random_model

SIGNIFICANCE_LEVELS = (1e-6, 1e-4, 0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5)
TESTS = [key for key, method in METHODS.items() if method.kind == "test"]
_SEED = 2027


def with_interval(values: Floats) -> str:
    margin = t_quantile(len(values)) * values.std(ddof=1) / len(values) ** 0.5
    return f"{100 * values.mean():.1f} ± {100 * margin:.1f}"


def random_impure(rng: np.random.Generator) -> tl.Model:
    return random_model(
        rng, rng.integers(3, 7, rng.integers(3, 7)).tolist(), int(rng.integers(2, 6)), rng.choice(STRUCTURES)
    )


def case(
    title: str, model: str | Callable[[np.random.Generator], tl.Model], samples: int = 100, **settings: Any
) -> None:
    rng = np.random.default_rng(_SEED)
    right: dict[str, list[list[float]]] = {key: [] for key in ("general", *TESTS)}
    areas = []
    for replicate in range(samples):
        graph = tl.preset(model) if isinstance(model, str) else model(rng)
        truth = tl.t_separations(graph).t_separated.to_numpy()
        scores = (
            tl.score_splits(tl.simulate(graph, seed=_SEED, replicate=replicate, **settings), right)
            .iloc[:, 4:]
            .to_numpy()
            .T
        )
        for (key, found), score in zip(right.items(), scores, strict=True):
            found.append(
                [
                    ((score > threshold) == truth).mean()
                    for threshold in ([0.5] if key == "general" else SIGNIFICANCE_LEVELS)
                ]
            )
        if 0 < truth.mean() < 1:
            areas.append([roc_auc_score(truth, score) for score in scores[:2]])
    best = {key: max(np.array(found).T, key=np.mean) for key, found in right.items()}
    rivals = max(best[key].mean() for key in TESTS[1:])
    area = "{:.2f} / {:.2f}".format(*np.mean(areas, axis=0)) if areas else "undefined"
    row(
        title,
        *(with_interval(v) for v in (best["general"], best["wishart"], best["general"] - best["wishart"])),
        f"{100 * rivals:.1f}",
        area,
    )


if __name__ == "__main__":
    row("Case", "General", "Wishart", "Lead", "Best other test", "AUC, general / Wishart")
    for n in (1000, 500, 100):
        case(f"Large impure, b = 0.1, n = {n:,}", "large-impure", n=n)
    for n in (1000, 500, 100):
        case(f"Large pure, linear, n = {n:,}", "large-pure", b=0, n=n)
    case("Large impure, linear", "large-impure", b=0)
    case("Random impure graphs, b = 0.1, unequal noise", random_impure, noise_varies=True)
    case(
        "Random impure graphs, waves at b = 0.5 (not trained on)",
        random_impure,
        noise_varies=True,
        b=0.5,
        curve=UNSEEN_CURVE,
    )
    case(
        "Random impure graphs, waves at b = 1 (not trained on)",
        random_impure,
        noise_varies=True,
        b=1,
        curve=UNSEEN_CURVE,
    )
    case("Random graphs of 48 variables, b = 0.1", lambda rng: random_model(rng, [4] * 12, 8), 20)
    for name in SMALL_PRESETS:
        case(f"{PRESET_TITLES[name]}, b = 0.1", name, 400)
    print(f"Expected calibration error on 3,000 held-out graphs: {reliability(3000).error:.4f}")
