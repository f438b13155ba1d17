"""Why a picked split is t-separated or not: in the graph, in algebra and in numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

import streamlit as st

from tetradlab.arrays import Floats
from tetradlab.methods.catalogue import get_method
from tetradlab.model.algebra import TetradFormula, tetrad_formula
from tetradlab.model.explanation import MAX_TREKS, Explanation, explain
from tetradlab.model.graph import Model
from tetradlab.model.labels import short_names
from tetradlab.model.splits import NamedSplit
from tetradlab.model.treks import Trek
from tetradlab.plots.marks import Marks, explanation_marks
from tetradlab.ui.components.text import facts, plain, signed
from tetradlab.ui.components.widgets import button, control
from tetradlab.ui.state.diagram import Diagram
from tetradlab.ui.state.page_state import PageState
from tetradlab.ui.state.visit import Edit, Visit
from tetradlab.wording import counted

_MAX_TERMS = 8
_NAME_LENGTH = 8  # in the formula


@dataclass(frozen=True)
class Why:
    """An explanation as a page shows it."""

    explanation: Explanation
    formula: TetradFormula | None
    number: int  # of the trek that is shown, from 1; 0 for all

    @property
    def trek(self) -> Trek | None:
        return self.explanation.treks[self.number - 1] if self.number else None

    def marks(self) -> Marks:
        return explanation_marks(self.explanation, self.trek).label(
            self.formula.symbols if self.formula else {}
        )


def why(model: Model, split: NamedSplit, trek: int = 0) -> Why:
    explanation = explain(model, *split)
    formula = tetrad_formula(explanation)
    fits = formula is not None and len(formula.terms) <= _MAX_TERMS
    return Why(explanation, formula if fits else None, trek if 0 <= trek <= len(explanation.treks) else 0)


def why_picked(diagram: Diagram) -> Why | None:
    return why(diagram.model, diagram.split, diagram.trek) if diagram.split else None


def graph_reason(reason: Why, edit: Edit) -> None:
    explanation = reason.explanation
    st.markdown(f"**{plain(explanation)}**")
    if others := explanation.choke_points[1:]:
        listed = "; ".join(f"{step.node} on the side of {explanation.side_name(step)}" for step in others[:3])
        more = "; and more" if len(others) > 3 else ""
        st.caption(plain(f"Also a choke point: {listed}{more}."))
    if explanation.treks:
        _trek_stepper(reason, edit)
    formula_line(reason)


def formula_line(reason: Why) -> None:
    if reason.formula is None:
        st.caption("The tetrad has too many terms to write out.")
        return
    terms = []
    for position, term in enumerate(reason.formula.terms):
        product = f"<s>{term.product}</s>" if term.cancels else term.product
        sign = "− " if term.sign < 0 else "+ " if position else ""
        terms.append(f"<span>{sign}{product}</span>")
    a, b, c, d = map(escape, short_names(reason.explanation.split, _NAME_LENGTH).values())
    tetrad = f"<span>r({a},{c}) r({b},{d})</span> <span>− r({a},{d}) r({b},{c})</span>"
    zero = ["<span>= 0</span>"] if reason.explanation.t_separated else []
    st.html(f'<p class="formula">{tetrad} {" ".join(["=", *terms, *zero] if terms else zero)}</p>')


def correlation_block(split: NamedSplit, block: Floats, title: str = "Correlations") -> None:
    names = list(short_names(split).values())
    facts([title, *names[2:]], ([name, *map(signed, row)] for name, row in zip(names, block, strict=False)))


def verdict_table(scores: dict[str, Floats], level: float, title: str) -> None:
    rows = []
    for key, found in scores.items():
        method, score = get_method(key), float(found.flat[0])
        verdict = "t-separated" if score > method.threshold(level) else "not t-separated"
        rows.append(
            [
                method.label,
                f"{method.score_name} {score:.3f}" if score >= 0.001 else f"{method.score_name} < 0.001",
                verdict,
            ]
        )
    facts([title, "Score", "Verdict"], rows)


def _trek_stepper(reason: Why, edit: Edit) -> None:
    explanation, count = reason.explanation, len(reason.explanation.treks)
    listed = (
        counted(count, "trek") if explanation.complete else f"the first {MAX_TREKS} treks of each covariance"
    )
    overview = "The two treks that no node blocks" if explanation.unblocked else f"All of them: {listed}"

    treks = {k: f"{k} of {count}: {trek}" for k, trek in enumerate(explanation.treks, 1)}

    def step(by: int) -> Callable[[Visit], PageState]:
        return lambda visit: edit(visit, lambda d: d.replace(trek=(d.trek + by) % (count + 1)))

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        button("‹", step(-1), help="Previous trek")
        button("Next trek ›", step(1))
        control(
            st.selectbox,
            "Trek",
            reason.number,
            lambda visit, number: edit(visit, lambda d: d.replace(trek=number)),
            choices={0: overview} | treks,
            label_visibility="collapsed",
        )
