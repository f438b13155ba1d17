"""What a visitor has on the Your data page. Their own data stays in this session's memory alone."""

import contextlib
import dataclasses
import uuid
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from tetradlab.data.examples import EXAMPLES
from tetradlab.data.samples import Data
from tetradlab.data.selection import column_names, halves, match_columns
from tetradlab.errors import TetradLabError
from tetradlab.methods.discovery.findings import Findings
from tetradlab.model.graph import Model
from tetradlab.model.layout import placed
from tetradlab.model.splits import NamedSplit, valid_split
from tetradlab.sharing.links import pack_model, unpack_model
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.sessions import SessionData
from tetradlab.ui.runtime.streamlit_internals import session_id
from tetradlab.ui.state import workspace
from tetradlab.ui.state.tab_memory import tab_memory

OWN = "own"  # in place of an example's name


@dataclass(frozen=True, eq=False)
class SearchResult:
    """A search's result. It stays with the model through edits, since those do not make a test valid."""

    findings: Findings
    on_half: bool
    model_before: Model


@dataclass(frozen=True, eq=False)
class Analysis:
    held: SessionData  # with the data
    name: str  # a key of EXAMPLES, or what to call the visitor's own data
    model: Model
    is_example: bool = False
    split: NamedSplit | None = None
    found: SearchResult | None = None
    token: str = field(default_factory=lambda: uuid.uuid4().hex)  # stands for the data in keys

    @staticmethod
    def of(data: Data, name: str, model: Model, **more: Any) -> "Analysis":
        return Analysis(jobs.SESSIONS.hold(session_id(), data), name, model, **more)

    @property
    def data(self) -> Data:
        return self.held.content

    @property
    def has_data(self) -> bool:
        return bool(column_names(self.data))

    @property
    def test_is_valid(self) -> bool:
        return self.found is None or self.found.on_half

    def test_data(self) -> Data:
        return halves(self.data)[1] if self.found and self.found.on_half else self.data


def analysis() -> Analysis:
    if "analysis" not in st.session_state:
        name = st.query_params.get("example", "")
        if name == OWN:
            st.session_state.analysis = _without_data()
        else:
            open_example(name if name in EXAMPLES else next(iter(EXAMPLES)))
        if name in EXAMPLES and "tested" in st.query_params:
            try:
                set_model(unpack_model(st.query_params["tested"]))
            except TetradLabError as error:
                workspace.report(f"The link's model could not be opened. {error}")
    return st.session_state.analysis


def own_analysis() -> Analysis | None:
    """The one of the visitor's own data, which is kept while they look at an example."""
    return st.session_state.get("own_analysis") if analysis().is_example else analysis()


def keep_own_model() -> None:
    """Its names are the data's, so they stay out of the link. A found model would lose its mark."""
    own = own_analysis()
    model = Model() if own is None else own.found.model_before if own.found else own.model
    tab_memory("own model", pack_model(model) if model.nodes else "", _recall_own_model)


def _recall_own_model(packed: str) -> None:
    with contextlib.suppress(TetradLabError):
        own = dataclasses.replace(own_analysis() or _without_data(), model=unpack_model(packed))
        st.session_state["own_analysis" if analysis().is_example else "analysis"] = own


def _without_data() -> Analysis:
    return Analysis.of(pd.DataFrame(), "Your own data", Model())


def example_link() -> dict[str, str | None]:
    """Only an example, and a model for it that was not found in it, go into the link."""
    now = analysis()
    edited = now.is_example and not now.found and now.model != EXAMPLES[now.name].model
    return {
        "example": now.name if now.is_example else OWN,
        "tested": pack_model(now.model) if edited else None,
    }


def change(**changes: Any) -> None:
    st.session_state.analysis = dataclasses.replace(analysis(), **changes)


def set_model(model: Model, split: tuple[str, ...] | None = None) -> Model:
    model = placed(model)
    found = analysis().found if model.all_edges else None
    change(
        model=model,
        split=valid_split(analysis().split if split is None else split, model.observed),
        found=found,
    )
    return model


def open_example(name: str) -> None:
    now = st.session_state.get("analysis")
    if now and not now.is_example:
        st.session_state.own_analysis = now
    st.session_state.analysis = Analysis.of(
        EXAMPLES[name].data, name, placed(EXAMPLES[name].model), is_example=True
    )


def open_own(data: Data, name: str) -> None:
    """The visitor's own model stays. An example's stays only if the new data has its variables."""
    now = analysis()
    if now.is_example and now.model == EXAMPLES[now.name].model:
        try:
            match_columns(data, now.model.observed)
        except TetradLabError:
            now = own_analysis() or _without_data()
    # The new file may well hold the same rows, so a found model stays marked as found.
    found = dataclasses.replace(now.found, on_half=False) if now.found else None
    st.session_state.analysis = Analysis.of(data, name, now.model, found=found)
    st.session_state.pop("own_analysis", None)


def offered_columns() -> list[str]:
    return column_names(analysis().data)
