"""Lesson 5: from population to sample."""

import numpy as np
import streamlit as st

from tetradlab.arrays import Floats
from tetradlab.data.simulated import sample_batches
from tetradlab.experiments.comparison import Outcome
from tetradlab.experiments.settings import Settings
from tetradlab.experiments.truth import choose_splits
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.tests.wishart import wishart_moments
from tetradlab.methods.tetrads import two_sided_pvalue
from tetradlab.model.graph import Model
from tetradlab.model.presets import preset
from tetradlab.model.splits import all_splits
from tetradlab.plots.histograms import score_histograms
from tetradlab.plots.tetrads import sampling_figure
from tetradlab.sharing.scenario import Scenario
from tetradlab.simulation.process import Process
from tetradlab.ui.components.text import signed
from tetradlab.ui.learn.step import Step, StepView
from tetradlab.ui.runtime import jobs
from tetradlab.wording import counted

_TWO_FACTORS, _WRONG = preset("one-t-separation"), preset("cross-construct")
_SIZES = (20, 50, 100, 200, 500, 1000)
_BLOCK, _MOST = 200, 1000


def _drawn(model: Model, n: int, count: int) -> Floats:
    """Tetrads and p-values of the first `count` samples: shape (2, count, splits)."""

    def block(start: int) -> Floats:
        batches = sample_batches(model, Process(b=0, n=n), 0, range(start, start + _BLOCK))
        tetrad, error = np.concatenate(
            [wishart_moments(samples, all_splits(4)) for samples in batches], axis=1
        )
        return np.stack([tetrad, two_sided_pvalue(tetrad / error)])

    starts = range(0, max(count, 1), _BLOCK)
    blocks = [jobs.SCHEDULER.shared(("drawn", model, n, start), lambda: block(start)) for start in starts]  # noqa: B023
    return np.concatenate(blocks, axis=1)[:, :count]


def _size(view: StepView, default: int = 200) -> int:
    return view.select_slider("Sample size n", _SIZES, default, f"n {default}")


def _count(view: StepView) -> int:
    name, allowed = "samples", range(1, _MOST + 1)
    count = view.value(name, 1, allowed)
    with st.container(horizontal=True):
        view.counter("Draw one", name, lambda k: k + 1, allowed, type="primary", disabled=count + 1 > _MOST)
        view.counter(
            f"Draw {_BLOCK}",
            name,
            lambda k: k + _BLOCK,
            allowed,
            type="primary",
            disabled=count + _BLOCK > _MOST,
        )
        view.counter("Start again", name, lambda k: 1, allowed, type="tertiary")
    return count


def _scenario(model: Model, n: int, count: int, level: float = 0.05) -> Scenario:
    return Scenario(model, Settings(b=0, n=n, level=level, replicates=count), ("wishart",))


def _outcome(model: Model, n: int, count: int, level: float) -> Outcome:
    return Outcome(get_method("wishart"), _drawn(model, n, count)[1], choose_splits(model, 3, 0), level)


def tetrads_vary(view: StepView) -> Scenario:
    count, n = _count(view), _size(view)
    tetrads = _drawn(_TWO_FACTORS, n, count)[0, :, :2]
    titles = ["X1, X2 | X3, X4: t-separated", "X1, X3 | X2, X4: not t-separated"]
    view.show(figure=sampling_figure(tetrads, titles, 0.45))
    zero, other = (signed(value, 3) for value in tetrads[-1])
    view.say(
        f"Sample {count:,} gives tetrads of **{zero}** and **{other}**. The means so far are "
        f"{' and '.join(signed(m, 3) for m in tetrads.mean(axis=0))}."
    )
    return _scenario(_TWO_FACTORS, n, count)


def pvalues(view: StepView) -> Scenario:
    count, n = _count(view), _size(view)
    level = view.select_slider("Significance level", (0.01, 0.05, 0.1, 0.2, 0.5), 0.05, "level")
    outcome = _outcome(_TWO_FACTORS, n, count, level)
    view.show(figure=score_histograms(outcome))
    view.say(
        f"Over {counted(count, 'sample')}, the sensitivity is **{outcome.rates.sensitivity}** "
        f"and the specificity **{outcome.rates.specificity}**."
    )
    return _scenario(_TWO_FACTORS, n, count, level)


def not_confirming(view: StepView) -> Scenario:
    n = _size(view, 50)
    outcome = _outcome(_WRONG, n, _BLOCK, 0.05)
    view.show(_WRONG, None, score_histograms(outcome))
    view.say(
        f"No tetrad is zero here, yet at n = {n:,} the test keeps "
        f"**{1 - outcome.rates.specificity.value:.0%}** of them."
    )
    return _scenario(_WRONG, n, _BLOCK)


STEPS: list[Step] = [tetrads_vary, pvalues, not_confirming]
