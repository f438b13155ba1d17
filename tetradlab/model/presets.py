"""The seven graphs of Balster (2020), figures 4.1 to 4.7."""

from collections.abc import Iterable

from tetradlab.errors import ModelError, require_type
from tetradlab.model.graph import Model, NodePair

PRESET_TITLES = {
    "three-t-separations": "One factor",
    "one-t-separation": "Two factors",
    "cross-construct": "Cross-construct impurity",
    "intra-construct": "Intra-construct impurity",
    "latent-measure": "Latent-measure impurity",
    "large-pure": "Large pure model",
    "large-impure": "Large impure model",
}
BASIC_PRESETS = tuple(PRESET_TITLES)[:2]
SMALL_PRESETS = tuple(PRESET_TITLES)[:5]


def star_model(factors: int, indicators: int, extra: Iterable[NodePair] = ()) -> Model:
    """L1 is the parent of the other factors, and each factor has its own indicators."""
    latents = [f"L{k + 1}" for k in range(factors)]
    loadings = [(latents[k // indicators], f"X{k + 1}") for k in range(factors * indicators)]
    edges = (*(("L1", latent) for latent in latents[1:]), *loadings, *extra)
    observed = dict.fromkeys(child for _, child in edges if child not in latents)
    return Model(tuple(observed), tuple(latents), edges)


def _two_factors(*extra: NodePair) -> Model:
    model = star_model(factors=2, indicators=2, extra=extra)
    edge, *others = model.edges
    return model.replace(edges=(*others[:4], edge, *others[4:]))  # the order decides the simulator's draws


_PRESETS = {
    "three-t-separations": star_model(factors=1, indicators=4),
    "one-t-separation": _two_factors(),
    "cross-construct": _two_factors(("X2", "X3")),
    "intra-construct": star_model(factors=1, indicators=4, extra=[("X2", "X3")]),
    "latent-measure": _two_factors(("L1", "X5"), ("L2", "X5")),
    "large-pure": star_model(factors=5, indicators=4),
    "large-impure": star_model(
        factors=5, indicators=4, extra=[("X13", "X9"), ("X17", "X20"), ("L3", "X8"), ("L4", "X12")]
    ),
}


def preset(name: str) -> Model:
    """One of the seven graphs of Balster (2020), figures 4.1 to 4.7.

    Parameters
    ----------
    name : str
        "three-t-separations", "one-t-separation", "cross-construct", "intra-construct" or "latent-measure",
        which have four or five observed variables; or "large-pure" or "large-impure", which have twenty.

    Returns
    -------
    Model
        With the observed variables X1, X2, ... and the latents L1, L2, ...

    Raises
    ------
    ModelError
        If there is no such preset.

    Examples
    --------
    >>> import tetradlab as tl
    >>> model = tl.preset("one-t-separation")
    >>> model.observed, model.latents
    (('X1', 'X2', 'X3', 'X4'), ('L1', 'L2'))
    """
    require_type(name, str, "A preset's name must be text", ModelError)
    if name not in _PRESETS:
        raise ModelError(f"There is no preset {name[:60]!r}. Choose from {', '.join(_PRESETS)}.")
    return _PRESETS[name]


def preset_name(model: Model) -> str | None:
    """The name of the preset that equals this model, if there is one."""
    return next((name for name, known in _PRESETS.items() if known == model), None)
