"""The cells of a sweep: every combination of models, methods and swept values."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tetradlab.errors import SettingError
from tetradlab.experiments.settings import Settings
from tetradlab.methods.catalogue import get_method
from tetradlab.model.graph import Model
from tetradlab.model.splits import count_splits

MAX_CELLS = 20_000


@dataclass(frozen=True)
class Cell:
    name: str  # of the model
    model: Model
    method: str
    settings: Settings

    def columns(self) -> dict[str, Any]:
        """What a row of results says about its cell."""
        settings = self.settings.values() | {
            "training_graphs": " ".join(self.settings.training_graphs),
            "training_noise": self.settings.training_noise or self.settings.noise,
            "replicates": self.settings.replicates_for(self.model),
        }
        splits = {
            "splits_scored": self.settings.splits_for(self.model),
            "splits": count_splits(len(self.model.observed)),
        }
        return {"model": self.name, "method": self.method} | settings | splits


def grid(
    models: Mapping[str, Model],
    methods: Iterable[str],
    settings: Settings,
    axes: Mapping[str, Sequence[Any]],
    max_cells: int = MAX_CELLS,
) -> list[Cell]:
    keys = [get_method(key).key for key in dict.fromkeys(methods)]
    sizes = {"model": len(models), "method": len(keys)}
    sizes |= {f"value of {name}": len(values) for name, values in axes.items()}
    for what, size in sizes.items():
        if not size:
            raise SettingError(f"Choose at least one {what}.")
    if (count := math.prod(sizes.values())) > max_cells:
        product = " × ".join(f"{size:,}" for size in sizes.values())
        raise SettingError(f"The grid has {product} = {count:,} cells; the limit is {max_cells:,}.")
    for model in models.values():
        model.require_tetrads()
    points = (dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values()))
    variants = dict.fromkeys(settings.replace(**point) for point in points)
    return [
        Cell(name, model, key, variant)
        for name, model in models.items()
        for key in keys
        for variant in variants
    ]


def parse_values(name: str, text: str) -> list[Any]:
    """Values separated by commas or spaces, or first:last:count for evenly spaced ones."""
    spec = Settings.describe(name)
    if spec.kind is tuple:
        return [spec.parse(name, part) for part in text.split(",")]
    if ":" not in text:
        return [spec.parse(name, part) for part in text.replace(",", " ").replace(";", " ").split()]
    *ends, count = text.split(":")
    if len(ends) != 2 or spec.kind not in (int, float) or "auto" in text or not count.strip().isdecimal():
        raise SettingError(f"Write a range of {name} as first:last:count, not {text[:60]!r}.")
    if len(count) > 9 or int(count) > MAX_CELLS:
        raise SettingError(f"The range of {name} has {count[:20]} values; the limit is {MAX_CELLS:,} cells.")
    values = np.linspace(spec.parse(name, ends[0]), spec.parse(name, ends[1]), int(count))
    return [round(value) if spec.kind is int else round(value, 12) for value in values.tolist()]
