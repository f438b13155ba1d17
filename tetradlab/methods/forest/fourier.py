"""The mean over rows of cos(w·z + phase), for many groups of variables z and many weights w."""

import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import joblib
import numpy as np

from tetradlab.arrays import Floats, Integers, blocks
from tetradlab.model.splits import Splits
from tetradlab.threads import one_blas_thread

_ANGLES_PER_BLOCK = 800_000  # smaller blocks make threads wait for each other
_ROWS_PER_BLOCK = 1024
_WORTH_THREADS = 50_000_000  # cosines
_LEFT_PAIRS_PER_BLOCK = 48
_PRODUCTS_PER_COSINE = 25  # multiply-adds of a matrix product that take as long as one cosine


def mean_cosines(values: Floats, groups: Integers, weights: Floats, phases: Floats) -> Floats:
    """Shapes: values (samples, variables, n), groups (d, groups), weights (d, features).

    Returns float32 of shape (samples, groups, features).
    """
    values, weights, phases = (array.astype(np.float32) for array in (values, weights, phases))
    count, variables, n = values.shape
    total = np.zeros((count, groups.shape[1], len(phases)), dtype=np.float32)
    by_pairs = len(groups) == 4 and _pairs_pay_off(groups, variables)
    threads = joblib.effective_n_jobs(None) if total.size * n > _WORTH_THREADS else 1
    # Pairs take one feature at a time, so dividing the features among threads changes no digit.
    features = blocks(len(phases), math.ceil(len(phases) / (threads if by_pairs else 1)))
    pieces = list(itertools.product(range(count), blocks(n, _ROWS_PER_BLOCK), features))

    def sums(piece: tuple[int, slice, slice]) -> Floats:
        sample, rows, chosen = piece
        add_up = _sums_by_pairs if by_pairs else _direct_sums
        return add_up(values[sample, :, rows], groups, weights[:, chosen], phases[chosen])

    # BLAS's own threads are slower on these thin products, and their number would change the last digits.
    with one_blas_thread(), ThreadPoolExecutor(threads) as pool:
        results = pool.map(sums, pieces) if threads > 1 else map(sums, pieces)
        for (sample, _, chosen), result in zip(pieces, results, strict=True):
            total[sample, :, chosen] += result
    total /= n
    return total


def _pairs_pay_off(splits: Splits, variables: int) -> bool:
    pairs = variables * (variables - 1) // 2
    return splits.shape[1] > 8 * variables + 2 * pairs + pairs * pairs / (2 * _PRODUCTS_PER_COSINE)


def _direct_sums(values: Floats, groups: Integers, weights: Floats, phases: Floats) -> Floats:
    n = values.shape[1]
    sums = np.empty((groups.shape[1], len(phases)), dtype=np.float32)
    ones = np.ones(n, dtype=np.float32)
    affine = np.vstack([weights, phases]).T
    values = np.vstack([values, ones])
    groups = np.vstack([groups, np.full(groups.shape[1], len(values) - 1)])
    for features in blocks(len(phases), _ANGLES_PER_BLOCK / n):
        chosen = affine[features]
        for block in blocks(groups.shape[1], _ANGLES_PER_BLOCK / (n * len(chosen))):
            angles = chosen @ values[groups[:, block].T]
            sums[block, features] = np.vecdot(np.cos(angles, out=angles), ones)
    return sums


def _sums_by_pairs(values: Floats, splits: Splits, weights: Floats, phases: Floats) -> Floats:
    """cos(u + v) = cos u cos v - sin u sin v, where u depends only on ab and v only on cd.

    For one feature, all splits are then entries of one product of two (pairs, 2n) tables.
    """
    size = len(values)
    a, b, c, d = splits.astype(np.intp)
    left_pairs, left_of = np.unique(a * size + b, return_inverse=True)
    right_pairs, right_of = np.unique(c * size + d, return_inverse=True)
    tiles = []
    for rows in blocks(len(left_pairs), _LEFT_PAIRS_PER_BLOCK):
        # Later left pairs meet only later right pairs, which saves almost half of the product.
        members = np.flatnonzero((left_of >= rows.start) & (left_of < rows.stop))
        columns = slice(right_of[members].min(), right_of[members].max() + 1)
        cells = (left_of[members] - rows.start) * (columns.stop - columns.start) + right_of[members]
        tiles.append((rows, columns, members, cells - columns.start))

    waves = np.empty((4, *values.shape), dtype=np.complex64)
    left, right = (np.empty((len(p), values.shape[1]), dtype=np.complex64) for p in (left_pairs, right_pairs))
    left_runs, right_runs = _runs(left_pairs, size), _runs(right_pairs, size)
    conjugated = weights * np.array([[1], [1], [-1], [-1]], dtype=np.float32)
    sums = np.empty((len(phases), splits.shape[1]), dtype=np.float32)
    for feature, phase in enumerate(phases):
        angles = conjugated[:, feature, None, None] * values
        angles[0] += phase
        waves.real, waves.imag = np.cos(angles), np.sin(angles)
        for table, runs, (first, second) in ((left, left_runs, waves[:2]), (right, right_runs, waves[2:])):
            for rows, variable, partners in runs:
                np.multiply(first[variable], second[partners], out=table[rows])
        for rows, columns, members, cells in tiles:
            product = left[rows].view(np.float32) @ right[columns].view(np.float32).T
            sums[feature, members] = product.take(cells)
    return sums.T


def _runs(pairs: Integers, size: int) -> list[tuple[slice, int, slice]]:
    """Sorted pair codes as (rows of the table, first variable, its consecutive partners)."""
    starts = np.flatnonzero((np.diff(pairs, prepend=-2) != 1) | (pairs % size == 0)).tolist()
    runs = []
    for start, stop in zip(starts, [*starts[1:], len(pairs)], strict=True):
        variable, partner = divmod(int(pairs[start]), size)
        runs.append((slice(start, stop), variable, slice(partner, partner + stop - start)))
    return runs
