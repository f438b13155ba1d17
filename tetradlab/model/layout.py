"""Where to draw the nodes: rows for a small model, rings for a large one, and columns for long names."""

import math

from tetradlab.model.graph import Model, Point

NODE_RADIUS = 23
MAX_LABEL = 16

# Lengths are in canvas units. These numbers only decide how a drawing looks, and are chosen by eye.
_GAP = 20  # between neighbouring nodes
_ROW = 120  # from one row to the next
_HALF_CHARACTER = 5.4  # half the width of a character in a label
_LABEL_PADDING = 6
_ROW_PER_INDICATOR = 22  # a wide row leaves room for longer arrows
_CROWDED_ROW = 6  # with this many nodes, the bottom row is packed closely
_LOOSE_GAP = 2 * _GAP
_CLOSE_GAP = 0.6 * _GAP
_RING_GAP = 0.8 * _GAP
_MIN_RADIUS = 215  # of the ring of indicators
_RADIUS_PER_LATENT = 25
_BETWEEN_RINGS = 125  # from the indicators in to their factors, in a large ring
_MIN_INNER_SHARE = 0.55  # the factors' radius as a share of the indicators', in a small ring
_BETWEEN_COLUMNS = 1.5 * _ROW
_WIDENING = 1.25  # canvases are wider than tall
_MOST_IN_A_ROW = 9.5  # in widths of a square node
_LONG_NAME = 1.4  # in the same unit; a wider node does not fit well on a ring
_DAGITTY_EXTENT = 30  # DAGitty's coordinates are a few units wide, and ours a few hundred
_MIN_EXTENT = 1e-3  # nodes that are closer count as one spot, which no scaling spreads out
_ROOM_PER_NODE = 130  # side of the square that each node gets when a DAGitty drawing is scaled up


def half_width(name: str) -> float:
    return max(NODE_RADIUS, _HALF_CHARACTER * min(len(name), MAX_LABEL) + _LABEL_PADDING)


def placed(model: Model) -> Model:
    """The model with a position for every node. Those that it has are kept, in canvas units."""
    positions = _in_canvas_units(dict(model.positions))
    if len(positions) * 2 <= len(model.nodes):
        return tidied(model)
    for name in model.nodes:
        if name not in positions:
            positions[name] = _free_spot(model, name, positions)
    return model if positions == model.positions else model.replace(positions=positions)


def tidied(model: Model) -> Model:
    groups = _indicator_groups(model)
    widths = [half_width(name) / NODE_RADIUS for name in groups]
    if sum(widths) <= _MOST_IN_A_ROW:
        positions = _rows(model, groups)
    elif max(widths) > _LONG_NAME:
        positions = _columns(model, groups)
    else:
        positions = _rings(model, groups)
    return model.replace(positions={name: (round(x), round(y)) for name, (x, y) in positions.items()})


def _indicator_groups(model: Model) -> list[str]:
    """The observed nodes, ordered so that each latent's indicators are neighbours."""

    def place(name: str) -> float:
        factors = [model.latents.index(p) for p in model.parents[name] if p in model.latents]
        if len(factors) == 2 and abs(factors[0] - factors[1]) == 1:
            return sum(factors) / 2  # between its two parents
        return factors[0] if factors else len(model.latents)

    return sorted(model.observed, key=place)


def _rows(model: Model, observed: list[str]) -> dict[str, Point]:
    """Indicators at the bottom, their factors above them, and everything else above its children."""
    indicators = [name for name in observed if set(model.parents[name]) & set(model.latents)]
    children = {name: [child for parent, child in model.edges if parent == name] for name in model.nodes}
    height: dict[str, int] = {}
    for name in reversed(model.order):
        if name in indicators:
            height[name] = 0
        elif name in model.latents and set(children[name]) & set(indicators):
            height[name] = 1
        elif children[name]:
            height[name] = 1 + max(height[child] for child in children[name])
        else:
            height[name] = 0 if name in model.observed else 1
    positions: dict[str, Point] = {}
    row_height = max(_ROW, _ROW_PER_INDICATOR * len(indicators))
    for level in sorted(set(height.values())):
        row = [name for name in (*model.latents, *observed) if height[name] == level]
        wanted = {}
        for name in row:
            below = [positions[child][0] for child in children[name] if child in positions]
            wanted[name] = sum(below) / len(below) if below else 0.0
        row.sort(key=wanted.__getitem__)
        gap = _CLOSE_GAP if level == 0 and len(row) >= _CROWDED_ROW else _LOOSE_GAP
        xs, free_from = [], -math.inf
        for name in row:
            xs.append(max(wanted[name], free_from + half_width(name)))
            free_from = xs[-1] + half_width(name) + gap
        shift = (sum(wanted.values()) - sum(xs)) / len(row)
        positions |= {name: (x + shift, -level * row_height) for name, x in zip(row, xs, strict=True)}
    return positions


def _rings(model: Model, observed: list[str]) -> dict[str, Point]:
    spacing = 2 * max(map(half_width, observed)) + _RING_GAP
    radius = max(_MIN_RADIUS, spacing * len(observed) / math.tau, _RADIUS_PER_LATENT * len(model.latents))
    first_group = sum(model.parents[name][:1] == model.parents[observed[0]][:1] for name in observed)
    turn = {name: (k - (first_group - 1) / 2) / len(observed) for k, name in enumerate(observed)}
    positions = {name: _on_ring(radius, share) for name, share in turn.items()}
    inner = max(radius - _BETWEEN_RINGS, radius * _MIN_INNER_SHARE)
    for latent in model.latents:
        own = [turn[name] for name in observed if model.parents[name][:1] == [latent]]
        spot = _on_ring(inner, own[0] / 2 + own[-1] / 2) if own else (0.0, 0.0)
        positions[latent] = _nearest_free(spot, latent, positions)
    return positions


def _columns(model: Model, observed: list[str]) -> dict[str, Point]:
    """Indicators down the left and the right, with their factors between them."""
    factors = [model.parents[name][:1] for name in observed]
    breaks = [k for k in range(1, len(observed)) if factors[k] != factors[k - 1]] or [len(observed)]
    middle = min(breaks, key=lambda k: abs(2 * k - len(observed)))
    inner = max(map(half_width, model.latents), default=0) + 2 * _GAP
    positions: dict[str, Point] = {}
    for side, names in ((-1, observed[:middle]), (1, observed[middle:])):
        for k, name in enumerate(names):
            y = (k - (len(names) - 1) / 2) * (2 * NODE_RADIUS + _GAP / 2)
            positions[name] = side * (inner + _BETWEEN_COLUMNS + half_width(name)), y
    for latent in model.latents:
        own = [positions[name] for name, factor in zip(observed, factors, strict=True) if factor == [latent]]
        spot = (math.copysign(inner, own[0][0]), (own[0][1] + own[-1][1]) / 2) if own else (0.0, 0.0)
        positions[latent] = _nearest_free(spot, latent, positions)
    return positions


def _on_ring(radius: float, turn: float) -> Point:
    return _WIDENING * radius * math.sin(math.tau * turn), -radius * math.cos(math.tau * turn)


def _free_spot(model: Model, name: str, positions: dict[str, Point]) -> Point:
    near = [positions[n] for edge in model.edges if name in edge for n in edge if n in positions]
    x, y = (sum(values) / len(values) for values in zip(*(near or positions.values()), strict=True))
    return _nearest_free((x, y + (_ROW if model.parents[name] else -_ROW)), name, positions)


def _nearest_free(spot: Point, name: str, positions: dict[str, Point]) -> Point:
    offset = 0
    while any(
        abs(spot[0] + offset - x) < half_width(name) + half_width(other) + _GAP / 2
        and abs(spot[1] - y) < 2 * NODE_RADIUS + _GAP / 2
        for other, (x, y) in positions.items()
    ):
        offset = -offset if offset > 0 else _GAP - offset  # right, left, further right, and so on
    return round(spot[0] + offset), round(spot[1])


def _in_canvas_units(positions: dict[str, Point]) -> dict[str, Point]:
    extent = max((max(axis) - min(axis) for axis in zip(*positions.values(), strict=True)), default=0)
    if not _MIN_EXTENT < extent < _DAGITTY_EXTENT:
        return positions
    scale = _ROOM_PER_NODE * math.sqrt(len(positions)) / extent
    left, top = (min(axis) for axis in zip(*positions.values(), strict=True))
    return {name: (round((x - left) * scale), round((y - top) * scale)) for name, (x, y) in positions.items()}
