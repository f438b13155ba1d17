"""The Classifier page's walk through the forest, from one sample to the vote."""

from typing import cast

import streamlit as st

from tetradlab.experiments.cell import Cell
from tetradlab.methods.catalogue import get_method
from tetradlab.methods.forest.classifier import Forest
from tetradlab.methods.forest.embedding import BANDWIDTHS
from tetradlab.model.splits import split_name
from tetradlab.plots import pipeline
from tetradlab.progress import stage
from tetradlab.sharing.scenario import Scenario
from tetradlab.teaching.forest_inspection import ForestInspection, inspect_forest
from tetradlab.ui.components.chart import chart
from tetradlab.ui.components.progress import when_done
from tetradlab.ui.runtime import jobs, live
from tetradlab.ui.runtime.scheduler import Job
from tetradlab.ui.runtime.shared_work import scorer_key, shared_scorer


def inspection_of(scenario: Scenario) -> ForestInspection | None:
    """None, with progress on the page, until it is ready."""
    model, settings, forest = scenario.model, scenario.settings, get_method("forest")
    model.require_tetrads()
    cell = Cell(model, forest, settings)
    training = cell.training

    def work(job: Job) -> ForestInspection:
        trained = cast(Forest, shared_scorer(job, forest, training, stage(job.progress, 0, 0.8)))
        return inspect_forest(trained, model, settings, stage(job.progress, 0.8, 1))

    seconds = live.affordable_seconds(cell)
    key = ("inspection", settings.samples_key(model), training)
    return when_done(forest.label, jobs.request("view", key, work, seconds, scorer_key(forest, training)))


def pipeline_view(scenario: Scenario) -> None:
    if (inspection := inspection_of(scenario)) is None:
        return
    splits = [[scenario.model.observed[i] for i in split] for split in inspection.truth.splits.T]
    labels = {split_name(*names): k for k, names in enumerate(splits)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picked = labels[st.selectbox("Split", list(labels), width=300)]
        feature = st.slider("Random feature", 1, inspection.embedding.n_components, 2) - 1
    values = inspection.values[inspection.truth.splits[:, picked]]
    sample, wave, vector = st.columns(3)
    with sample:
        st.markdown(f"**1. A sample** of the four variables: {values.shape[1]:,} of its rows.")
        chart(pipeline.sample_figure(values, splits[picked]), "sample", "small")
    with wave:
        st.markdown(f"**2. A random feature** at {BANDWIDTHS[feature % 3]:g} × γ, and its mean.")
        weights, phase = inspection.embedding.weights_[:, feature], inspection.embedding.phases_[feature]
        chart(pipeline.feature_figure(values, weights, phase), "wave", "small")
    with vector:
        st.markdown(f"**3. The embedding**: {inspection.features.shape[1]:,} such means, scaled.")
        chart(pipeline.embedding_figure(inspection.features[picked], feature), "vector", "small")
    landscape, vote = st.columns([2, 1])
    with landscape:
        help = "A projection onto the two directions that covary most with the label (partial least squares)."
        title = "**4. A map** of training embeddings (small), with this model's splits (large)."
        st.markdown(title, help=help)
        chart(pipeline.map_figure(inspection, picked), "map", "medium")
    with vote:
        votes, truth = inspection.votes[picked], "is" if inspection.truth.separated[picked] else "is not"
        count = f"{votes.sum()} of {len(votes)} trees say t-separated"
        st.markdown(f"**5. The vote**: {count}. In the graph it **{truth}**.")
        chart(pipeline.vote_figure(votes), "vote", "medium")
