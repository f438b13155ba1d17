"""The forest's settings (Balster 2020, sections 4.4 and 4.5)."""

import hashlib
from dataclasses import dataclass
from typing import Any

from tetradlab.model.graph import Model
from tetradlab.model.lookup import as_model, is_model_text
from tetradlab.model.presets import PRESET_TITLES, SMALL_PRESETS, preset_name
from tetradlab.options import Options, OwnValues, option
from tetradlab.simulation.process import MAX_SEED

OWN_MODEL = "own"

# A graph's place in this order is its random stream, so new names go at the end.
TRAINING_GRAPHS = {name: PRESET_TITLES[name] for name in SMALL_PRESETS}
TRAINING_GRAPHS |= {OWN_MODEL: "The model under test"} | PRESET_TITLES


def _as_graph(value: Any) -> str | Model | None:
    """A preset trains alike by its name and as a model."""
    if isinstance(value, str) and is_model_text(value):
        value = as_model(value)
    if not isinstance(value, Model):
        return None
    value.require_tetrads()
    return preset_name(value) or value


def _graph_name(model: Model) -> str:
    return "graph-" + hashlib.sha256(repr(model).encode()).hexdigest()[:6]


@dataclass(frozen=True, kw_only=True)
class ForestSettings(Options):
    embedding: str = option(
        "joint",
        str,
        "Embedding",
        "Embed the four variables together, as two pairs, or one by one.",
        choices={"joint": "Joint", "pairs": "Pairs", "marginal": "Marginal"},
    )
    training_graphs: tuple[str | Model, ...] = option(
        SMALL_PRESETS,
        tuple,
        "Training graphs",
        "The graphs whose samples the forest learns from.",
        choices=TRAINING_GRAPHS,
        own=OwnValues("models or model text", _as_graph, _graph_name),
    )
    distributions: int = option(
        150, int, "Distributions per graph", "Training samples drawn from each graph.", low=5, high=2000
    )
    weights: int = option(150, int, "Weights", "Random features in each embedding.", low=3, high=2000)
    trees: int = option(40, int, "Trees", "Trees in the random forest.", low=1, high=2000)
    training_noise: float | None = option(
        None,
        float,
        "Training noise level",
        "Train at one noise level and test at another.",
        low=0.05,
        high=10,
        unset="As in the test data",
    )
    training_seed: int = option(
        0, int, "Training seed", "Seeds the training samples, the weights and the trees.", high=MAX_SEED
    )
