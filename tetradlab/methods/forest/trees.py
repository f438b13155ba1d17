"""Grown decision trees, in under a fifth of the memory that scikit-learn keeps them in.

Only the arrays that scikit-learn documents are read: children_left, children_right, feature, threshold and
value. Rows go down many trees at once, one depth at a time, so that each step is a few array operations.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tetradlab.arrays import Floats, Integers, blocks

BYTES_PER_NODE = 14

# These three were chosen by timing: the walks of a block should stay in the processor's cache.
_WALKS_PER_BLOCK = 32_768
_FEATURES_PER_BLOCK = 250_000
_DEPTHS_PER_ROUND = 4  # before the walks that have ended are set aside


@dataclass(frozen=True, eq=False)
class Tree:
    """Arrays by node. A right child follows its left sibling, and a leaf is its own left child."""

    left: Integers
    feature: Integers
    threshold: Floats  # rows above it go right; infinite at a leaf
    share: Floats  # of the second class: almost always 0 or 1 at a leaf

    @staticmethod
    def of(classifier: Any) -> "Tree":
        tree = classifier.tree_
        inner = np.flatnonzero(tree.children_left >= 0)
        children = np.column_stack([tree.children_left[inner], tree.children_right[inner]])
        order = np.concatenate([[0], children.ravel()])
        place = np.empty(len(order), dtype=np.int32)
        place[order] = np.arange(len(order))
        leaf = tree.children_left[order] < 0
        left = place[np.where(leaf, order, tree.children_left[order])]
        exact = np.where(leaf, np.inf, tree.threshold[order])
        # Features are float32, so a threshold that is rounded down divides them in the same way.
        threshold = exact.astype(np.float32)
        np.nextafter(threshold, np.float32(-np.inf), out=threshold, where=threshold > exact)
        feature = np.where(leaf, 0, tree.feature[order]).astype(np.int16)
        return Tree(left, feature, threshold, tree.value[order, 0, 1].astype(np.float32))

    @property
    def nbytes(self) -> int:
        return BYTES_PER_NODE * len(self.left)


def mean_vote(trees: Sequence[Tree], features: Floats) -> Floats:
    """For each float32 row, the mean over the trees of the second class's share in its leaf."""
    rows_per_block = min(len(features), max(1, _FEATURES_PER_BLOCK // features.shape[1]))
    total = np.zeros(len(features))
    for group in blocks(len(trees), _WALKS_PER_BLOCK / rows_per_block):
        joined, roots = _joined(trees[group])
        for rows in blocks(len(features), rows_per_block):
            total[rows] += joined.share[_leaves(joined, roots, features[rows])].sum(axis=0, dtype=float)
    return total / len(trees)


def _joined(trees: Sequence[Tree]) -> tuple[Tree, Integers]:
    """The trees in one set of arrays, with each one's root. `take` is fastest with wide indices."""
    roots = np.cumsum([0, *(len(tree.left) for tree in trees[:-1])])
    joined = Tree(
        left=np.concatenate([tree.left + root for tree, root in zip(trees, roots, strict=True)]),
        feature=np.concatenate([tree.feature for tree in trees], dtype=np.intp),
        threshold=np.concatenate([tree.threshold for tree in trees]),
        share=np.concatenate([tree.share for tree in trees]),
    )
    return joined, roots


def _leaves(tree: Tree, roots: Integers, features: Floats) -> Integers:
    """The leaf that each row reaches from each root: shape (roots, rows)."""
    flat = features.ravel()
    node: np.ndarray = np.repeat(roots, len(features))
    row_start: np.ndarray = np.tile(np.arange(len(features)) * features.shape[1], len(roots))
    leaves = np.empty_like(node)
    walks: np.ndarray = np.arange(len(node))
    while len(node):
        for _ in range(_DEPTHS_PER_ROUND):
            position = tree.feature.take(node, mode="wrap")  # "wrap" skips the check of bounds
            position += row_start
            goes_right = flat.take(position, mode="wrap") > tree.threshold.take(node, mode="wrap")
            node = tree.left.take(node, mode="wrap")
            node += goes_right
        leaves[walks] = node
        going = np.flatnonzero(tree.threshold.take(node, mode="wrap") < np.inf)
        node, row_start, walks = (array.take(going, mode="wrap") for array in (node, row_start, walks))
    return leaves.reshape(len(roots), -1)
