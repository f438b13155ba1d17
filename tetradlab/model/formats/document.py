"""A model as plain JSON values: the form that files, links and the editor hold. See docs/formats.md."""

from typing import Any

from tetradlab.errors import ModelError
from tetradlab.model.graph import Model


def to_document(model: Model) -> dict[str, Any]:
    nodes = [
        {"name": name, "latent": name in model.latents}
        | dict(zip("xy", model.positions.get(name, ()), strict=False))
        for name in model.nodes
    ]
    kinds = dict.fromkeys(model.linear, "linear") | dict.fromkeys(model.bent, "bent")
    edges = [{"from": u, "to": v, "kind": kinds.get((u, v), "arrow")} for u, v in model.edges]
    edges += [{"from": u, "to": v, "kind": "correlated"} for u, v in model.bidirected]
    return {"nodes": nodes, "edges": edges}


def from_document(document: Any) -> Model:
    try:
        nodes, edges = document["nodes"], document["edges"]
        if unknown := {edge["kind"] for edge in edges} - {"arrow", "linear", "bent", "correlated"}:
            raise ModelError(f"The model has an edge of the unknown kind {repr(unknown.pop())[:40]}.")

        def of_kind(*kinds: str) -> tuple[tuple[str, str], ...]:
            return tuple((edge["from"], edge["to"]) for edge in edges if edge["kind"] in kinds)

        return Model(
            observed=tuple(node["name"] for node in nodes if not node["latent"]),
            latents=tuple(node["name"] for node in nodes if node["latent"]),
            edges=of_kind("arrow", "linear", "bent"),
            bidirected=of_kind("correlated"),
            linear=of_kind("linear"),
            bent=of_kind("bent"),
            positions={node["name"]: (node["x"], node["y"]) for node in nodes if "x" in node},
        )
    except KeyError as error:
        raise ModelError(f"The model is damaged: the entry {error} is missing.") from None
    except TypeError:
        raise ModelError("The model is damaged: an entry has the wrong type.") from None
