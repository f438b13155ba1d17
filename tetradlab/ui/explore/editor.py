"""The Explore page's diagram: edit the model, pick a split, and see what each edit changed."""

from collections.abc import Callable

import streamlit as st

from tetradlab.model.changes import compare_t_separations
from tetradlab.plots.marks import Marks
from tetradlab.ui.components.canvas import drawing_hint, editor
from tetradlab.ui.components.text import plain
from tetradlab.ui.runtime import jobs, live
from tetradlab.ui.state.diagram import Diagram
from tetradlab.ui.state.explore import ExploreState
from tetradlab.ui.state.visit import Visit


def edit(visit: Visit, change: Callable[[Diagram], Diagram]) -> ExploreState:
    return visit.explore.edit(change(visit.explore.diagram))


def model_editor(state: ExploreState, marks: Marks | None) -> None:
    model, before = state.diagram.model, state.before_edit
    hint = drawing_hint(model) or "Click four observed variables to see why a tetrad vanishes."
    editor("editor", state.diagram, marks, edit, hint=hint)
    if len(model.observed) < 4:
        return
    truth = live.truth_of(model, state.settings)
    text = f"**{truth.total_separated:,} of {truth.total:,}** splits are t-separated."
    if before is not None:
        changes = jobs.SCHEDULER.shared(
            ("changes", before, model), lambda: compare_t_separations(before, model)
        )
        text += f" {plain(changes)}"
    st.markdown(text)
