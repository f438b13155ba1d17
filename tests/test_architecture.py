import ast
import subprocess
import sys

import pytest

from tetradlab.paths import APP_ROOT

LAYERS = [
    "commands",
    "ui",
    "plots",
    "teaching",
    "sharing",
    "experiments",
    "methods",
    "data",
    "simulation",
    "model",
]
PACKAGE = APP_ROOT / "tetradlab"


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def depth(name):
    return LAYERS.index(name) if name in LAYERS else len(LAYERS)  # the small shared modules are at the bottom


@pytest.mark.parametrize(
    "layer", sorted({path.stem for path in PACKAGE.iterdir() if not path.name.startswith("_")})
)
def test_imports_run_one_way(layer):
    for path in [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]:
        for name in imports(path):
            root, _, rest = name.partition(".")
            assert root != "tetradlab" or depth(rest.partition(".")[0]) >= depth(layer), (
                f"{path.name} imports {name}"
            )
            assert root != "streamlit" or layer in ("ui", "commands"), f"{path.name} imports {name}"


def test_importing_the_core_stays_light():
    heavy = {"streamlit", "sklearn", "scipy", "networkx", "plotly"}
    code = f"import sys; from tetradlab import *; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=APP_ROOT) == "\n"
