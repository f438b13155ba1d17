"""Where to draw the nodes: rows for a small model, rings for a large one, and columns for long names."""

import math

from tetradlab.model.graph import Model, Point

NODE_RADIUS = 23
MAX_LABEL = 16

_GAP = 20
_ROW = 120
_WIDENING = 1.25  # canvases are wider than tall
_MOST_IN_A_ROW = 9.5  # in widths of a square node
_LONG_NAME = 1.4
_DAGITTY_EXTENT = 30  # DAGitty's coordinates are a few units wide, and ours a few hundred


def half_width(name: str) -> float:
    return max(NODE_RADIUS, 5.4 * min(len(name), MAX_LABEL) + 6)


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
    arrange = _rows if sum(widths) <= _MOST_IN_A_ROW else _columns if max(widths) > _LONG_NAME else _rings
    positions = arrange(model, groups)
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
        else:
            height[name] = 1 + max((height[c] for c in children[name]), default=-(name in model.observed))
    positions: dict[str, Point] = {}
    row_height = max(_ROW, 22 * len(indicators))  # a wide row leaves room for longer arrows
    for level in sorted(set(height.values())):
        row = [name for name in (*model.latents, *observed) if height[name] == level]
        wanted = {}
        for name in row:
            below = [positions[child][0] for child in children[name] if child in positions]
            wanted[name] = sum(below) / len(below) if below else 0.0
        row.sort(key=wanted.__getitem__)
        gap = _GAP * (2 if level or len(row) < 6 else 0.6)
        xs, edge = [], -math.inf
        for name in row:
            xs.append(max(wanted[name], edge + half_width(name)))
            edge = xs[-1] + half_width(name) + gap
        shift = (sum(wanted.values()) - sum(xs)) / len(row)
        positions |= {name: (x + shift, -level * row_height) for name, x in zip(row, xs, strict=True)}
    return positions


def _rings(model: Model, observed: list[str]) -> dict[str, Point]:
    spacing = 2 * max(map(half_width, observed)) + _GAP * 0.8
    radius = max(215, spacing * len(observed) / math.tau, 25 * len(model.latents))
    first_group = sum(model.parents[name][:1] == model.parents[observed[0]][:1] for name in observed)
    turn = {name: (k - (first_group - 1) / 2) / len(observed) for k, name in enumerate(observed)}
    positions = {name: _on_ring(radius, share) for name, share in turn.items()}
    inner = max(radius - 125, radius * 0.55)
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
            positions[name] = side * (inner + 1.5 * _ROW + half_width(name)), y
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
        offset = -offset + _GAP * (offset <= 0)
    return round(spot[0] + offset), round(spot[1])


def _in_canvas_units(positions: dict[str, Point]) -> dict[str, Point]:
    extent = max((max(axis) - min(axis) for axis in zip(*positions.values(), strict=True)), default=0)
    if not 1e-3 < extent < _DAGITTY_EXTENT:
        return positions
    scale = 130 * math.sqrt(len(positions)) / extent
    left, top = (min(axis) for axis in zip(*positions.values(), strict=True))
    return {name: (round((x - left) * scale), round((y - top) * scale)) for name, (x, y) in positions.items()}
