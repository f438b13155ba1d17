"""Lesson 6: which bent arrows break a tetrad."""

import numpy as np

from tetradlab.data.simulated import observed_samples
from tetradlab.experiments.settings import Settings
from tetradlab.model.graph import Edge
from tetradlab.model.presets import preset
from tetradlab.plots.marks import split_marks
from tetradlab.plots.relation import relation_figure
from tetradlab.plots.tetrads import interval_figure
from tetradlab.plots.tradeoff import tradeoff_figure
from tetradlab.sharing.scenario import Scenario
from tetradlab.simulation.simulator import draw
from tetradlab.ui.components.text import signed
from tetradlab.ui.learn.step import SPLIT, Step, StepView
from tetradlab.ui.runtime.live import large_sample, live_comparison

_MODEL = preset("one-t-separation")
_ARROWS = {str(edge): edge[:2] for edge in _MODEL.all_edges}


def bent_scenario(bent: list[tuple[str, str]], b: float = 0.7) -> Scenario:
    """Two factors, in which only these arrows bend, each by a square."""
    model = _MODEL.replace(bent=bent, linear=_MODEL.edges)
    return Scenario(model, Settings(b=b, max_degree=2), ("wishart",), SPLIT)


def one_bend(view: StepView) -> Scenario:
    edge = _ARROWS[str(Edge("L1", "X1"))]
    scenario = bent_scenario([edge], view.slider("Nonlinearity b", 0.0, 1.0, 0.3, 0.05, "b"))
    bent, straight = (
        draw(scenario.model, settings.process, 0, [0])
        for settings in (scenario.settings, scenario.settings.replace(b=0))
    )
    view.show(figure=relation_figure(bent, straight, edge, scenario.settings.process.b))
    now, before = (signed(observed_samples(drawn).correlations[0, 0, 1]) for drawn in (bent, straight))
    view.say(f"In this sample X1 correlates **{now}** with X2, against {before} at b = 0.")
    return scenario


def which_bends(view: StepView) -> Scenario:
    chosen = view.choose_several("Bent arrows", list(_ARROWS), [str(Edge("L1", "X1"))])
    scenario = bent_scenario([_ARROWS[name] for name in chosen])
    large = large_sample(scenario, SPLIT)
    value, margin = np.array([large.tetrad]), 3 * large.error
    figure = interval_figure([""], value, value - margin, value + margin, "Tetrad of X1, X2 | X3, X4")
    view.show(scenario.model.replace(linear=()), split_marks(SPLIT), figure)
    verdict = "**broken**" if abs(large.tetrad) > margin + 1e-9 else "**still zero**, as far as that can tell"
    source = f"In {large.rows:,} rows" if large.rows else "Exactly,"
    view.say(f"{source} the tetrad is {signed(large.tetrad, 3)} ± {margin:.3f}: {verdict}.")
    return scenario


def the_test_suffers(view: StepView) -> Scenario:
    b = view.slider("Nonlinearity b", 0.0, 0.3, 0.0, 0.01, "b everywhere")
    scenario = Scenario(_MODEL, Settings(b=b), ("wishart",))
    comparison, scores = live_comparison(scenario)
    view.show(figure=tradeoff_figure(comparison.outcomes))
    view.follow(scores)
    for outcome in comparison.outcomes:
        view.say(
            "The split stays t-separated in the graph, and the test keeps it in "
            f"**{outcome.rates.sensitivity}** of the samples."
        )
    return scenario


STEPS: list[Step] = [one_bend, which_bends, the_test_suffers]
