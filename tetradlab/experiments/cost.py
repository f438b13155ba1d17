"""Rough costs, to say how long work will take and to refuse what is absurd before it starts."""

from dataclasses import dataclass

from tetradlab.errors import SettingError
from tetradlab.experiments.settings import Settings
from tetradlab.methods.method import Method
from tetradlab.model.graph import Model


@dataclass(frozen=True)
class Budget:
    """The most that one request may take."""

    seconds: float
    bytes: float
    advice: str

    def check(self, what: str, seconds: float, size: float) -> None:
        if seconds > self.seconds:
            limit = duration(self.seconds)
            raise SettingError(
                f"{what} would take about {duration(seconds)}; the limit is {limit}. {self.advice}"
            )
        if size > self.bytes:
            needs = f"would need about {size / 1e6:,.0f} MB; the limit is {self.bytes / 1e6:,.0f} MB"
            raise SettingError(f"{what} {needs}. {self.advice}")


def simulation_seconds(model: Model, settings: Settings) -> float:
    edges = len(model.edges) + 2 * len(model.bidirected)
    return settings.replicates_for(model) * (
        3e-5 + settings.n * (1.3e-8 * len(model.families) + 5e-9 * edges)
    )


def scoring_seconds(method: Method, model: Model, settings: Settings) -> float:
    each = method.seconds(settings, len(model.observed), settings.splits_for(model))
    return settings.replicates_for(model) * each


def training_seconds(method: Method, model: Model, settings: Settings) -> float:
    return method.trainer.seconds(settings.training_for(model)) if method.trainer else 0.0


def working_bytes(method: Method, model: Model, settings: Settings) -> float:
    training = method.trainer.bytes(settings.training_for(model)) if method.trainer else 0.0
    return training + 20 * settings.n * len(model.families)


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60), ("seconds", 1)):
        if seconds >= 1.5 * length:
            return f"{seconds / length:,.0f} {unit}"
    return "a second"
