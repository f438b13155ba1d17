"""Why a picked split is t-separated or not: in the graph, in algebra and in numbers."""

from dataclasses import dataclass
from html import escape

import streamlit as st

from tetradlab.arrays import Floats
from tetradlab.methods.catalogue import get_method
from tetradlab.model.algebra import TetradFormula, tetrad_formula
from tetradlab.model.explanation import MAX_TREKS, Explanation, explain
from tetradlab.model.graph import Model
from tetradlab.model.splits import NamedSplit
from tetradlab.model.treks import Trek
from tetradlab.plots.marks import Marks, explanation_marks
from tetradlab.ui.components.text import facts, plain, signed

_MAX_TERMS = 8
_ALL = -1


@dataclass(frozen=True)
class Why:
    """An explanation as a page shows it; `key` names the widget that steps through its treks."""

    explanation: Explanation
    formula: TetradFormula | None
    key: str

    @property
    def trek(self) -> Trek | None:
        index = st.session_state.get(self.key, _ALL)
        return None if index == _ALL else self.explanation.treks[index]

    def marks(self) -> Marks:
        return explanation_marks(self.explanation, self.trek).label(
            self.formula.symbols if self.formula else {}
        )


def why(model: Model, split: NamedSplit) -> Why:
    explanation = explain(model, *split)
    formula = tetrad_formula(explanation)
    fits = formula is not None and len(formula.terms) <= _MAX_TERMS
    return Why(explanation, formula if fits else None, f"trek {hash((model, split))}")


def graph_reason(reason: Why) -> None:
    explanation = reason.explanation
    st.markdown(f"**{plain(explanation)}**")
    if others := explanation.choke_points[1:]:
        listed = "; ".join(f"{step.node} on the side of {explanation.side_name(step)}" for step in others[:3])
        more = "; and more" if len(others) > 3 else ""
        st.caption(plain(f"Also a choke point: {listed}{more}."))
    if explanation.treks:
        _trek_stepper(reason)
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
    a, b, c, d = map(escape, reason.explanation.split)
    tetrad = f"<span>r({a},{c}) r({b},{d})</span> <span>− r({a},{d}) r({b},{c})</span>"
    zero = ["<span>= 0</span>"] if reason.explanation.t_separated else []
    st.html(f'<p class="formula">{tetrad} {" ".join(["=", *terms, *zero] if terms else zero)}</p>')


def correlation_block(split: NamedSplit, block: Floats, title: str = "Correlations") -> None:
    facts([title, *split[2:]], ([name, *map(signed, row)] for name, row in zip(split, block, strict=False)))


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


def invite_to_pick(table_tab: str) -> None:
    st.info(
        "Click four observed variables in the diagram: the first two are one pair, and the last two the "
        f"other. Or click a row on the {table_tab} tab.",
        icon=":material/touch_app:",
    )


def _trek_stepper(reason: Why) -> None:
    explanation, count = reason.explanation, len(reason.explanation.treks)
    listed = f"{count} treks" if explanation.complete else f"the first {MAX_TREKS} treks of each covariance"
    overview = "The two treks that no node blocks" if explanation.unblocked else f"All of them: {listed}"

    def step(by: int) -> None:
        st.session_state[reason.key] = (st.session_state.get(reason.key, _ALL) + 1 + by) % (count + 1) - 1

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.button("‹", key="previous trek", help="Previous trek", on_click=step, args=(-1,))
        st.button("Next trek ›", key="next trek", on_click=step, args=(1,))
        st.selectbox(
            "Trek",
            range(_ALL, count),
            format_func=lambda k: overview if k == _ALL else f"{k + 1} of {count}: {explanation.treks[k]}",
            key=reason.key,
            label_visibility="collapsed",
        )
