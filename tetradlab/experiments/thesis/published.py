"""Our results beside the numbers that the thesis's text gives."""

import numpy as np
import pandas as pd

from tetradlab.experiments.rates import Rate
from tetradlab.model.presets import PRESET_TITLES

SOURCE = "Balster (2020), Tetrad Constraints Beyond The Linear Case, Utrecht University"

_TABLE_5_1 = {
    "sensitivity": {"n": 0.242, "distributions": 0.026, "weights": 0.0079, "trees": 0.0023},
    "specificity": {"n": 0.071, "distributions": 0.018, "weights": 0.0091, "trees": 0.0006},
}
_TABLE_5_2_GRAPHS = (
    "one-t-separation",
    "three-t-separations",
    "cross-construct",
    "intra-construct",
    "latent-measure",
)
_TABLE_5_2 = {
    "joint": (95.4, 60.3, 80.2, 89, 87.96),
    "marginal": (66.2, 3, 97.8, 65.8, 66.5),
    "pairs": (89.1, 74.8, 76.6, 59.2, 83),
}
_LARGE_IMPURE = {"forest": (68.25, 2), "wishart": (69.92, 6)}  # best accuracy and its s.d., section 5.4.3


def beside_published(key: str, table: pd.DataFrame) -> pd.DataFrame:
    """Quantity, published and ours, as text, for a finished experiment. Empty if the text gives no number."""
    compare = {"table-5.1": _correlations, "table-5.2": _embeddings, "figure-5.6": _best_accuracies}.get(key)
    return pd.DataFrame(compare(table) if compare else [], columns=["Quantity", "Published", "Ours"])


def _correlations(table: pd.DataFrame) -> list[tuple[str, str, str]]:
    rows = []
    for rate, published in _TABLE_5_1.items():
        cells = table.dropna(subset=rate)
        # Over single samples: the spread within the cells adds to that between them.
        variance = cells[rate].var(ddof=0) + (cells[f"{rate}_sd"] ** 2 * (1 - 1 / cells.replicates)).mean()
        for setting, value in published.items():
            covariance = np.cov(cells[setting], cells[rate], ddof=0)
            ours = covariance[0, 1] / np.sqrt(covariance[0, 0] * variance)
            rows.append((f"Correlation of {rate} with {setting}", f"{value:g}", f"{ours:.3f}"))
    return rows


def _embeddings(table: pd.DataFrame) -> list[tuple[str, str, str]]:
    rows = []
    for embedding, published in _TABLE_5_2.items():
        ours = table[table.embedding == embedding].set_index("model").loc[list(_TABLE_5_2_GRAPHS)]
        kind = embedding.capitalize()
        for (name, row), value in zip(ours.iterrows(), published, strict=True):
            rows.append(
                (
                    f"{kind}: {PRESET_TITLES[str(name)].lower()}",
                    f"{value:g}%",
                    Rate.in_row(row, "accuracy").with_interval(1),
                )
            )
        rows.append((f"{kind}: mean", f"{np.mean(published):.1f}%", f"{ours.accuracy.mean():.1%}"))
    return rows


def _best_accuracies(table: pd.DataFrame) -> list[tuple[str, str, str]]:
    rows = []
    for method, (accuracy, sd) in _LARGE_IMPURE.items():
        best = table[table.method == method].sort_values("accuracy").iloc[-1]
        where = f"level {best.level:g}" if method == "wishart" else f"{best.distributions:,} distributions"
        name = "Wishart" if method == "wishart" else method
        rate = Rate.in_row(best, "accuracy")
        ours = f"{rate.with_interval(1)}, s.d. {rate.sd:.0%}, at n = {best.n:,} and {where}"
        rows.append((f"Best accuracy, {name}", f"{accuracy:g}%, s.d. {sd}%", ours))
    return rows
