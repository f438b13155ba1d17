"""Why one split is t-separated, or why it is not.

By Menger's theorem either one step lies on every trek between the two pairs (a choke point), or two treks
share no step, or there is no trek.

>>> from tetradlab import preset
>>> print(explain(preset("intra-construct"), "X1", "X4", "X2", "X3"))
X1, X4 | X2, X3 is t-separated: every trek between the pairs passes through L1 on the side of X1, X4.
"""

import itertools
import textwrap
from dataclasses import dataclass

from tetradlab.errors import ModelError
from tetradlab.model.lookup import ModelLike, as_model
from tetradlab.model.splits import NamedSplit, split_name
from tetradlab.model.treks import MAX_SUMMARY, SidedNode, Trek, trek_graph, treks
from tetradlab.wording import counted

MAX_TREKS = 25  # listed for each of the four covariances; `treks` yields them all


@dataclass(frozen=True)
class Explanation:
    split: NamedSplit
    choke_points: tuple[SidedNode, ...]  # "up" is the side of the first pair, "down" that of the second
    unblocked: tuple[Trek, ...]  # two treks that no single node blocks, if the split is not t-separated
    treks_between: dict[tuple[str, str], tuple[Trek, ...]]  # for ac, bd, ad and bc
    complete: bool  # whether those are all the treks

    @property
    def t_separated(self) -> bool:
        return not self.unblocked

    @property
    def treks(self) -> tuple[Trek, ...]:
        return tuple(itertools.chain(*self.treks_between.values()))

    def side_name(self, step: SidedNode) -> str:
        return ", ".join(self.split[:2] if step.side == "up" else self.split[2:])

    def __repr__(self) -> str:
        listed = counted(len(self.treks), "trek")
        if not self.complete:
            listed = f"more than {listed}"
        return f"<Explanation with {listed}: {textwrap.shorten(str(self), MAX_SUMMARY, placeholder=' …')}>"

    def __str__(self) -> str:
        name = split_name(*self.split)
        if self.unblocked:
            first, second = self.unblocked
            return f"{name} is not t-separated: no single node blocks both {first} and {second} on one side."
        if not self.choke_points:
            return f"{name} is t-separated: no trek joins the pairs, so all four covariances are zero."
        choke = self.choke_points[0]
        where = f"{choke.node} on the side of {self.side_name(choke)}"
        return f"{name} is t-separated: every trek between the pairs passes through {where}."


def explain(model: ModelLike, a: str, b: str, c: str, d: str) -> Explanation:
    """The treks between {a, b} and {c, d}, and what blocks them."""
    import networkx as nx

    model = as_model(model)
    split = (a, b, c, d)
    model.require_nodes(split)
    if len(set(split)) < 4:
        raise ModelError(f"A split needs four different variables, not {split_name(*split)}.")
    if latents := [name for name in split if name in model.latents]:
        raise ModelError(f"A split is made of observed variables, and {latents[0]} is latent.")
    graph = trek_graph(model)
    graph.add_edges_from(("start", SidedNode(node, "up")) for node in (a, b))
    graph.add_edges_from((SidedNode(node, "down"), "end") for node in (c, d))

    dominators = nx.immediate_dominators(graph, "start")
    choke_points: list[SidedNode] = []
    step = dominators.get("end", "start")
    while step != "start":
        choke_points.insert(0, step)
        step = dominators[step]
    unblocked: tuple[Trek, ...] = ()
    if "end" in dominators and not choke_points:
        walks = nx.node_disjoint_paths(graph, "start", "end")
        unblocked = tuple(sorted((Trek.along(walk[1:-1]) for walk in walks), key=lambda t: t.up[0] != a))

    ends = ((a, c), (b, d), (a, d), (b, c))
    found = {pair: tuple(itertools.islice(treks(model, *pair), MAX_TREKS + 1)) for pair in ends}
    complete = all(len(listed) <= MAX_TREKS for listed in found.values())
    between = {pair: listed[:MAX_TREKS] for pair, listed in found.items()}
    return Explanation(split, tuple(choke_points), unblocked, between, complete)
