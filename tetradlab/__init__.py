"""Tetrad tests and t-separation. See docs/python.md for a tour."""

from tetradlab.data.simulation import simulate
from tetradlab.errors import TetradLabError
from tetradlab.experiments.settings import Settings
from tetradlab.methods.catalogue.forest import train_forest
from tetradlab.methods.catalogue.wishart import wishart_test
from tetradlab.methods.embedding import KernelMeanEmbedding
from tetradlab.model.graph import Model
from tetradlab.model.presets import preset
from tetradlab.model.separation import t_separations
from tetradlab.model.text import parse_model

__all__ = [
    "KernelMeanEmbedding",
    "Model",
    "Settings",
    "TetradLabError",
    "parse_model",
    "preset",
    "simulate",
    "t_separations",
    "train_forest",
    "wishart_test",
]
