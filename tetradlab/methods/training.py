"""What a method may know before it sees data: how to make its own training set."""

from dataclasses import dataclass

from tetradlab.errors import SettingError
from tetradlab.model.graph import Model
from tetradlab.model.presets import PRESET_TITLES, SMALL_PRESETS, preset
from tetradlab.options import option
from tetradlab.simulation.process import MAX_SEED, Process

OWN_MODEL = "own"


@dataclass(frozen=True, kw_only=True)
class Training(Process):
    """The forest's settings (Balster 2020, sections 4.4 and 4.5), on top of the process it trains on."""

    embedding: str = option(
        "joint",
        str,
        "Embedding",
        "Embed the four variables together, as two pairs, or one by one.",
        choices={"joint": "Joint", "pairs": "Pairs", "marginal": "Marginal"},
    )
    training_graphs: tuple[str, ...] = option(
        SMALL_PRESETS,
        tuple,
        "Training graphs",
        "The graphs whose samples the forest learns from.",
        choices={name: PRESET_TITLES[name] for name in SMALL_PRESETS} | {OWN_MODEL: "The model under test"},
    )
    distributions: int = option(
        150, int, "Distributions per graph", "Training samples drawn from each graph.", low=5, high=2000
    )
    weights: int = option(150, int, "Weights", "Random features in each embedding.", low=3, high=2000)
    trees: int = option(40, int, "Trees", "Trees in the random forest.", low=1, high=2000)
    training_noise: float | None = option(
        None,
        float,
        "Training noise level",
        "Train at one noise level and test at another.",
        low=0.05,
        high=10,
        unset="As in the test data",
    )
    training_seed: int = option(
        0, int, "Training seed", "Seeds the training samples, the weights and the trees.", high=MAX_SEED
    )
    own_model: Model | None = None  # what "own" trains on, if not the model under test

    @staticmethod
    def for_data(n: int) -> "Training":
        """The defaults, at about the size of a user's sample. Past 2,000 rows, embeddings hardly change."""
        return Training(n=min(int(float(f"{n:.1g}")), 2000))

    def training_models(self) -> dict[str, Model]:
        models = {name: preset(name) for name in self.training_graphs if name != OWN_MODEL}
        if OWN_MODEL in self.training_graphs:
            if self.own_model is None:
                raise SettingError("To train on your own model, pass it as `model`.")
            self.own_model.require_tetrads()
            models[OWN_MODEL] = self.own_model
        return models

    def training_process(self) -> Process:
        return self.narrow(Process).replace(noise=self.training_noise or self.noise)

    def training_for(self, model: Model | None) -> "Training":
        """Only what training depends on, so that equal results mean one forest can serve both."""
        values = {name: getattr(self, name) for name in Training.options()}
        values |= {"noise": self.training_noise or self.noise, "training_noise": None}
        return Training(
            **values, own_model=(self.own_model or model) if OWN_MODEL in self.training_graphs else None
        )
