"""A tetrad written in path coefficients, for standardised variables and linear relations."""

import itertools
import textwrap
from collections import Counter
from dataclasses import dataclass

from tetradlab.errors import ModelError, require_type
from tetradlab.model.explanation import Explanation
from tetradlab.model.graph import Edge
from tetradlab.model.treks import MAX_SUMMARY
from tetradlab.wording import counted

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Term:
    sign: int
    product: str
    cancels: bool


@dataclass(frozen=True)
class TetradFormula:
    symbols: dict[Edge, str]  # λ for an arrow, θ for a correlated error
    terms: tuple[Term, ...]

    def __repr__(self) -> str:
        left = sum(not term.cancels for term in self.terms)
        text = textwrap.shorten(str(self), MAX_SUMMARY, placeholder=" …")
        return (
            f"<TetradFormula with {counted(len(self.terms), 'term')}, {left:,} left after cancelling: {text}>"
        )

    def __str__(self) -> str:
        text = " ".join(f"{'+' if term.sign > 0 else '−'} {term.product}" for term in self.terms)
        return text.removeprefix("+ ") or "0"


def tetrad_formula(explanation: Explanation) -> TetradFormula | None:
    """Expand s_ac s_bd - s_ad s_bc over the treks; None if there are too many to list."""
    require_type(explanation, Explanation, "tetrad_formula takes the result of explain", ModelError)
    if not explanation.complete:
        return None
    edges = dict.fromkeys(edge for trek in explanation.treks for edge in trek.edges)
    symbols = {
        edge: ("θ" if edge.bidirected else "λ") + str(number).translate(_SUBSCRIPTS)
        for number, edge in enumerate(edges, start=1)
    }

    def product(powers: Counter[Edge]) -> str:
        return "".join(_power(symbol, powers[edge]) for edge, symbol in symbols.items() if edge in powers)

    ac, bd, ad, bc = explanation.treks_between.values()
    plus, minus = (
        [product(Counter(one.edges + other.edges)) for one, other in itertools.product(*pair)]
        for pair in ((ac, bd), (ad, bc))
    )
    terms = []
    for sign, own, opposite in ((1, plus, Counter(minus)), (-1, minus, Counter(plus))):
        for text in own:
            terms.append(Term(sign, text, cancels=opposite[text] > 0))
            opposite[text] -= 1
    return TetradFormula(symbols, tuple(terms))


def _power(symbol: str, exponent: int) -> str:
    return symbol if exponent == 1 else symbol + str(exponent).translate(_SUPERSCRIPTS)
