"""Classifier: look inside the forest, and see where it fails."""

from tetradlab.ui.classifier.controls import FOREST_SETTINGS, forest_controls
from tetradlab.ui.classifier.inside import pipeline_view
from tetradlab.ui.classifier.trials import noise_view, reliability_view, transfer_view
from tetradlab.ui.components.controls import drawer
from tetradlab.ui.components.frame import page, regions
from tetradlab.ui.components.text import messages
from tetradlab.ui.components.widgets import open_tab
from tetradlab.ui.state.classifier import View

VIEWS: dict[View, str] = {
    "inside": "Inside the forest",
    "graphs": "Other graphs",
    "noise": "Change the noise",
    "general": "General classifier",
}

with page("classifier", "Inside the classifiers") as visit:
    state, scenario = visit.classifier, visit.explore.scenario
    controls, tabs = regions("classifier", 2)
    with controls:
        forest_controls(visit.explore)
    with tabs:
        tab = open_tab(VIEWS, state.view, lambda visit, view: visit.classifier.replace(view=view))
    with tab, messages():
        if state.view == "inside":
            pipeline_view(state, scenario)
        elif state.view == "graphs":
            transfer_view(scenario)
        elif state.view == "noise":
            noise_view(scenario)
        else:
            reliability_view()
    drawer(visit.explore, leave_out=FOREST_SETTINGS)
