"""Lesson 6: which bent arrows break a tetrad."""

import numpy as np
import streamlit as st

from tetradlab.data.simulation import draw
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.setup import Setup
from tetradlab.model.graph import Link
from tetradlab.model.presets import preset
from tetradlab.plots.marks import split_marks
from tetradlab.plots.relation import relation_figure
from tetradlab.plots.tetrads import interval_figure
from tetradlab.plots.tradeoff import tradeoff_figure
from tetradlab.ui.lessons.stage import SPLIT, Stage, Step
from tetradlab.ui.live import live_comparison
from tetradlab.ui.text import signed
from tetradlab.ui.why import large_sample

_MODEL = preset("one-t-separation")
_ARROWS = {str(link): link[:2] for link in _MODEL.links}


def bent_setup(bent: list[tuple[str, str]], b: float = 0.7) -> Setup:
    """Two factors, in which only these arrows bend, each by a square."""
    model = _MODEL.replace(bent=bent, linear=_MODEL.edges)
    return Setup(model, Settings(b=b, max_degree=2), ("wishart",), SPLIT)


def one_bend(stage: Stage) -> Setup:
    edge = _ARROWS[str(Link("L1", "X1"))]
    setup = bent_setup([edge], st.slider("Nonlinearity b", 0.0, 1.0, 0.3, 0.05, **stage.kept("b")))
    bent, straight = (
        draw(setup.model, settings, 0, [0]) for settings in (setup.settings, setup.settings.replace(b=0))
    )
    stage.show(figure=relation_figure(bent, straight, edge, setup.settings.b))
    now, before = (signed(drawn.samples.correlations[0, 0, 1]) for drawn in (bent, straight))
    stage.say(f"In this sample X1 correlates **{now}** with X2, against {before} at b = 0.")
    return setup


def which_bends(stage: Stage) -> Setup:
    chosen = st.pills(
        "Bent arrows",
        list(_ARROWS),
        selection_mode="multi",
        default=[str(Link("L1", "X1"))],
        **stage.kept("bent"),
    )
    setup = bent_setup([_ARROWS[name] for name in chosen])
    large = large_sample(setup, SPLIT)
    value, margin = np.array([large.tetrad]), 3 * large.error
    figure = interval_figure([""], value, value - margin, value + margin, "Tetrad of X1, X2 | X3, X4")
    stage.show(setup.model.replace(linear=()), split_marks(SPLIT), figure)
    verdict = "**broken**" if abs(large.tetrad) > margin + 1e-9 else "**still zero**, as far as that can tell"
    source = f"In {large.rows:,} rows" if large.rows else "Exactly,"
    stage.say(f"{source} the tetrad is {signed(large.tetrad, 3)} ± {margin:.3f}: {verdict}.")
    return setup


def the_test_suffers(stage: Stage) -> Setup:
    b = st.slider("Nonlinearity b", 0.0, 0.3, 0.0, 0.01, **stage.kept("b everywhere"))
    setup = Setup(_MODEL, Settings(b=b), ("wishart",))
    comparison, scores = live_comparison(setup)
    stage.show(figure=tradeoff_figure(comparison.outcomes))
    stage.follow(scores)
    for outcome in comparison.outcomes:
        stage.say(
            "The split stays t-separated in the graph, and the test keeps it in "
            f"**{outcome.rates.sensitivity}** of the samples."
        )
    return setup


STEPS: list[Step] = [one_bend, which_bends, the_test_suffers]
