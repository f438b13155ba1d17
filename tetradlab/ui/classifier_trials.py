"""The views of the Classifier page."""

import textwrap
from typing import cast

import streamlit as st

from tetradlab.experiments.anatomy import Anatomy, dissect
from tetradlab.experiments.calibration import reliability
from tetradlab.experiments.grid import grid
from tetradlab.experiments.setup import Setup
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.catalogue.forest import Forest
from tetradlab.methods.embedding import BANDWIDTHS
from tetradlab.methods.training import OWN_MODEL
from tetradlab.model.changes import is_among
from tetradlab.model.presets import BASIC_PRESETS, PRESET_TITLES, preset, preset_name
from tetradlab.model.splits import split_name
from tetradlab.plots import pipeline
from tetradlab.plots.sweeps import accuracy_bars, curves_figure, model_title
from tetradlab.progress import stage
from tetradlab.ui import jobs, live, workspace
from tetradlab.ui.controls import model_chooser
from tetradlab.ui.frame import chart
from tetradlab.ui.text import headline, plain
from tetradlab.ui.widgets import bound, setting
from tetradlab.ui.workshop import Job

FOREST_CONTROLS = ("embedding", "distributions", "weights", "trees", "training_graphs")
_METHODS = ("wishart", "forest", "general")
_NOISE_LEVELS = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0)
_HELD_OUT_GRAPHS = 600


def forest_controls(setup: Setup) -> None:
    model_chooser(setup)
    st.toggle(
        "Train on this model alone",
        help="The confirmatory use: if the model is your hypothesis, the forest can learn from it.",
        **bound(
            "train on own",
            setup.settings.training_graphs == (OWN_MODEL,),
            lambda on: workspace.change_settings(
                training_graphs=(OWN_MODEL,) if on else Setup().settings.training_graphs
            ),
        ),
    )
    for name in FOREST_CONTROLS:
        setting(name)


def anatomy_of(setup: Setup) -> Anatomy | None:
    """None, with progress on the page, until it is ready."""
    model, settings, forest = setup.model, setup.settings, get_method("forest")
    model.require_tetrads()
    training = settings.training_for(model)

    def work(job: Job) -> Anatomy:
        trained = cast(Forest, live.shared_scorer(job, forest, training, stage(job.progress, 0, 0.8)))
        return dissect(trained, model, settings, stage(job.progress, 0.8, 1))

    seconds = live.affordable_seconds(forest, model, settings)
    key = ("anatomy", settings.sampling_for(model), training)
    return jobs.when_done(
        forest.label, jobs.request("view", key, work, seconds, live.scorer_key(forest, training))
    )


def pipeline_view(setup: Setup) -> None:
    if (anatomy := anatomy_of(setup)) is None:
        return
    splits = [[setup.model.observed[i] for i in split] for split in anatomy.truth.splits.T]
    labels = {split_name(*names): k for k, names in enumerate(splits)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = labels[st.selectbox("Split", list(labels), width=300)]
        feature = st.slider("Random feature", 1, anatomy.embedding.n_components, 2) - 1
    values = anatomy.values[anatomy.truth.splits[:, picked]]
    sample, wave, vector = st.columns(3)
    with sample:
        st.markdown(f"**1. A sample** of the four variables: {values.shape[1]:,} of its rows.")
        chart(pipeline.sample_figure(values, splits[picked]), "sample", "small")
    with wave:
        st.markdown(f"**2. A random feature** at {BANDWIDTHS[feature % 3]:g} × γ, and its mean.")
        chart(
            pipeline.feature_figure(
                values, anatomy.embedding.weights_[:, feature], anatomy.embedding.phases_[feature]
            ),
            "wave",
            "small",
        )
    with vector:
        st.markdown(f"**3. The embedding**: {anatomy.features.shape[1]:,} such means, scaled.")
        chart(pipeline.embedding_figure(anatomy.features[picked], feature), "vector", "small")
    landscape, vote = st.columns([2, 1])
    with landscape:
        help = "A projection onto the two directions that covary most with the label (partial least squares)."
        st.markdown(
            "**4. A map** of training embeddings (small), with this model's splits (large).", help=help
        )
        chart(pipeline.map_figure(anatomy, picked), "map", "medium")
    with vote:
        votes, truth = anatomy.votes[picked], "is" if anatomy.truth.separated[picked] else "is not"
        st.markdown(
            f"**5. The vote**: {votes.sum()} of {len(votes)} trees say t-separated. In the graph it "
            f"**{truth}**."
        )
        chart(pipeline.vote_figure(votes), "vote", "medium")


def transfer_view(setup: Setup) -> None:
    settings = setup.settings.with_own_model(setup.model)
    models = {name: preset(name) for name in PRESET_TITLES} | {
        preset_name(setup.model) or "Your model": setup.model
    }
    seen = settings.training_for(setup.model).training_models().values()
    known = {name: is_among(model, seen) for name, model in models.items()}
    ordered = {name: models[name] for name in sorted(models, key=lambda name: not known[name])}
    if (table := live.swept_rates("view", grid(ordered, _METHODS, settings, {}))) is None:
        return
    labels = [
        f"{_two_lines(model_title(name))}<br><b>{'trained on' if known[name] else 'new'}</b>"
        for name in table.model
    ]
    chart(accuracy_bars(table, labels), "transfer")
    means = table.groupby(["method", table.model.map(known)]).accuracy.mean()
    text = (
        f"The forest judges {means['forest', True]:.0%} of the splits rightly on the graphs that it was "
        "trained on"
    )
    if not all(known.values()):
        others = "; ".join(
            f"the {get_method(key).phrase} has {means[key, False]:.0%}" for key in ("wishart", "general")
        )
        text += f", and {means['forest', False]:.0%} on the others (where {others})"
    headline(f"{text}.")


def _two_lines(title: str) -> str:
    return "<br>".join(textwrap.wrap(title.removesuffix(" impurity").removesuffix(" model"), 9))


def noise_view(setup: Setup) -> None:
    trained_at = setup.settings.training_process().noise
    settings = setup.settings.with_own_model(setup.model).replace(b=0, training_noise=trained_at)
    models = {name: preset(name) for name in BASIC_PRESETS}
    cells = grid(models, _METHODS, settings, {"noise": sorted({*_NOISE_LEVELS, trained_at})})
    if (table := live.swept_rates("view", cells)) is None:
        return
    chart(curves_figure(table, "accuracy", "noise"), "noise")
    accuracy = table.set_index(["model", "noise", "method"]).accuracy.unstack()
    model, noise = worst = cast(tuple[str, float], accuracy.forest.idxmin())
    headline(
        plain(
            f"Only the noise changes, and the data is linear. On the model “{model_title(model)}” the "
            "forest goes from "
            f"{accuracy.forest[model, trained_at]:.0%} at its training noise of {trained_at:g} to "
            f"{accuracy.forest[worst]:.0%} "
            f"at {noise:g}, where the Wishart test has {accuracy.wishart[worst]:.0%}."
        )
    )
    st.caption(
        "With one noise level, every loading in the training data is the same. The forest can then learn "
        "how large "
        "the correlations are instead of the constraint, which is also why it fails on larger graphs."
    )


def reliability_view(setup: Setup) -> None:
    job = jobs.request("view", "reliability", lambda job: reliability(_HELD_OUT_GRAPHS, job.progress), 3)
    if (found := jobs.when_done("General classifier", job)) is None:
        return
    chart(pipeline.reliability_figure(found), "reliability")
    headline(
        f"On {found.graphs} random graphs that it was not trained on, the general classifier's "
        "probabilities are off "
        f"by {found.error:.3f} on average (the expected calibration error)."
    )
    st.caption(
        "It needs no training here: it learned once, from random graphs of many sizes, noises and curves."
    )


VIEWS = {
    "Inside the forest": pipeline_view,
    "Other graphs": transfer_view,
    "Change the noise": noise_view,
    "General classifier": reliability_view,
}
