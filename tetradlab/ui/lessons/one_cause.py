"""Lesson 1: one hidden cause."""

import streamlit as st

from tetradlab.arrays import Floats
from tetradlab.data.population import implied_correlations
from tetradlab.experiments.setup import Setup
from tetradlab.methods.tetrads import SplitCorrelations
from tetradlab.model.graph import Link
from tetradlab.model.presets import preset
from tetradlab.model.splits import all_splits
from tetradlab.plots.marks import coefficient_marks
from tetradlab.plots.tetrads import correlation_figure, products_figure
from tetradlab.ui.lessons.stage import Stage, Step, linear_setup
from tetradlab.ui.text import signed

_MODEL = preset("three-t-separations")
_LOADINGS = dict(zip(_MODEL.links, (0.8, 0.7, 0.6, 0.5), strict=True))


def _loadings(stage: Stage) -> dict[Link, float]:
    columns = [*st.columns(2), *st.columns(2)]
    return {
        link: column.slider(f"Loading of {link.target}", -0.95, 0.95, value, 0.05, **stage.kept(link.target))
        for column, (link, value) in zip(columns, _LOADINGS.items(), strict=True)
    }


def _tetrads(correlations: Floats) -> str:
    return ", ".join(signed(tetrad, 3) for tetrad in SplitCorrelations(correlations, all_splits(4)).tetrad[0])


def correlations(stage: Stage) -> Setup:
    loadings = _loadings(stage)
    r = implied_correlations(_MODEL, loadings)[:4, :4]
    stage.show(_MODEL, coefficient_marks(loadings), correlation_figure(r, _MODEL.observed))
    first, second, *_ = map(signed, loadings.values())
    stage.say(f"X1 and X2 correlate {first} × {second} = **{signed(r[0, 1])}**.")
    return linear_setup(_MODEL)


def tetrads(stage: Stage) -> Setup:
    loadings = _loadings(stage)
    r = implied_correlations(_MODEL, loadings)[:4, :4]
    stage.show(_MODEL, coefficient_marks(loadings), products_figure(r, _MODEL.observed))
    stage.say(f"The three tetrads are **{_tetrads(r)}**.")
    return linear_setup(_MODEL)


def second_cause(stage: Stage) -> Setup:
    extra = st.slider("Extra covariance of X1 and X2", -0.4, 0.4, 0.0, 0.05, **stage.kept("extra"))
    coefficients = _LOADINGS | ({Link.between("X1", "X2"): extra} if extra else {})
    model = _MODEL.with_links(coefficients)
    r = implied_correlations(model, coefficients)[:4, :4]
    stage.show(model, coefficient_marks(coefficients), products_figure(r, model.observed))
    stage.say(f"The three tetrads are **{_tetrads(r)}**.")
    return linear_setup(model)


STEPS: list[Step] = [correlations, tetrads, second_cause]
