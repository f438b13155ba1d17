"""Each lesson's claims, held against the core, and each step as a page."""

import itertools

import networkx as nx
import numpy as np
import pytest

import tetradlab as tl
from tetradlab.methods.tetrads import SplitCorrelations
from tetradlab.model.graph import Edge
from tetradlab.model.splits import all_splits
from tetradlab.simulation.population import implied_correlations, partial_correlation
from tetradlab.teaching.quiz import question
from tetradlab.ui.learn.course import ACTIONS
from tetradlab.ui.learn.lessons import bending, choke_points, impurities, learning, treks
from tetradlab.ui.learn.step import SPLIT

ONE, TWO = tl.preset("three-t-separations"), tl.preset("one-t-separation")


@pytest.mark.parametrize("lesson", ACTIONS)
def test_every_step_and_choice_draws(open_page, lesson):
    page = open_page("learn", lesson=lesson)
    for step in range(1, len(ACTIONS[lesson]) + 1):
        assert f"Step {step} of" in page.words and "model=" in page.get("link_button")[0].proto.url.replace(
            "drawing=", "model="
        )
        for option in page.radio[0].options if page.radio else ():
            page.radio[0].set_value(option)
            assert not page.settle().error
        page.click("Next")


def test_one_cause_keeps_all_tetrads_at_zero_and_a_second_cause_only_one():
    loadings = dict(zip(ONE.all_edges, np.random.default_rng(0).uniform(-0.9, 0.9, 4), strict=True))
    for extra, zeros in (({}, [True] * 3), ({Edge.between("X1", "X2"): 0.2}, [True, False, False])):
        r = implied_correlations(ONE, loadings | extra)[:4, :4]
        assert np.isclose(SplitCorrelations(r, all_splits(4)).tetrad[0], 0).tolist() == zeros


def test_the_treks_lesson_is_a_possible_model_and_adds_up(open_page):
    assert np.linalg.eigvalsh(implied_correlations(treks.MODEL, treks.COEFFICIENTS))[0] > 0
    assert not list(tl.treks(treks.COLLIDER, "X1", "X2"))
    page = open_page("learn", lesson="treks", step="2")
    for _ in tl.treks(treks.MODEL, "X1", "X3"):
        page.click("Add the next trek")
    assert "that is all of it" in page.words


def test_which_extra_arrows_break_the_split():
    survives = [
        tl.explain(TWO.with_edges([*TWO.all_edges, link]), *SPLIT).t_separated
        for link in choke_points.EXTRA_ARROWS.values()
        if link
    ]
    assert survives == [True, True, False, False]


def test_no_d_separation_among_the_observed():
    graph, r = nx.DiGraph(TWO.edges), implied_correlations(TWO, dict.fromkeys(TWO.all_edges, 0.7))
    for x, y, *rest in itertools.permutations(TWO.observed):
        assert not any(nx.is_d_separator(graph, x, y, set(rest[:k])) for k in range(3))
    assert (
        partial_correlation(r, [0, 2, 4]) == pytest.approx(0) and partial_correlation(r, [0, 2, 1, 3]) > 0.05
    )


def test_the_lookalikes_imply_the_same_tetrads():
    assert all(
        tl.t_separations(model).equals(tl.t_separations(TWO)) for model in impurities.LOOKALIKES.values()
    )


def test_n_raises_specificity_at_no_cost_and_the_level_trades():
    table = tl.sweep(TWO, ["wishart"], b=0, n=[100, 500], level=[0.05, 0.2], replicates=1000).set_index(
        ["n", "level"]
    )
    assert (
        table.specificity[500, 0.05] > table.specificity[100, 0.05] + 0.2
        and table.sensitivity[500, 0.05] > 0.93
    )
    assert table.specificity[100, 0.2] > table.specificity[100, 0.05] and table.sensitivity[100, 0.2] < 0.85


@pytest.mark.parametrize("bent", [list(c) for k in (1, 2) for c in itertools.combinations(TWO.edges, k)])
def test_a_tetrad_breaks_only_with_a_bend_on_both_sides(bent):
    scenario = bending.bent_scenario(bent)
    large = tl.large_sample_tetrad(scenario.model, scenario.settings, 0, SPLIT)
    both = all(any(child in pair for _, child in bent) for pair in (SPLIT[:2], SPLIT[2:]))
    assert (abs(large.tetrad) > 3 * large.error) == both


def test_the_shortcut():
    scenario = learning.shortcut_scenario(0.5)
    wishart, forest = (
        tl.compare(scenario.model, scenario.methods, **scenario.settings.values()).rates().accuracy
    )
    assert forest < 0.6 and wishart > 0.95
    assert sorted(set(tl.simulate(TWO, n=200_000, b=0).corr().round(2).to_numpy().flat)) == [0.35, 0.5, 1]


def test_practice_hides_the_answer_until_a_prediction(open_page):
    page, asked = open_page("learn", lesson="practice", questions="5"), question(5, 1, 1)
    assert asked.prompt in page.words and str(asked.explanation) not in page.words
    page.click("Yes" if asked.explanation.t_separated else "No")
    assert "Right." in page.words and str(asked.explanation) in page.words
    assert question(5, 1, 2).prompt in page.click("Next question").words
