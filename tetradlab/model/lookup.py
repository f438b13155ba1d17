"""What users may pass where a model is expected."""

from tetradlab.errors import ModelError, require_type
from tetradlab.model.graph import Model
from tetradlab.model.presets import preset

ModelLike = Model | str  # a model, a preset's name, or lavaan or DAGitty text


def is_model_text(text: str) -> bool:
    """Whether it has an operator. A tilde alone is none, since it can start a path."""
    return any(sign in text for sign in ("=~", "~ ", "~~", "{", "->"))


def as_model(model: ModelLike) -> Model:
    """The model itself, the preset with this name, or the model that this text describes."""
    from tetradlab.model.formats.text import parse_model  # the formats import this module for their writers

    if isinstance(model, Model):
        return model
    require_type(model, str, "A model is a Model, a preset's name or model text", ModelError)
    if is_model_text(model) or "~" in model[1:] or "<-" in model:  # also y~x, as no path is expected here
        return parse_model(model)
    return preset(model)
