"""The Classifier page's walk through the forest, from one sample to the vote."""

from typing import cast

import streamlit as st

from tetradlab.experiments.anatomy import Anatomy, dissect
from tetradlab.experiments.setup import Setup
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.catalogue.forest import Forest
from tetradlab.methods.embedding import BANDWIDTHS
from tetradlab.model.splits import split_name
from tetradlab.plots import pipeline
from tetradlab.progress import stage
from tetradlab.ui import jobs, live
from tetradlab.ui.frame import chart
from tetradlab.ui.shared_work import scorer_key, shared_scorer
from tetradlab.ui.workshop import Job


def anatomy_of(setup: Setup) -> Anatomy | None:
    """None, with progress on the page, until it is ready."""
    model, settings, forest = setup.model, setup.settings, get_method("forest")
    model.require_tetrads()
    training = settings.training_for(model)

    def work(job: Job) -> Anatomy:
        trained = cast(Forest, shared_scorer(job, forest, training, stage(job.progress, 0, 0.8)))
        return dissect(trained, model, settings, stage(job.progress, 0.8, 1))

    seconds = live.affordable_seconds(forest, model, settings)
    key = ("anatomy", settings.sampling_for(model), training)
    return jobs.when_done(
        forest.label, jobs.request("view", key, work, seconds, scorer_key(forest, training))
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
        weights, phase = anatomy.embedding.weights_[:, feature], anatomy.embedding.phases_[feature]
        chart(pipeline.feature_figure(values, weights, phase), "wave", "small")
    with vector:
        st.markdown(f"**3. The embedding**: {anatomy.features.shape[1]:,} such means, scaled.")
        chart(pipeline.embedding_figure(anatomy.features[picked], feature), "vector", "small")
    landscape, vote = st.columns([2, 1])
    with landscape:
        help = "A projection onto the two directions that covary most with the label (partial least squares)."
        title = "**4. A map** of training embeddings (small), with this model's splits (large)."
        st.markdown(title, help=help)
        chart(pipeline.map_figure(anatomy, picked), "map", "medium")
    with vote:
        votes, truth = anatomy.votes[picked], "is" if anatomy.truth.separated[picked] else "is not"
        count = f"{votes.sum()} of {len(votes)} trees say t-separated"
        st.markdown(f"**5. The vote**: {count}. In the graph it **{truth}**.")
        chart(pipeline.vote_figure(votes), "vote", "medium")
