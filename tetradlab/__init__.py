"""Tetrad tests and t-separation. See docs/python.md for a tour."""

from tetradlab.data.population import large_sample_tetrad
from tetradlab.data.reading.files import read_data
from tetradlab.data.reading.matrix import from_matrix
from tetradlab.data.samples import reading_of
from tetradlab.data.selection import halves
from tetradlab.data.simulation import simulate
from tetradlab.errors import TetradLabError
from tetradlab.experiments.comparison import compare
from tetradlab.experiments.model_files import read_model
from tetradlab.experiments.run import sweep
from tetradlab.experiments.settings import Settings
from tetradlab.methods.catalogue.forest import train_forest
from tetradlab.methods.catalogue.general import general_classifier
from tetradlab.methods.catalogue.wishart import wishart_test
from tetradlab.methods.confirmatory.classical import bollen_ting, compare_nested
from tetradlab.methods.confirmatory.confirm import confirm
from tetradlab.methods.discovery.discover import discover, find_model
from tetradlab.methods.embedding import KernelMeanEmbedding
from tetradlab.methods.scoring import score_splits
from tetradlab.model.algebra import tetrad_formula
from tetradlab.model.dagitty import to_dagitty
from tetradlab.model.dot import to_dot
from tetradlab.model.explanation import explain
from tetradlab.model.graph import Model
from tetradlab.model.lavaan import to_lavaan
from tetradlab.model.presets import preset
from tetradlab.model.separation import t_separations
from tetradlab.model.text import parse_model
from tetradlab.model.treks import treks
from tetradlab.plots.diagram import to_svg

__all__ = [
    "KernelMeanEmbedding",
    "Model",
    "Settings",
    "TetradLabError",
    "bollen_ting",
    "compare",
    "compare_nested",
    "confirm",
    "discover",
    "explain",
    "find_model",
    "from_matrix",
    "general_classifier",
    "halves",
    "large_sample_tetrad",
    "parse_model",
    "preset",
    "read_data",
    "read_model",
    "reading_of",
    "score_splits",
    "simulate",
    "sweep",
    "t_separations",
    "tetrad_formula",
    "to_dagitty",
    "to_dot",
    "to_lavaan",
    "to_svg",
    "train_forest",
    "treks",
    "wishart_test",
]
