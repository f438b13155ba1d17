"""Lesson 3: choke points and t-separation."""

import numpy as np
import streamlit as st

from tetradlab.data.population import implied_correlations, partial_correlation
from tetradlab.experiments.setup import Setup
from tetradlab.model.graph import Link, Model
from tetradlab.model.layout import placed
from tetradlab.model.presets import preset
from tetradlab.model.splits import valid_split
from tetradlab.plots.marks import Mark, Marks
from tetradlab.plots.tetrads import interval_figure
from tetradlab.ui.lessons.stage import SPLIT, Stage, Step, linear_setup
from tetradlab.ui.text import signed
from tetradlab.ui.why import formula_line, why

MODEL = placed(preset("one-t-separation"))
EXTRA_ARROWS = {"None": None} | {
    str(link): link for link in (Link("X1", "X2"), Link("L1", "X3"), Link("X2", "X3"), Link("X4", "X1"))
}
_COEFFICIENTS = dict.fromkeys(MODEL.links, 0.7)


def _explain(stage: Stage, model: Model, split: tuple[str, str, str, str], **clicks: object) -> Setup:
    reason = why(model, split)
    stage.show(model, reason.marks(), None, **clicks)
    stage.say(str(reason.explanation))
    with stage.sentence:
        formula_line(reason)
    return linear_setup(model, split)


def pick_a_split(stage: Stage) -> Setup:
    def picked(model: Model, names: tuple[str, ...]) -> None:
        st.session_state["lesson split"] = names

    split = valid_split(st.session_state.get("lesson split"), MODEL.observed) or SPLIT
    return _explain(
        stage,
        MODEL,
        split,
        pick=4,
        picked=split,
        on_change=picked,
        hint="Click four squares: one pair, then the other.",
    )


def one_more_arrow(stage: Stage) -> Setup:
    extra = EXTRA_ARROWS[stage.choose("Extra arrow", list(EXTRA_ARROWS))]
    return _explain(stage, MODEL.with_links([*MODEL.links, *filter(None, [extra])]), SPLIT)


def d_separation(stage: Stage) -> Setup:
    given = st.pills("Hold fixed", ["X2", "X4", "L1", "L2"], selection_mode="multi", **stage.kept("given"))
    r = implied_correlations(MODEL, _COEFFICIENTS)
    plain, partial = (
        partial_correlation(r, [MODEL.nodes.index(name) for name in ("X1", "X3", *held)])
        for held in ([], given)
    )
    values = np.array([plain, partial])
    marks = Marks(
        {"X1": Mark("first"), "X3": Mark("second")} | dict.fromkeys(given, Mark("warn", "held fixed"))
    )
    stage.show(
        MODEL,
        marks,
        interval_figure(["Plain", "Partial"], values, values, values, "Correlation of X1 and X3"),
    )
    stage.say(
        f"Holding {' and '.join(given) or 'nothing'} fixed, X1 and X3 correlate **{signed(partial, 3)}**."
    )
    return linear_setup(MODEL)


STEPS: list[Step] = [pick_a_split, one_more_arrow, d_separation]
