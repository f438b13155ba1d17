"""The Your data page's other views: one split, finding a model, and the classical tests."""

import re

import numpy as np
import pandas as pd
import streamlit as st

from tetradlab.arrays import Floats
from tetradlab.data.samples import Data
from tetradlab.data.selection import halves, select
from tetradlab.errors import DataError
from tetradlab.methods.catalogue import METHODS
from tetradlab.methods.confirmatory.classical import bollen_ting, compare_nested
from tetradlab.methods.training import Training
from tetradlab.model.formats.text import MAX_TEXT_LENGTH, parse_model
from tetradlab.model.graph import MAX_OBSERVED
from tetradlab.model.splits import in_table_order
from tetradlab.ui.components.progress import when_done
from tetradlab.ui.components.search import (
    search_of,
    search_progress,
    show_findings,
    start_search,
    stop_search,
)
from tetradlab.ui.components.text import messages, plain, signed
from tetradlab.ui.components.why import Why, correlation_block, graph_reason, invite_to_pick, verdict_table
from tetradlab.ui.runtime import jobs
from tetradlab.ui.runtime.scheduler import Job
from tetradlab.ui.runtime.shared_work import shared_scorer
from tetradlab.ui.state import analysis as data_state
from tetradlab.ui.state.analysis import Analysis, SearchResult

_SLOT = "data search"
_INVALID = "Tests are not shown for a model that was found in these same rows."


def split_view(now: Analysis, reason: Why | None, level: float) -> None:
    if reason is None:
        invite_to_pick("Misfit")
        return
    split = reason.explanation.split
    st.caption("In your model:")
    graph_reason(reason)
    # Finding a model is a step of its own here, and not a verdict on one split.
    methods = [method for method in METHODS.values() if method.key != "discovery"]
    usable = [method for method in methods if isinstance(now.data, pd.DataFrame) or not method.needs_rows]

    def work(job: Job) -> tuple[Floats, dict[str, Floats]]:
        samples = select(now.test_data(), now.model.observed)
        indices = now.model.indices(split)
        training, ordered = Training.for_data(samples.n), in_table_order(indices)
        scorers = {method.key: shared_scorer(job, method, training, job.progress) for method in usable}
        scores = {key: scorer(samples, ordered) for key, scorer in scorers.items()}
        return samples.correlations[0][np.ix_(indices[:2], indices[2:])], scores

    key = (now.token, now.model.observed, split, now.found and now.found.on_half)
    if found := when_done(
        "The other methods", jobs.wait_briefly(jobs.request_private("data split", key, work, 2))
    ):
        block, scores = found
        correlation_block(split, block, f"Tetrad {signed(np.linalg.det(block), 3)}")
        verdict_table(scores, level, "In your data")
        st.caption("These p-values are for this split alone. A classifier's probability is not a p-value.")
        if left := [method.label for method in methods if method not in usable]:
            st.caption(f"Not offered, because they need rows and this is a matrix: {', '.join(left)}.")


def find_view(now: Analysis) -> None:
    job = search_of(_SLOT, now.token)
    if job and not job.done:
        search_progress(_SLOT, job)
        return
    if now.found:
        show_findings(now.found.findings)
        st.button(
            "Back to my own model",
            on_click=lambda: data_state.change(
                model=now.found and now.found.model_before, found=None, split=None
            ),
        )
    has_model = len(now.model.observed) >= 4
    columns = list(now.model.observed) if has_model else data_state.offered_columns()
    st.markdown(f"Search the {len(columns):,} columns {'in the model' if has_model else 'of the file'}.")

    def start(on_half: bool) -> None:
        def rows() -> Data:
            if len(columns) > MAX_OBSERVED:
                raise DataError(f"Choose at most {MAX_OBSERVED} columns for the model first.")
            return select(halves(now.data)[0] if on_half else now.data, columns)

        before = now.found.model_before if now.found else now.model
        start_search(
            _SLOT, now.token, rows, len(columns), lambda findings: SearchResult(findings, on_half, before)
        )

    with st.container(horizontal=True):
        st.button("Find a model", type="primary", icon=":material/search:", on_click=start, args=(False,))
        can_halve = isinstance(now.data, pd.DataFrame)
        help = "A test is valid only on rows that the search has not seen."
        if not can_halve:
            help += " A matrix has no rows to split."
        st.button(
            "Find in one half, test on the other",
            on_click=start,
            args=(True,),
            disabled=not can_halve,
            help=help,
        )


def adopt_finished_search() -> None:
    """Before the page is drawn: a finished search's model goes into the editor."""
    job = search_of(_SLOT, data_state.analysis().token)
    if job and job.done:
        stop_search(_SLOT)
        found = job.result()
        data_state.set_model(found.findings.model, ())
        data_state.change(found=found)


def classical_view(now: Analysis, robust: bool) -> None:
    if not now.test_is_valid:
        st.info(_INVALID)
        return
    help = "One split a line. The result depends on which non-redundant set you give."
    example = "{}, {} | {}, {}".format(*(*now.model.observed, *"abcd")[:4])
    text = st.text_area(
        "Bollen and Ting's test of chosen tetrads",
        placeholder=example,
        help=help,
        key="chosen tetrads",
        max_chars=20_000,
        persist_state="session",
    )
    if text.strip():
        with messages():
            splits = [
                [name.strip() for name in re.split(r"[,|]" if "," in line else r"[\s|]+", line.strip())]
                for line in text.splitlines()
                if line.strip()
            ]
            st.markdown(f"**{plain(bollen_ting(now.test_data(), splits))}**")
    help = "One of the two models must imply all the tetrads of the other."
    rival = st.text_area(
        "Compare with a nested model",
        placeholder="F =~ a + b + c + d",
        help=help,
        key="rival",
        max_chars=MAX_TEXT_LENGTH,
        persist_state="session",
    )
    if rival.strip():
        with messages():
            other = parse_model(rival)
            key = (now.token, now.model, other, robust, bool(now.found))
            job = jobs.request_private(
                "nested", key, lambda job: compare_nested(now.model, other, now.test_data(), robust=robust), 2
            )
            if test := when_done("Comparing", jobs.wait_briefly(job)):
                stricter = "the diagram's model" if test.stricter == now.model else "the typed model"
                st.markdown(f"**{plain(test)}**, for the extra tetrads of {stricter}.")
