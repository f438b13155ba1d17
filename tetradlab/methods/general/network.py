"""The network, written once for NumPy (to classify) and jax.numpy (to train); `xp` is either.

It keeps a vector for every ordered pair of variables. Each layer lets a pair look at all other
variables, so that it can work out which columns are siblings and which pairs are impure. A split is then
judged from its six pairs and its own tetrads, in a form that is the same for all eight ways to write it.

The shipped weights were trained with every number here, the small offsets in the formulas included, so a
change to one calls for training them again.
"""

from collections.abc import Mapping
from typing import Any

Array = Any  # a NumPy or JAX array
Weights = Mapping[str, Array]

# docs/general-classifier.md says that the design was chosen on random graphs, but not how each width was.
WIDTH = 40  # of a pair's vector
HIDDEN = 64  # of the hidden layers
HEADS = 4  # separate ways in which a pair looks at third variables
HEAD_WIDTH = 6  # of the message in each
CODE = 16  # half the width of a pair's final code
VIEWS = 3  # correlation matrices: of the raw values, normal scores and squares
_SUMMARIES = 5  # that `_tetrad_summaries` gives for each view
_LAST_HIDDEN = 32  # the width of the layer before the logit


def weight_shapes(pair_features: int, split_features: int, layers: int) -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each dense layer."""
    shapes = {"read": (pair_features, HIDDEN), "enter": (HIDDEN, WIDTH)}
    for layer in range(layers):
        shapes |= {
            f"gates{layer}": (WIDTH, HEADS + 2 * VIEWS),
            f"message{layer}": (WIDTH, HEADS * HEAD_WIDTH),
            f"row{layer}": (WIDTH, HIDDEN),
            f"mix{layer}": (2 * WIDTH + HEADS * (HEAD_WIDTH + 1) + VIEWS * _SUMMARIES, HIDDEN),
            f"update{layer}": (HIDDEN, WIDTH),
        }
    shapes |= {"code": (WIDTH, HIDDEN), "within": (HIDDEN, 2 * CODE), "across": (HIDDEN, 2 * CODE)}
    return shapes | {
        "judge": (6 * CODE + split_features, HIDDEN),
        "weigh": (HIDDEN, _LAST_HIDDEN),
        "logit": (_LAST_HIDDEN, 1),
    }


def pair_codes(xp: Any, weights: Weights, pairs: Array, views: Array, n: Array) -> tuple[Array, Array]:
    """Each pair's code as one side of a split and as a pair across it: (samples, pairs, 2 CODE) each."""
    count, size = pairs.shape[:2]
    others = 1 - xp.eye(size, dtype=pairs.dtype)
    state = _dense(weights, "enter", xp.maximum(_dense(weights, "read", pairs), 0))
    for layer in range(sum(name.startswith("mix") for name in weights) // 2):
        x = _normalise(xp, state)
        gates = (1 + xp.tanh(_dense(weights, f"gates{layer}", x) - 0.5)).transpose(0, 3, 1, 2) / 2 * others
        messages = _dense(weights, f"message{layer}", x) * others[..., None]
        seen = [
            x,
            x.transpose(0, 2, 1, 3),
            _through_third_variables(xp, gates[:, :HEADS], messages),
            _tetrad_summaries(xp, views * others, n, gates[:, HEADS:-VIEWS], gates[:, -VIEWS:]),
        ]
        rows = _dense(weights, f"row{layer}", (x * others[..., None]).sum(axis=2) / (size - 1))
        mixed = _dense(weights, f"mix{layer}", xp.concatenate(seen, axis=-1)) + rows[:, :, None]
        state = state + _dense(weights, f"update{layer}", xp.maximum(mixed, 0))
    code = xp.maximum(_dense(weights, "code", _normalise(xp, state)), 0)
    code = (code + code.transpose(0, 2, 1, 3)).reshape(count, size * size, -1) / 2
    return _dense(weights, "within", code), _dense(weights, "across", code)


def split_logits(
    xp: Any, weights: Weights, codes: tuple[Array, Array], splits: Array, tetrads: Array
) -> Array:
    """Log odds of "t-separated": (samples, splits)."""
    within, across = codes
    size = round(within.shape[1] ** 0.5)
    a, b, c, d = splits
    ab, cd = (xp.take(within, u * size + v, axis=1) for u, v in ((a, b), (c, d)))
    ac, bd, ad, bc = (xp.take(across, u * size + v, axis=1) for u, v in ((a, c), (b, d), (a, d), (b, c)))
    straight, crossed = ac[..., :CODE] * bd[..., :CODE], ad[..., :CODE] * bc[..., :CODE]
    first, second = ac[..., CODE:] + bd[..., CODE:], ad[..., CODE:] + bc[..., CODE:]
    seen = [
        ab[..., :CODE] + cd[..., :CODE],
        xp.maximum(ab[..., CODE:], cd[..., CODE:]),
        straight + crossed,
        xp.abs(straight - crossed),
        xp.maximum(first, second),
        xp.minimum(first, second),
        tetrads,
    ]
    hidden = xp.maximum(_dense(weights, "judge", xp.concatenate(seen, axis=-1)), 0)
    return _dense(weights, "logit", xp.maximum(_dense(weights, "weigh", hidden), 0))[..., 0]


def _dense(weights: Weights, name: str, x: Array) -> Array:
    flat = x.reshape(-1, x.shape[-1]) @ weights[name] + weights[f"{name}_bias"]
    return flat.reshape(*x.shape[:-1], -1)


def _normalise(xp: Any, x: Array) -> Array:
    return x / xp.sqrt((x * x).mean(axis=-1, keepdims=True) + 1e-4)


def _through_third_variables(xp: Any, gates: Array, messages: Array) -> Array:
    """For the pair (i, j): the gated mean over k of what (k, j) says, and how much was let through."""
    count, heads, size, _ = gates.shape
    mass = gates.sum(axis=-1, keepdims=True) + 0.5
    by_head = messages.reshape(count, size, size, heads, -1).transpose(0, 3, 1, 2, 4)
    means = (gates / mass) @ by_head.reshape(count, heads, size, -1)
    means = (
        means.reshape(count, heads, size, size, -1).transpose(0, 2, 3, 1, 4).reshape(count, size, size, -1)
    )
    return xp.concatenate([means, xp.log1p(gates @ gates.mT).transpose(0, 2, 3, 1)], axis=-1)


def _tetrad_summaries(xp: Any, r: Array, n: Array, siblings: Array, trusted: Array) -> Array:
    """Weighted sums over all the tetrads of each pair, as matrix products. `r` has a zero diagonal.

    As one side ab, a pair's rows of r should be proportional, over the columns that it trusts. As a pair ac
    across the split, its correlation should be r_ad r_bc / r_bd, for siblings b of a and d of c.
    """
    n = n[:, None, None, None]
    weighted = trusted * r
    own, shared = (weighted * r) @ trusted.mT, weighted @ weighted.mT
    spread = own + own.mT + 1 / n
    misfit = xp.maximum(own * own.mT - shared * shared, 0) / spread
    columns = trusted @ trusted.mT

    count, views, size, _ = r.shape
    near = siblings[:, :, :, None, :] * r[:, :, None, :, :]  # at [a, c, b]: w_ab r_cb
    onward = (near.reshape(count, views, -1, size) @ r).reshape(near.shape)
    predicted = (onward * near.transpose(0, 1, 3, 2, 4)).sum(axis=-1)
    squares = r * r
    # The last three terms take out b = c and d = a, which are no tetrads.
    repeats = siblings * (siblings * squares).sum(axis=-1)[:, :, None, :]
    support = siblings @ squares @ siblings.mT - repeats - repeats.mT + siblings * siblings.mT * squares
    support = xp.maximum(support, 0)
    excess = (r * support - predicted) / (support + 1 / n) * xp.tanh(r * xp.sqrt(n))
    summaries = [
        xp.log1p(misfit * n / (columns + 0.5)),
        xp.log(misfit / spread + 1e-3) / 2 + 2,
        xp.arcsinh(excess * xp.sqrt(n) / 2),
        xp.arcsinh(2 * excess / (xp.abs(r) + 0.05)),
        xp.log1p(support * n) / 3,
    ]
    return xp.concatenate(summaries, axis=1).transpose(0, 2, 3, 1)
