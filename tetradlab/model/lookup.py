"""What users may pass where a model is expected."""

from tetradlab.errors import ModelError
from tetradlab.model.formats.text import parse_model
from tetradlab.model.graph import Model
from tetradlab.model.presets import preset

ModelLike = Model | str  # a model, a preset's name, or lavaan or DAGitty text


def is_model_text(text: str) -> bool:
    """Whether it has an operator. A tilde alone is none, since it can start a path."""
    return any(sign in text for sign in ("=~", "~ ", "~~", "{", "->"))


def as_model(model: ModelLike) -> Model:
    if isinstance(model, Model):
        return model
    if not isinstance(model, str):
        raise ModelError(f"A model is a Model, a preset's name or model text, not {type(model).__name__}.")
    return parse_model(model) if is_model_text(model) else preset(model)
