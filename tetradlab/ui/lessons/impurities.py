"""Lesson 4: the three impurities, and models that tetrads cannot tell apart."""

from tetradlab.experiments.setup import Setup
from tetradlab.model.graph import Link, Model
from tetradlab.model.presets import preset
from tetradlab.model.separation import t_separations
from tetradlab.model.splits import split_name
from tetradlab.model.text import parse_model
from tetradlab.plots.marks import Mark, Marks
from tetradlab.ui.lessons.stage import Stage, Step, linear_setup

IMPURITIES = {
    "Intra-construct": ("intra-construct", Link("X2", "X3")),
    "Cross-construct": ("cross-construct", Link("X2", "X3")),
    "Latent-measure": ("latent-measure", Link("L2", "X5")),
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


def three_kinds(stage: Stage) -> Setup:
    name, link = IMPURITIES[stage.choose("Impurity", list(IMPURITIES))]
    model = preset(name)
    pure = t_separations(model.with_links(other for other in model.links if other != link))
    stage.show(model, Marks(edges={link: Mark("warn")}))
    stage.say(f"{_listed(model)} Without the marked arrow it would be {pure.t_separated.sum()}.")
    return linear_setup(model)


def lookalikes(stage: Stage) -> Setup:
    model = LOOKALIKES[stage.choose("Story", list(LOOKALIKES))]
    stage.show(model)
    stage.say(_listed(model))
    return linear_setup(model)


STEPS: list[Step] = [three_kinds, lookalikes]
