"""The Your data page's diagram."""

from collections.abc import Callable

from tetradlab.methods.confirmatory.confirmation import Confirmation
from tetradlab.plots.marks import coefficient_marks, confirmation_marks
from tetradlab.ui.components.canvas import drawing_hint, editor
from tetradlab.ui.components.why import Why
from tetradlab.ui.state.data import DataState
from tetradlab.ui.state.diagram import Diagram
from tetradlab.ui.state.visit import Visit


def edit(visit: Visit, change: Callable[[Diagram], Diagram]) -> DataState:
    return visit.data.edit(change(visit.data.diagram))


def rewrite(visit: Visit, change: Callable[[Diagram], Diagram]) -> DataState:
    return visit.data.rewrite(change(visit.data.diagram))


def data_editor(state: DataState, result: Confirmation | None, reason: Why | None, level: float) -> None:
    marks, hint = None, ""
    if reason:
        marks = reason.marks()
    elif result and result.status == "tested" and state.found_in == "all":
        marks, hint = coefficient_marks(result.coefficients), "Standardised coefficients."
    elif result and result.status == "tested":
        marks, hint = (
            confirmation_marks(result, level),
            "Standardised coefficients. Thick orange lines mark misfit.",
        )
    editor(
        f"editor of {state.source}",  # each source has its own Undo
        state.diagram,
        marks,
        edit,
        columns=state.dataset.columns if state.dataset else [],
        hint=drawing_hint(state.diagram.model) or hint,
        height="max(25rem, 100vh - 12rem)",
    )
