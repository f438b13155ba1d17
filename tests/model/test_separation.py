import gzip
import itertools
import json
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import tetradlab as tl
from tetradlab.model.changes import compare_t_separations
from tetradlab.model.explanation import MAX_TREKS
from tetradlab.model.presets import PRESET_TITLES, star_model
from tetradlab.model.random_models import random_dag
from tetradlab.model.splits import all_splits
from tetradlab.model.treks import SidedNode, trek_graph
from tetradlab.simulation.population import implied_correlations

REFERENCE = Path(__file__).parents[1] / "reference" / "t_separations.json.gz"


def random_graph(seed):
    rng = np.random.default_rng(seed)
    return random_dag(rng, int(rng.integers(4, 7)), int(rng.integers(4)), rng.uniform(0.15, 0.5))


def test_every_reference_graph():
    graphs = json.loads(gzip.decompress(REFERENCE.read_bytes()))
    assert len(graphs) == 47
    for graph in graphs:
        model = tl.Model(graph["observed"], graph["latents"], graph["edges"], graph["bidirected"])
        table = tl.t_separations(model)
        found = {
            frozenset((frozenset(row[:2]), frozenset(row[2:4])))
            for row in table[table.t_separated].to_numpy()
        }
        assert found == {frozenset(map(frozenset, split)) for split in graph["vanishing"]}, graph["name"]
        if graph["name"] in PRESET_TITLES:
            assert tl.preset(graph["name"]) == model


def test_counts_of_the_presets():
    counts = [tl.t_separations(tl.preset(name)).t_separated.sum() for name in PRESET_TITLES]
    assert counts == [3, 1, 0, 1, 5, 9207, 7161]


@pytest.mark.parametrize("size", [0, 3, 4, 5, 9])
def test_row_order(size):
    expected = [
        [[w, x, y, z], [w, y, x, z], [w, z, x, y]] for w, x, y, z in itertools.combinations(range(size), 4)
    ]
    assert all_splits(size).T.tolist() == list(itertools.chain(*expected))


def test_sixty_variables_agree_with_the_rule_for_two_factors():
    model = star_model(2, 30)
    a, b, c, d = all_splits(60) // 30
    assert np.array_equal(tl.t_separations(model).t_separated, (a == b) | (c == d))


@pytest.mark.parametrize("seed", range(40))
def test_explanations_agree_with_the_labels(seed):
    model = random_graph(seed)
    for *split, separated in tl.t_separations(model).to_numpy():
        reason = tl.explain(model, *split)
        assert reason.t_separated == separated
        if formula := tl.tetrad_formula(reason):
            assert all(term.cancels for term in formula.terms) == separated
        for node, side in reason.choke_points:
            assert all(node in getattr(trek, side) for trek in reason.treks)
        if not separated:
            one, other = reason.unblocked
            assert not set(one.up) & set(other.up) and not set(one.down) & set(other.down)
            assert {one.up[0], other.up[0]} == set(split[:2]) and {one.down[-1], other.down[-1]} == set(
                split[2:]
            )
            assert set(one.edges + other.edges) <= set(model.all_edges)


@pytest.mark.parametrize("seed", range(20))
def test_treks_are_the_simple_paths_and_sum_to_the_correlation(seed):
    model = random_graph(seed)
    coefficients = dict(
        zip(model.all_edges, np.random.default_rng(seed).uniform(-0.4, 0.4, 99), strict=False)
    )
    found = list(tl.treks(model, "X1", "X2"))
    walks = list(nx.all_simple_paths(trek_graph(model), SidedNode("X1", "up"), SidedNode("X2", "down")))
    turning = [
        w
        for w in walks
        if len({s.node for s in w}) == len(w) - any(p.node == q.node for p, q in itertools.pairwise(w))
    ]
    assert len(found) == len(set(found)) == len(turning)
    total = sum(np.prod([coefficients[edge] for edge in trek.edges]) for trek in found)
    assert total == pytest.approx(implied_correlations(model, coefficients)[0, 1])


def test_an_exponential_number_of_treks_is_not_enumerated():
    layers = [["top"], *([f"a{k}", f"b{k}"] for k in range(35)), ["w", "x", "y", "z"]]
    edges = [edge for pair in itertools.pairwise(layers) for edge in itertools.product(*pair)]
    reason = tl.explain(tl.Model(layers[-1], list(itertools.chain(*layers[:-1])), edges), *"wxyz")
    assert (reason.complete, len(reason.treks), reason.t_separated) == (False, 4 * MAX_TREKS, False)
    assert tl.tetrad_formula(reason) is None


@pytest.mark.parametrize("width", [1, 2])
def test_results_print_a_short_summary(width):
    ends = [letter * 80 for letter in "wxyz"]
    layers = [["top"], *([f"{k}-{j}".ljust(80, "_") for j in range(width)] for k in range(35)), ends]
    edges = [edge for pair in itertools.pairwise(layers) for edge in itertools.product(*pair)]
    reason = tl.explain(tl.Model(ends, list(itertools.chain(*layers[:-1])), edges), *ends)
    assert f"is {'t-separated' if reason.t_separated else 'not t-separated'}" in repr(reason)
    assert max(len(repr(result)) for result in (reason, *reason.treks)) < 450


def test_a_long_formula_prints_a_short_summary():
    text = "; ".join(f"F{k} =~ a + b + c + d" for k in range(4))
    formula = tl.tetrad_formula(tl.explain(text, *"abcd"))
    assert len(repr(formula)) < 450 < len(str(formula))


def test_no_trek_and_an_observed_choke_point():
    assert "no trek" in str(tl.explain(tl.parse_model("dag { a -> b  c -> d }"), *"abcd"))
    chain = tl.explain(tl.parse_model("dag { {a b} -> x -> y }"), "a", "b", "x", "y")
    assert chain.choke_points == (("x", "down"),)


def test_gained_and_lost():
    two, cross, five = map(tl.preset, ("one-t-separation", "cross-construct", "latent-measure"))
    assert str(compare_t_separations(two, cross)) == "The last edit lost 1 (X1, X2 | X3, X4)."
    assert (compare_t_separations(two, five).gained, compare_t_separations(five, two).lost) == (4, 4)
    assert compare_t_separations(two, two.replace(observed=two.observed[::-1])).lost == 0


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: star_model(1, 81), "81 observed variables; the limit is 80"),
        (lambda: tl.Model(("a", "a")), "both named a"),
        (lambda: tl.Model(("a",), edges=[("a", "b")]), "not in the model"),
        (lambda: tl.Model(("a\nb",)), "cannot name a node"),
        (lambda: tl.Model(("a",), positions={"a": (float("nan"), 0)}), "off the canvas"),
        (lambda: tl.preset("huge"), "Choose from"),
        (lambda: tl.explain(tl.preset("large-pure"), "X1", "X1", "X2", "X3"), "four different"),
    ],
)
def test_bad_models_are_refused(make, message):
    with pytest.raises(tl.TetradLabError, match=message):
        make()
