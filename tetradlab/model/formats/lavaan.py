"""Read and write lavaan's model syntax, with the covariances that `lavaan::sem` adds by default."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tetradlab.errors import ModelError, ModelTextError
from tetradlab.model.formats.tokens import ModelBuilder, Token, tokenize
from tetradlab.model.graph import Model, NodePair
from tetradlab.model.lookup import ModelLike, as_model

_TOKENS = re.compile(
    r"""(?P<skip>[^\S\n]+|[#!][^\n]*)
    |(?P<end>[\n;])
    |(?P<string>"[^"\n]*"|'[^'\n]*')
    |(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![\w.]))
    |(?P<name>[\w.]+(?:-[\w.]+)*)
    |(?P<operator>=[ ]*~|~\*~|[~=<>:|%]+|-+>|<-+>?)
    |(?P<symbol>.)""",
    re.VERBOSE,
)
_NAME = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")
_R_WORDS = {"NA", "NULL", "TRUE", "FALSE", "Inf", "NaN", "if", "else", "for", "in", "while", "repeat"}
_R_WORDS |= {"function", "next", "break"}
_R_ASSIGNMENT = re.compile(r"""\A(\s*)[\w.]+[ ]*(?:<-|=)[ ]*(['"])(.*)\2\s*\Z""", re.DOTALL)
_PATH_OPERATORS = {"=~", "~", "~~"}
_IGNORED_OPERATORS = {":=", "==", "<", ">", "|", "~*~"}  # constraints, thresholds and scales add no edge


class _Path(NamedTuple):
    left: str
    operator: str  # "~1" is an intercept
    right: str  # empty if there is no variable on the right
    zero: bool = False
    line: int = 0


def read_lavaan(text: str) -> Model:
    builder = ModelBuilder()
    paths: dict[tuple[str, str, str], _Path] = {}
    for formula in _formulas(_R_ASSIGNMENT.sub(r"\1\3", text)):
        for path in _paths(formula, builder):
            ends = [path.left, path.right]
            left, right = sorted(ends) if path.operator == "~~" else ends
            key = (left, path.operator, right)
            if path.zero or key not in paths:
                paths[key] = path
    for left, operator, right, zero, line in paths.values():
        if operator == "=~":
            builder.latents.add(left)
        if right and not zero and (operator != "~~" or left != right):
            u, v = (right, left) if operator == "~" else (left, right)
            builder.add_edge(u, v, line, bidirected=operator == "~~")
    last_line = max((path.line for path in paths.values()), default=1)
    for u, v in _default_covariances(list(builder.nodes), list(paths.values())):
        builder.add_edge(u, v, last_line, bidirected=True)
    return builder.model()


def to_lavaan(model: ModelLike) -> str:
    """Write the text that means this graph to `lavaan::sem`.

    Covariances that lavaan would add by default, and that the model lacks, are fixed to zero. Positions and
    marks are not kept.

    Parameters
    ----------
    model : Model or str
        A model, a preset's name, or lavaan or DAGitty text.

    Returns
    -------
    str

    Raises
    ------
    ModelError
        If lavaan does not allow one of the names.

    Examples
    --------
    >>> import tetradlab as tl
    >>> print(tl.to_lavaan("one-t-separation"), end="")
    L1 =~ X1 + X2
    L2 =~ X3 + X4
    L2 ~ L1
    """
    model = as_model(model)
    for name in model.nodes:
        if not _is_name(name):
            raise ModelError(f"lavaan does not allow the name “{name}”. Rename it, or use DAGitty text.")
    paths = []
    for latent in model.latents:
        children = [child for parent, child in model.edges if parent == latent]
        indicators = [child for child in children if child in model.observed] or children
        paths += [_Path(latent, "=~", child) for child in indicators or [""]]
    measured = {(path.left, path.right) for path in paths}
    paths += [_Path(child, "~", parent) for parent, child in model.edges if (parent, child) not in measured]
    paths += [_Path(u, "~~", v) for u, v in model.bidirected]
    named = {name for path in paths for name in (path.left, path.right)}
    paths += [_Path(name, "~~", name) for name in model.observed if name not in named]
    paths += [_Path(u, "~~", v, zero=True) for u, v in _default_covariances(model.nodes, paths)]
    formulas: dict[str, list[str]] = {}
    for path in paths:
        term = f"0*{path.right}" if path.zero else path.right or "0"
        formulas.setdefault(f"{path.left} {path.operator}", []).append(term)
    return "".join(f"{start} {' + '.join(terms)}\n" for start, terms in formulas.items())


def _default_covariances(nodes: Sequence[str], paths: Sequence[_Path]) -> Iterator[NodePair]:
    """Exogenous factors covary, as do exogenous covariates, and the errors of pure outcomes."""

    def on(side: str, *operators: str) -> set[str]:
        return {getattr(path, side) for path in paths if path.operator in operators}

    latents, indicators = on("left", "=~"), on("right", "=~")
    indicators |= {path.left for path in paths if path.operator == "=~" and not path.right}  # as in F =~ 0
    outcomes, predictors = on("left", "~"), on("right", "~")
    modelled = latents | indicators | outcomes | on("left", "~~", "~1") | on("right", "~~")
    stated = {frozenset((path.left, path.right)) for path in paths if path.operator == "~~"}
    for group in (latents - indicators - outcomes, predictors - modelled, outcomes - indicators - predictors):
        for pair in itertools.combinations([name for name in nodes if name in group], 2):
            if frozenset(pair) not in stated:
                yield pair


def _is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and name not in _R_WORDS


def _formulas(text: str) -> list[list[Token]]:
    """A line continues the formula above it if that one is unfinished, or if it starts with + or ~."""
    formulas: list[list[Token]] = []
    for is_end, group in itertools.groupby(tokenize(_TOKENS, text), key=lambda token: token.kind == "end"):
        if is_end:
            continue
        tokens = list(group)
        joints = [formulas[-1][-1], tokens[0]] if formulas else []
        if any(token.kind == "operator" or token.text in ("+", "*", ",") for token in joints):
            formulas[-1] += tokens
        else:
            formulas.append(tokens)
    return formulas


def _paths(formula: list[Token], builder: ModelBuilder) -> Iterator[_Path]:
    operators = [i for i, token in _outside_brackets(formula) if token.kind == "operator"]
    if not operators:
        words = " ".join(token.text for token in formula)[:60]
        raise ModelTextError(f"“{words}” has no operator. Use =~, ~ or ~~.", formula[0].line)
    at = formula[operators[0]]
    operator = at.text.replace(" ", "")
    if operator in _IGNORED_OPERATORS:
        return
    if operator not in _PATH_OPERATORS:
        around = " ".join(token.text for token in formula[max(0, operators[0] - 1) : operators[0] + 2])
        raise ModelTextError(f"The operator {operator} in “{around}” is not known. Use =~, ~ or ~~.", at.line)
    if len(operators) > 1:
        extra = formula[operators[1]]
        before = formula[operators[1] - 1]
        message = (
            f"A second operator, {extra.text}, follows {before.text}. Is the formula before it finished?"
        )
        raise ModelTextError(message, extra.line)
    lefts = list(dict.fromkeys(_variable(term, builder) for term in _terms(formula[: operators[0]], at)))
    rights: dict[tuple[str, str, bool], int] = {}
    for term in _terms(formula[operators[0] + 1 :], at):
        stars = [i for i, token in _outside_brackets(term) if token.text in ("*", "?")]
        target = term[stars[-1] + 1 :] if stars else term
        if not target:
            raise ModelTextError(f"A variable is missing after {term[-1].text}.", term[-1].line)
        constant = (operator, "".join(token.text for token in target))
        if constant in (("~", "1"), ("~", "0"), ("=~", "0")):
            rights["~1" if operator == "~" else operator, "", False] = target[0].line
            continue
        starts = [0, *(star + 1 for star in stars)]
        zero = any(_is_zero(term[i:j]) for i, j in zip(starts, stars, strict=False) if term[j].text == "*")
        rights[operator, _variable(target, builder), zero] = target[0].line
    for left, (right, line) in itertools.product(lefts, rights.items()):
        yield _Path(left, *right, line)


def _outside_brackets(tokens: list[Token]) -> Iterator[tuple[int, Token]]:
    depth = 0
    for index, token in enumerate(tokens):
        if token.text == "(":
            depth += 1
        elif token.text == ")":
            depth -= 1
        if depth == 0:
            yield index, token
    if depth:
        raise ModelTextError("The brackets do not match.", tokens[-1].line)


def _terms(tokens: list[Token], operator: Token) -> Iterator[list[Token]]:
    pluses = [i for i, token in _outside_brackets(tokens) if token.text == "+"]
    for start, stop in itertools.pairwise([-1, *pluses, len(tokens)]):
        if stop == start + 1:
            near = tokens[max(start, 0)] if tokens else operator
            raise ModelTextError(f"A variable is missing next to {near.text}.", near.line)
        yield tokens[start + 1 : stop]


def _variable(term: list[Token], builder: ModelBuilder) -> str:
    name = " ".join(token.text for token in term)
    if not _is_name(name):
        raise ModelTextError(
            f"“{name[:90]}” is not a lavaan name. Join variables with +, and use only letters, digits, dots "
            "and underscores. DAGitty text allows any name in quotes.",
            term[0].line,
        )
    builder.add_node(name, term[0].line)
    return name


def _is_zero(modifier: list[Token]) -> bool:
    """True for 0, 0.0 and c(0, 0), but not for start(0)."""
    values = [token for token in modifier if token.text not in ("c", "(", ")", ",", "-")]
    return bool(values) and all(token.kind == "number" and float(token.text) == 0 for token in values)
