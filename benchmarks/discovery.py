"""How well and how fast models are recovered: python -m benchmarks.discovery"""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score

import tetradlab as tl
from benchmarks.classifier import SIGNIFICANCE_LEVELS, with_interval
from benchmarks.designs import plain_wishart, signed_linear_sample
from benchmarks.timing import row, seconds, within
from tetradlab.methods.discovery.clusters import candidate_partitions, tetrad_distances
from tetradlab.methods.fitting import fit_model
from tetradlab.model.random_models import STRUCTURES, random_model

_SEED, _SAMPLES = 2027, 100


def four_factors(rng: np.random.Generator) -> tl.Model:
    return random_model(rng, rng.integers(3, 6, 4).tolist(), 2, rng.choice(STRUCTURES))


def case(
    title: str, model: str | Callable[[np.random.Generator], tl.Model], signed: bool = False, **settings: Any
) -> None:
    rng = np.random.default_rng(_SEED)
    right, wishart, rand = [], [], []
    for replicate in range(_SAMPLES):
        graph = tl.preset(model) if isinstance(model, str) else model(rng)
        data = (
            signed_linear_sample(graph, 1000, rng)
            if signed
            else tl.simulate(graph, seed=_SEED, replicate=replicate, **settings)
        )
        found, truth, pvalues = (
            tl.find_model(data),
            tl.t_separations(graph).t_separated,
            tl.wishart_test(data).pvalue,
        )
        right.append((tl.t_separations(found.model).t_separated == truth).mean())
        wishart.append([((pvalues > level) == truth).mean() for level in SIGNIFICANCE_LEVELS])
        owner = {name: latent for latent, names in found.clusters.items() for name in names}
        rand.append(
            adjusted_rand_score(
                *zip(*((graph.parents[x][0], owner.get(x, x)) for x in graph.observed), strict=True)
            )
        )
    row(
        title,
        with_interval(np.array(right)),
        f"{100 * np.mean(wishart, axis=0).max():.1f}",
        f"{np.mean(rand):.2f}",
    )


def speed() -> None:
    for name in ("large-pure", "large-impure"):
        model, times = tl.preset(name), []
        for seed in range(20):
            data = tl.simulate(model, b=0, seed=seed)
            r = data.corr().to_numpy()
            jobs = (
                lambda r=r: candidate_partitions(r, 1000, tetrad_distances(r)),
                lambda data=data: plain_wishart(data),
                lambda data=data: tl.discover(data),
                lambda model=model, r=r: fit_model(model, r),
            )
            times.append([seconds(job, 3) for job in jobs])
        clustering, baseline, search, fit = np.mean(times, axis=0)
        within(f"Clustering {name}, against plain NumPy Wishart", clustering, baseline, 4)
        within(f"The whole search on {name}, against one fit of the true model", search, fit, 100)


if __name__ == "__main__":
    row("Truth", "Splits right, %", "Wishart at its best level", "Adjusted Rand index")
    case("Large pure", "large-pure", b=0)
    case("Large impure", "large-impure", b=0)
    case("Random: four factors, two impurities, unequal noise", four_factors, b=0, noise_varies=True)
    case("Large pure, coefficients ±U(0.5, 1.5)", "large-pure", signed=True)
    case("Large impure, coefficients ±U(0.5, 1.5)", "large-impure", signed=True)
    case("Large pure, b = 0.1", "large-pure")
    case("Large impure, b = 0.1", "large-impure")
    speed()
