"""Write a model in Graphviz's DOT language."""

from tetradlab.model.lookup import ModelLike, as_model


def to_dot(model: ModelLike) -> str:
    """Write the model in Graphviz's DOT language. Graphviz need not be installed.

    Nodes get plain identifiers and carry their names as labels, so that no name can be read as syntax.

    Parameters
    ----------
    model : Model or str
        A model, a preset's name, or lavaan or DAGitty text.

    Returns
    -------
    str

    Examples
    --------
    >>> import tetradlab as tl
    >>> print(tl.to_dot("F =~ a"), end="")
    digraph model {
    n0 [label="a", shape=box];
    n1 [label="F", shape=ellipse];
    n1 -> n0;
    }
    """
    import pydot

    model = as_model(model)
    graph = pydot.Dot("model", graph_type="digraph")
    ids = {name: f"n{number}" for number, name in enumerate(model.nodes)}
    for name in model.nodes:
        # Graphviz expands backslash escapes and HTML entities in labels.
        label = name.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        shape = "ellipse" if name in model.latents else "box"
        graph.add_node(pydot.Node(ids[name], label=f'"{label}"', shape=shape))
    for parent, child in model.edges:
        graph.add_edge(pydot.Edge(ids[parent], ids[child]))
    for u, v in model.bidirected:
        graph.add_edge(pydot.Edge(ids[u], ids[v], dir="both", style="dashed", constraint="false"))
    return graph.to_string()
