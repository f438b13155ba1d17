"""How a discovered model differs from the true one."""

import itertools
from dataclasses import dataclass

import numpy as np

from tetradlab.experiments.rates import Rates, rates_at
from tetradlab.methods.discovery.findings import Findings
from tetradlab.model.graph import Edge, Model
from tetradlab.model.layout import placed
from tetradlab.model.separation import are_t_separated
from tetradlab.model.splits import all_splits


@dataclass(frozen=True)
class Recovery:
    """An edge whose direction the data leaves open counts as found if the truth joins the same two nodes."""

    findings: Findings  # with the true model's names and positions, where its latents match
    extra: tuple[Edge, ...]
    missing: tuple[Edge, ...]
    rates: Rates  # over all splits


def recovery(findings: Findings, truth: Model) -> Recovery:
    findings = findings.renamed(_matching_names(findings.model, truth))
    found = findings.model
    open_pairs = {frozenset(edge[:2]) for edge in findings.undirected}

    def only_in(one: Model, other: Model) -> tuple[Edge, ...]:
        excused = open_pairs & {frozenset(edge[:2]) for edge in other.all_edges}
        return tuple(
            edge
            for edge in one.all_edges
            if edge not in other.all_edges and frozenset(edge[:2]) not in excused
        )

    splits = all_splits(len(truth.observed))
    rates = rates_at(are_t_separated(found, splits)[None].astype(float), are_t_separated(truth, splits), 0.5)
    findings = findings.with_model(placed(found.replace(positions=truth.positions)))
    return Recovery(findings, only_in(found, truth), only_in(truth, found), rates)


def _matching_names(found: Model, truth: Model) -> dict[str, str]:
    """Pair the latents so that they share as many children as possible."""
    from scipy.optimize import linear_sum_assignment

    def children(model: Model) -> np.ndarray:
        rows = [[latent in model.parents[name] for name in truth.observed] for latent in model.latents]
        return np.array(rows, dtype=int).reshape(len(model.latents), len(truth.observed))

    shared = children(found) @ children(truth).T
    pairs = zip(*linear_sum_assignment(shared, maximize=True), strict=True)
    names = {found.latents[i]: truth.latents[j] for i, j in pairs if shared[i, j]}
    free = (name for k in itertools.count(1) if (name := f"F{k}") not in truth.nodes)
    return {latent: names.get(latent) or next(free) for latent in found.latents}
