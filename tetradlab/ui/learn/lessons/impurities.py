"""Lesson 4: the three impurities, and models that tetrads cannot tell apart."""

from tetradlab.model.formats.text import parse_model
from tetradlab.model.graph import Edge, Model
from tetradlab.model.presets import preset
from tetradlab.model.separation import t_separations
from tetradlab.model.splits import split_name
from tetradlab.plots.marks import Mark, Marks
from tetradlab.sharing.scenario import Scenario
from tetradlab.ui.learn.step import Step, StepView, linear_scenario

IMPURITIES = {
    "Intra-construct": ("intra-construct", Edge("X2", "X3")),
    "Cross-construct": ("cross-construct", Edge("X2", "X3")),
    "Latent-measure": ("latent-measure", Edge("L2", "X5")),
}
LOOKALIKES = {
    "Two factors": preset("one-t-separation"),
    "The same, reversed": parse_model("L1 =~ X1 + X2; L2 =~ X3 + X4; L1 ~ L2"),
    "One factor, correlated errors": parse_model("L1 =~ X1 + X2 + X3 + X4; X1 ~~ X2"),
    "X1 and X2 as causes": parse_model("dag { X1 X2 X3 X4 L1 [latent] {X1 X2} -> L1 -> {X3 X4} X1 <-> X2 }"),
}


def _listed(model: Model) -> str:
    table = t_separations(model)
    names = [split_name(*row) for row in table[table.t_separated][list("abcd")].to_numpy()]
    return f"**{len(names)} of {len(table)}** splits are t-separated" + (
        f": {'; '.join(names)}." if names else "."
    )


def three_kinds(view: StepView) -> Scenario:
    name, edge = IMPURITIES[view.choose("Impurity", list(IMPURITIES))]
    model = preset(name)
    pure = t_separations(model.with_edges(other for other in model.all_edges if other != edge))
    view.show(model, Marks(edges={edge: Mark("warn")}))
    view.say(f"{_listed(model)} Without the marked arrow it would be {pure.t_separated.sum()}.")
    return linear_scenario(model)


def lookalikes(view: StepView) -> Scenario:
    model = LOOKALIKES[view.choose("Story", list(LOOKALIKES))]
    view.show(model)
    view.say(_listed(model))
    return linear_scenario(model)


STEPS: list[Step] = [three_kinds, lookalikes]
