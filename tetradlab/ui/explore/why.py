"""The picked split in the graph, in a large sample, and to each method."""

import streamlit as st

from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.components.progress import watch
from tetradlab.ui.components.text import signed
from tetradlab.ui.components.why import Why, correlation_block, graph_reason, invite_to_pick, verdict_table
from tetradlab.ui.runtime import live


def why_panel(scenario: Scenario, reason: Why | None) -> None:
    if reason is None:
        invite_to_pick("Splits")
        return
    split = reason.explanation.split
    graph_reason(reason)
    large = live.large_sample(scenario, split)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="content"):
            correlation_block(split, large.block)
        error = f" ± {2 * large.error:.3f}" if large.rows else ""
        source = f"from {large.rows:,} rows" if large.rows else "exact"
        st.markdown(
            f"Large-sample tetrad at b = {scenario.settings.process.b:g}:  \n"
            f"**{signed(large.tetrad, 3)}{error}** ({source})",
            help="With the first sample's coefficients. The formula above holds for linear relations; "
            "bent arrows can move a t-separated split's tetrad away from zero.",
        )
    scores = live.split_scores(scenario, split)
    verdict_table(scores.ready, scenario.settings.sampling.level, "In the first sample")
    watch(scores.pending)
