"""A grown decision tree in under a quarter of the memory that scikit-learn keeps it in."""

from typing import Any

import numpy as np

from tetradlab.arrays import Floats

_NODE = np.dtype([("left_child", "i4"), ("right_child", "i4"), ("feature", "i2"), ("threshold", "f4")])
_FIELDS = list(_NODE.names or ())
_SHARE = np.dtype(np.float32)

BYTES_PER_NODE = _NODE.itemsize + _SHARE.itemsize


class PackedTree:
    """It keeps what a verdict needs, and rebuilds scikit-learn's tree from that for each batch."""

    def __init__(self, classifier: Any) -> None:
        self._make, self._arguments, state = classifier.tree_.__reduce__()
        nodes = state["nodes"]
        self._depth, self._full_node = state["max_depth"], nodes.dtype
        self._nodes = nodes[_FIELDS].astype(_NODE)
        # Features are float32, so a threshold that is rounded down divides them in the same way.
        rounded = self._nodes["threshold"]
        np.nextafter(rounded, np.float32(-np.inf), out=rounded, where=rounded > nodes["threshold"])
        self._share = state["values"][:, 0, 1].astype(_SHARE)

    @property
    def nbytes(self) -> int:
        return BYTES_PER_NODE * len(self._nodes)

    def __call__(self, features: Floats) -> Floats:
        """For float32 rows, the share of the second class in each one's leaf: almost always 0 or 1."""
        count = len(self._nodes)
        nodes = np.zeros(count, self._full_node)
        nodes[_FIELDS] = self._nodes
        tree = self._make(*self._arguments)
        state = {
            "max_depth": self._depth,
            "node_count": count,
            "nodes": nodes,
            "values": np.zeros((count, 1, 2)),
        }
        tree.__setstate__(state)
        return self._share.astype(float)[tree.apply(features)]
