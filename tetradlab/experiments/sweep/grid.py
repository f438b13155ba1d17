"""The cells of a sweep: every combination of models, methods and swept values."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from tetradlab.errors import SettingError
from tetradlab.experiments.cell import Cell
from tetradlab.experiments.settings import Settings
from tetradlab.methods.catalogue import MethodsLike, as_methods
from tetradlab.model.graph import Model
from tetradlab.model.splits import count_splits

MAX_CELLS = 20_000


def cell_columns(cell: Cell) -> dict[str, Any]:
    """What a row of results says about its cell."""
    model, settings = cell.model, cell.settings
    values = settings.values()
    values |= {name: Settings.describe(name).format(values[name]) for name in ("curve", "training_graphs")}
    values["training_noise"] = settings.forest.training_noise or settings.process.noise
    values["replicates"] = settings.replicates_for(model)
    splits = {"splits_scored": settings.splits_for(model), "splits": count_splits(len(model.observed))}
    return {"model": cell.name, "method": cell.method.key} | values | splits


def grid(
    models: Mapping[str, Model],
    methods: MethodsLike | None,
    settings: Settings,
    axes: Mapping[str, Sequence[Any]],
    *,
    max_cells: int = MAX_CELLS,
    own_model: Model | None = None,
) -> list[Cell]:
    chosen = as_methods(methods)
    sizes = {"model": len(models), "method": len(chosen)}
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
        Cell(model, method, variant, name, own_model)
        for name, model in models.items()
        for method in chosen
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
