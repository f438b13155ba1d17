"""The path diagram on a page: to look at, to click, or to draw on."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import streamlit as st

from tetradlab.errors import TetradLabError
from tetradlab.model.formats.document import from_document, to_document
from tetradlab.model.graph import MAX_LATENTS, MAX_NAME_LENGTH, MAX_OBSERVED, Model
from tetradlab.model.layout import placed, tidied
from tetradlab.paths import read_asset
from tetradlab.plots.marks import Marks
from tetradlab.ui.state import workspace

FULL_HEIGHT = "max(25rem, 100vh - 16rem)"
_SCRIPTS = ("drawing", "edits", "state", "toolbars", "gestures", "canvas")


def canvas(
    key: str,
    model: Model,
    marks: Marks | None = None,
    *,
    mode: Literal["view", "arrow", "edit"] = "view",
    pick: Literal[0, 1, 4] = 0,
    picked: Sequence[str] = (),
    on_change: Callable[[Model, tuple[str, ...]], object] | None = None,
    hint: str = "",
    columns: Sequence[str] | None = None,
    height: str = FULL_HEIGHT,
) -> None:
    """`pick` is 4 to pick a split, or 1 to pick any node. `columns` name new observed nodes."""

    def message() -> dict[str, Any]:
        return st.session_state.get(key, {}).get("message") or {}

    def changed() -> None:
        if not on_change or not message():
            return
        try:
            drawn = from_document(message().get("doc"))
            on_change(tidied(drawn) if message().get("tidy") else drawn, tuple(message().get("picked", ())))
        except TetradLabError as error:
            workspace.report(error)

    data: dict[str, Any] = {
        "key": key,
        "doc": to_document(placed(model)),
        "marks": _marks_document(marks or Marks()),
        "seen": {name: message().get(name) for name in ("client", "number")},
        "picked": list(picked),
        "limits": {"observed": MAX_OBSERVED, "latent": MAX_LATENTS, "name": MAX_NAME_LENGTH},
        "columns": None if columns is None else list(columns),
    }
    data |= {"mode": mode, "pick": pick, "pickLatents": pick == 1, "hint": hint, "height": height}
    component = st.components.v2.component(
        "tetradlab_canvas",
        css=read_asset("canvas/diagram.css") + read_asset("canvas/canvas.css"),
        js="\n".join(read_asset(f"canvas/{name}.js") for name in _SCRIPTS),
    )
    component(key=key, data=data, on_message_change=changed)


def _marks_document(marks: Marks) -> dict[str, Any]:
    return {
        "nodes": [{"name": name} | mark._asdict() for name, mark in marks.nodes.items()],
        "edges": [
            {"from": u, "to": v, "kind": "correlated" if bidirected else "arrow"} | mark._asdict()
            for (u, v, bidirected), mark in marks.edges.items()
        ],
        "rest": marks.rest,
    }


def drawing_hint(model: Model) -> str:
    """What a half-drawn model needs next."""
    joined = {name for edge in model.all_edges for name in edge[:2]}
    if not model.nodes:
        return "Start with “+ Factor”, or add nodes one by one."
    if len(model.observed) < 4:
        return f"A tetrad needs four observed variables: add {4 - len(model.observed)} more."
    if loose := [name for name in model.nodes if name not in joined]:
        return f"Nothing links {loose[0]} yet. Choose “Arrow” and drag between two nodes."
    return ""
