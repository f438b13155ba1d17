from .data.reading.files import read_data
from .data.reading.matrix import from_matrix
from .data.samples import reading_of
from .data.selection import halves
from .errors import TetradLabError
from .experiments.comparison import compare
from .experiments.settings import Settings
from .experiments.sweep.run import sweep
from .methods.confirmatory.classical import bollen_ting, compare_nested
from .methods.confirmatory.confirm import confirm
from .methods.discovery.discover import discover, find_model
from .methods.forest.classifier import train_forest
from .methods.forest.embedding import KernelMeanEmbedding
from .methods.general.classifier import general_classifier
from .methods.scoring import score_splits
from .methods.tests.wishart import wishart_test
from .model.algebra import tetrad_formula
from .model.explanation import explain
from .model.formats.dagitty import to_dagitty
from .model.formats.dot import to_dot
from .model.formats.lavaan import to_lavaan
from .model.formats.text import parse_model
from .model.graph import Model
from .model.presets import preset
from .model.separation import t_separations
from .model.treks import treks
from .plots.diagram import to_svg
from .sharing.model_files import read_model
from .simulation.population import large_sample_tetrad
from .simulation.simulator import simulate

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
