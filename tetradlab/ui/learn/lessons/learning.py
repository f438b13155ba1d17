"""Lesson 7: learning a test, and the shortcut that the forest takes."""

import numpy as np

from tetradlab.data.simulated import draw_samples
from tetradlab.experiments.settings import Settings
from tetradlab.methods.forest.embedding import KernelMeanEmbedding
from tetradlab.model.presets import BASIC_PRESETS, preset
from tetradlab.model.splits import all_splits
from tetradlab.plots.pipeline import fingerprints_figure
from tetradlab.plots.tradeoff import tradeoff_figure
from tetradlab.sharing.scenario import Scenario
from tetradlab.simulation.population import large_sample_tetrad
from tetradlab.simulation.process import Process
from tetradlab.teaching.summary import summarise
from tetradlab.ui.learn.step import Step, StepView
from tetradlab.ui.runtime.live import live_comparison

_MODEL = preset("one-t-separation")
_METHODS = ("wishart", "forest")
_SAMPLES, _FEATURES = 6, 24


def shortcut_scenario(noise: float) -> Scenario:
    return Scenario(
        _MODEL, Settings(b=0, noise=noise, training_noise=1.0, training_graphs=BASIC_PRESETS), _METHODS
    )


def fingerprints(view: StepView) -> Scenario:
    settings = Settings(b=0, n=view.select_slider("Sample size n", (50, 200, 1000, 5000), 200, "n"))
    samples = draw_samples(_MODEL, settings.process, 0, range(_SAMPLES))
    embedding = KernelMeanEmbedding(_FEATURES).fit(draw_samples(_MODEL, Process(b=0), 0, [0]))
    features = embedding.embed(samples, all_splits(4)[:, :2]).swapaxes(0, 1)
    features -= features.mean(axis=(0, 1))
    view.show(
        figure=fingerprints_figure(
            dict(zip(("X1, X2 | X3, X4: t-separated", "X1, X3 | X2, X4: not"), features, strict=True))
        )
    )
    centres = features.mean(axis=1, keepdims=True)
    ratio = np.linalg.norm(centres[0] - centres[1]) / np.linalg.norm(features - centres, axis=2).mean()
    view.say(
        f"The two kinds lie **{ratio:.1f} times** as far apart as a sample lies from the mean of its own "
        "kind."
    )
    return Scenario(_MODEL, settings, _METHODS)


def contest(view: StepView) -> Scenario:
    b = view.select_slider("Nonlinearity b", (0.0, 0.02, 0.05, 0.1, 0.2), 0.1, "b")
    scenario = Scenario(_MODEL, Settings(b=b), _METHODS)
    comparison, scores = live_comparison(scenario)
    view.show(figure=tradeoff_figure(comparison.outcomes))
    view.follow(scores)
    view.say(summarise(comparison))
    return scenario


def shortcut(view: StepView) -> Scenario:
    scenario = shortcut_scenario(
        view.select_slider("Noise level in the test data", (0.25, 0.5, 0.75, 1.0, 1.5, 2.0), 1.0, "noise")
    )
    comparison, scores = live_comparison(scenario)
    view.show(figure=tradeoff_figure(comparison.outcomes))
    view.follow(scores)
    within, between = large_sample_tetrad(_MODEL, scenario.settings, 0, ("X1", "X4", "X2", "X3")).block[0]
    accuracies = " and ".join(
        f"the {o.method.phrase} gets **{o.rates.accuracy}**" for o in comparison.outcomes
    )
    view.say(
        f"The correlations are now {within:.2f} within a factor and {between:.2f} between factors; "
        f"{accuracies} right."
    )
    return scenario


STEPS: list[Step] = [fingerprints, contest, shortcut]
