import ast
import subprocess
import sys

import pytest

from tetradlab.paths import APP_ROOT

PACKAGE = APP_ROOT / "tetradlab"
PAGES = ("explore", "learn", "classifier", "experiments", "data")
# From the top down. The small shared modules, such as errors.py, lie below them all.
LAYERS = ["commands", *(f"ui.{page}" for page in PAGES), "ui.components", "ui.state", "ui.runtime", "plots"]
LAYERS += ["teaching", "sharing", "experiments", "methods", "data", "simulation", "model"]
DRAWS_ITSELF = {"plot", "to_svg", "_repr_svg_", "__call__"}  # the last is that of `SweepTable.plot`
INTERNALS = PACKAGE / "ui" / "runtime" / "streamlit_internals.py"
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.name != "__main__.py"
}


def imports(node, inside=None):
    """Each imported name, with the function that the import stands in."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, inside) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((f"{node.module}.{alias.name}", inside) for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports(child, node.name if isinstance(node, ast.FunctionDef) else inside)


def imports_of(path):
    return imports(ast.parse(path.read_text(encoding="utf-8")))


def depth(module):
    return next((k for k, layer in enumerate(LAYERS) if module.startswith(f"{layer}.")), len(LAYERS))


def python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True, cwd=APP_ROOT)


def test_every_folder_is_a_layer():
    assert {module for module in MODULES if "." in module and depth(module) == len(LAYERS)} == {"ui.__init__"}


def test_imports_run_down_except_where_a_result_draws_itself():
    upward = [
        (module, name)
        for module, path in MODULES.items()
        for name, inside in imports_of(path)
        if name.startswith("tetradlab.")
        and depth(name.removeprefix("tetradlab.")) < depth(module)
        and not (name.startswith("tetradlab.plots.") and inside in DRAWS_ITSELF)
    ]
    assert upward == []


@pytest.mark.parametrize("page", PAGES)
def test_pages_do_not_import_each_other(page):
    others = tuple(f"tetradlab.ui.{other}." for other in PAGES if other != page)
    for path in [APP_ROOT / "pages" / f"{page}.py", *(PACKAGE / "ui" / page).rglob("*.py")]:
        assert [name for name, _ in imports_of(path) if name.startswith(others)] == [], path


def test_only_the_ui_imports_streamlit_and_only_one_module_its_internals():
    for path in [APP_ROOT / "app.py", *(APP_ROOT / "pages").glob("*.py"), *MODULES.values()]:
        used = {name for name, _ in imports_of(path) if name.startswith(("streamlit", "starlette"))}
        if path.is_relative_to(PACKAGE) and not path.is_relative_to(PACKAGE / "ui"):
            assert not used, path
        elif path != INTERNALS:
            assert used <= {"streamlit"}, path


def test_importing_the_core_stays_light():
    heavy = {"streamlit", "sklearn", "scipy", "networkx", "plotly"}
    assert python(f"import sys; from tetradlab import *; print(*{heavy} & set(sys.modules))") == "\n"


def test_importing_starts_no_thread_and_changes_nothing_process_wide():
    code = f"""
import importlib, os, sys, threading, warnings
import joblib, numpy, pandas, plotly.graph_objects, streamlit.web.cli, threadpoolctl
from starlette.formparsers import MultiPartParser

def state():
    limits = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    spooling = MultiPartParser.spool_max_size
    return threading.active_count(), limits, spooling, dict(os.environ), warnings.filters[:]

threadpoolctl.threadpool_limits(2)
before, libraries = state(), []
sys.addaudithook(lambda event, what: libraries.append(what) if event == 'ctypes.dlopen' else None)
for module in {list(MODULES)}:
    importlib.import_module("tetradlab." + module)
importlib.import_module("app")
print(not libraries and state() == before)
"""
    assert python(code) == "True\n"
