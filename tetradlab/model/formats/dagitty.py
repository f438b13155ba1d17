"""Read and write DAGitty's text format. The edge attribute `relation` holds a linear or bent mark."""

import itertools
import re

from tetradlab.errors import ModelError, ModelTextError
from tetradlab.model.formats.tokens import ModelBuilder, Token, tokenize
from tetradlab.model.graph import Model
from tetradlab.model.lookup import ModelLike, as_model

MAX_NESTING = 20

_STRING = r'"(?:[^"\\]|\\.)*"'
_TOKENS = re.compile(
    rf"""(?P<skip>\s+|(?:\#|//)[^\n]*)
    |(?P<string>{_STRING})
    |(?P<name>[\w.]+(?:-[\w.]+)*|-\d[\d.]*)
    |(?P<operator>[-<>@~]+)
    |(?P<symbol>.)""",
    re.VERBOSE,
)
_BARE_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*")
_KEYWORDS = {"graph", "node", "edge", "dag", "digraph", "subgraph", "strict", "pdag", "mag", "pag"}
_LATENT_ATTRIBUTES = {"latent", "l", "unobserved", "u"}


def read_dagitty(text: str) -> Model:
    return _Reader(text).read()


def to_dagitty(model: ModelLike, *, positions: bool = True) -> str:
    """Write the model as DAGitty text, which also keeps its positions and marks.

    Parameters
    ----------
    model : Model or str
        A model, a preset's name, or lavaan or DAGitty text.
    positions : bool, default True
        Whether to write the positions that the model has.

    Returns
    -------
    str

    Raises
    ------
    ModelError
        If a name has a backslash that the format cannot hold.

    Examples
    --------
    >>> import tetradlab as tl
    >>> print(tl.to_dagitty("F =~ a + b; a ~~ b"), end="")
    dag {
      F [latent]
      a
      b
      F -> a
      F -> b
      a <-> b
    }
    """
    model = as_model(model)
    lines = []
    for name in model.latents + model.observed:
        attributes = ["latent"] if name in model.latents else []
        if positions and name in model.positions:
            attributes.append('pos="{:g},{:g}"'.format(*model.positions[name]))
        lines.append(_quoted(name) + (f" [{','.join(attributes)}]" if attributes else ""))
    marks = dict.fromkeys(model.linear, " [relation=linear]") | dict.fromkeys(model.bent, " [relation=bent]")
    lines += [f"{_quoted(u)} -> {_quoted(v)}{marks.get((u, v), '')}" for u, v in model.edges]
    lines += [f"{_quoted(u)} <-> {_quoted(v)}" for u, v in model.bidirected]
    return "".join(["dag {\n", *(f"  {line}\n" for line in lines), "}\n"])


def _quoted(name: str) -> str:
    if _BARE_NAME.fullmatch(name) and name.lower() not in _KEYWORDS:
        return name
    quoted = '"' + name.replace('"', '\\"') + '"'  # the only escape that the format has
    if not re.fullmatch(_STRING, quoted):
        raise ModelError(f"The backslash in the name “{name}” cannot be written in this format. Rename it.")
    return quoted


class _Reader:
    """Recursive descent over: graph = [type] [name] { statements }."""

    def __init__(self, text: str) -> None:
        self.tokens = [Token("end", "the end of the text", text.rstrip().count("\n") + 1)]
        self.tokens += reversed(list(tokenize(_TOKENS, text)))
        self.builder = ModelBuilder()

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def read(self) -> Model:
        header = list(itertools.islice(reversed(self.tokens), 4))
        brace = next((i for i, token in enumerate(header) if token.text == "{"), 0)
        if brace and header[0].text.lower() in _KEYWORDS:
            if kinds := {token.text.lower() for token in header[:brace]} & {"mag", "pag"}:
                raise ModelTextError(f"Only a dag can be read, not a {kinds.pop()}.", header[0].line)
            del self.tokens[-brace:]
        self._statements(depth=0)
        if self.next.kind != "end":
            raise self._unexpected("a node")
        return self.builder.model()

    def _statements(self, depth: int) -> list[str]:
        """Read up to a closing brace, and return the nodes that were named."""
        named: dict[str, None] = {}
        while self.next.kind != "end" and self.next.text != "}":
            if self._accept(";") or self._accept(","):
                continue
            if self.tokens[-2].text == "=":  # an option of the graph, such as bb="0,0,1,1"
                self._attribute()
            elif self.next.text in ("graph", "node", "edge") and self.tokens[-2].text == "[":
                self.tokens.pop()
                self._attributes()
            else:
                named |= dict.fromkeys(self._chain(depth))
        return list(named)

    def _chain(self, depth: int) -> list[str]:
        line = self.next.line
        left = self._operand(depth)
        named, arrows = list(left), []
        is_edge = self.next.kind == "operator"
        while self.next.kind == "operator":
            operator = self.tokens.pop()
            right = self._operand(depth)
            if operator.text not in ("->", "<-", "<->"):
                between = f"{operator.text} between {', '.join(left)} and {', '.join(right)}"
                raise ModelTextError(f"The edge {between} is not known. Use ->, <- or <->.", operator.line)
            for u, v in itertools.product(*((right, left) if operator.text == "<-" else (left, right))):
                self.builder.add_edge(u, v, operator.line, bidirected=operator.text == "<->")
                if operator.text != "<->":
                    arrows.append((u, v))
            named += right
            left = right
        attributes = self._attributes()
        if not is_edge:
            self._describe_nodes(named, attributes, line)
        elif "relation" in attributes:
            if attributes["relation"] not in ("linear", "bent"):
                raise ModelTextError(f"A relation is linear or bent, not {attributes['relation']}.", line)
            self.builder.marks |= dict.fromkeys(arrows, attributes["relation"])
        return named

    def _operand(self, depth: int) -> list[str]:
        line = self.next.line
        if not self._accept("{"):
            name = self._word("a node")
            self.builder.add_node(name, line)
            return [name]
        if depth >= MAX_NESTING:
            raise ModelTextError(f"Braces are nested more than {MAX_NESTING} deep.", line)
        named = self._statements(depth + 1)
        if not self._accept("}"):
            raise ModelTextError("This { is never closed.", line)
        return named

    def _describe_nodes(self, names: list[str], attributes: dict[str, str], line: int) -> None:
        if attributes.keys() & _LATENT_ATTRIBUTES:
            self.builder.latents.update(names)
        if "pos" in attributes:
            try:
                x, y = map(float, attributes["pos"].split(","))
            except ValueError:
                raise ModelTextError('A position is two numbers, as in pos="1,2".', line) from None
            self.builder.positions |= dict.fromkeys(names, (x, y))

    def _attributes(self) -> dict[str, str]:
        attributes: dict[str, str] = {}
        if self._accept("["):
            while not self._accept("]"):
                if not (self._accept(",") or self._accept(";")):
                    attributes.update([self._attribute()])
        return attributes

    def _attribute(self) -> tuple[str, str]:
        name = self._word("an attribute or ]").lower()
        return name, self._word("a value") if self._accept("=") else ""

    def _word(self, expected: str) -> str:
        if self.next.kind not in ("name", "string"):
            raise self._unexpected(expected)
        token = self.tokens.pop()
        return token.text[1:-1].replace('\\"', '"') if token.kind == "string" else token.text

    def _accept(self, symbol: str) -> bool:
        found = self.next.text == symbol
        if found:
            self.tokens.pop()
        return found

    def _unexpected(self, expected: str) -> ModelTextError:
        return ModelTextError(f"Expected {expected}, but found {self.next.text[:60]}.", self.next.line)
