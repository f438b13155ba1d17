from .data.population import large_sample_tetrad
from .data.reading.files import read_data
from .data.reading.matrix import from_matrix
from .data.samples import reading_of
from .data.selection import halves
from .data.simulation import simulate
from .errors import TetradLabError
from .experiments.comparison import compare
from .experiments.model_files import read_model
from .experiments.run import sweep
from .experiments.settings import Settings
from .methods.catalogue.forest import train_forest
from .methods.catalogue.general import general_classifier
from .methods.catalogue.wishart import wishart_test
from .methods.confirmatory.classical import bollen_ting, compare_nested
from .methods.confirmatory.confirm import confirm
from .methods.discovery.discover import discover, find_model
from .methods.embedding import KernelMeanEmbedding
from .methods.scoring import score_splits
from .model.algebra import tetrad_formula
from .model.dagitty import to_dagitty
from .model.dot import to_dot
from .model.explanation import explain
from .model.graph import Model
from .model.lavaan import to_lavaan
from .model.presets import preset
from .model.separation import t_separations
from .model.text import parse_model
from .model.treks import treks
from .plots.diagram import to_svg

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
