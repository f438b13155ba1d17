"""How two models differ: in their t-separations, and as graphs."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass

from tetradlab.model.graph import Model
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import Splits, all_splits, split_name

_EXAMPLES = 2


@dataclass(frozen=True)
class Changes:
    """Counts, each with a few examples. A split counts as lost when one of its variables is gone too."""

    gained: int
    lost: int
    gained_examples: tuple[str, ...]
    lost_examples: tuple[str, ...]

    def __str__(self) -> str:
        parts = []
        for verb, count, examples in (
            ("gained", self.gained, self.gained_examples),
            ("lost", self.lost, self.lost_examples),
        ):
            if count:
                more = f"; and {count - len(examples):,} more" if count > len(examples) else ""
                parts.append(f"{verb} {count:,} ({'; '.join(examples)}{more})")
        return f"The last edit {' and '.join(parts)}." if parts else "The last edit changed no t-separation."


def compare_t_separations(before: Model, after: Model) -> Changes:
    if before.families == after.families and len(before.observed) == len(after.observed):
        return Changes(gained=0, lost=0, gained_examples=(), lost_examples=())  # at most the names differ
    gained, lost = _only_in(after, before), _only_in(before, after)
    return Changes(gained.shape[1], lost.shape[1], _examples(after, gained), _examples(before, lost))


def _only_in(model: Model, other: Model) -> Splits:
    splits = all_splits(len(model.observed))
    splits = splits[:, are_t_separated(model, splits)]
    there = other.indices(model.observed).astype(splits.dtype)[splits]
    shared = there.min(axis=0) >= 0
    shared[shared] = are_t_separated(other, there[:, shared])
    return splits[:, ~shared]


def _examples(model: Model, splits: Splits) -> tuple[str, ...]:
    return tuple(split_name(*(model.observed[i] for i in split)) for split in splits.T[:_EXAMPLES])


def is_among(model: Model, others: Iterable[Model]) -> bool:
    """Whether one of the others is the same graph, whatever its nodes are called."""

    def sizes(graph: Model) -> tuple[int, ...]:
        return tuple(map(len, (graph.observed, graph.latents, graph.edges, graph.bidirected)))

    alike = [other for other in others if sizes(other) == sizes(model)]
    if not alike or model in alike:
        return bool(alike)
    import networkx as nx

    def as_graph(source: Model) -> nx.DiGraph:
        graph: nx.DiGraph = nx.DiGraph(
            (parent, node) for node, parents in source.families for parent in parents
        )
        graph.add_nodes_from((node, {"observed": node < len(source.observed)}) for node, _ in source.families)
        return graph

    return any(nx.is_isomorphic(as_graph(model), as_graph(other), node_match=operator.eq) for other in alike)
