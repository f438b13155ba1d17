import numpy as np
import pandas as pd
import pytest

import tetradlab as tl
from tetradlab.experiments.recovery import recovery
from tetradlab.methods.discovery.clusters import tetrad_distances
from tetradlab.methods.discovery.structure import reversible
from tetradlab.model.graph import Edge

IMPURE = tl.preset("large-impure")


def clusters(findings):
    return set(map(frozenset, findings.clusters.values()))


@pytest.mark.parametrize(
    ("name", "b", "least"), [("large-pure", 0, 0.98), ("large-impure", 0, 0.95), ("large-impure", 0.1, 0.7)]
)
def test_share_of_splits_labelled_rightly(name, b, least):
    assert tl.compare(tl.preset(name), ["discovery"], b=b, replicates=20).rates().accuracy[0] > least


def test_holzinger_swineford_from_rows_and_from_a_matrix(holzinger):
    found = tl.find_model(holzinger)
    assert list(found.clusters.values()) == [("x1", "x2", "x3"), ("x4", "x5", "x6"), ("x7", "x8", "x9")]
    assert tl.discover(tl.from_matrix(holzinger.cov(), 301)) == found.model


def test_impurities_are_named_and_open_directions_admitted():
    result = recovery(tl.find_model(tl.simulate(IMPURE, n=5000, b=0)), IMPURE)
    assert (result.extra, result.missing, result.rates.accuracy.value) == ((), (), 1)
    found = result.findings
    assert sorted(found.impurities.values()) == [
        "arrow",
        "correlated error",
        "cross-loading",
        "cross-loading",
    ]
    assert Edge.between("X17", "X20") in found.undirected and Edge("X13", "X9") not in found.undirected
    assert sum(edge.source.startswith("L") for edge in found.undirected) == 4


@pytest.mark.parametrize(("seed", "b"), [(0, 0), (1, 0), (2, 0), (0, 0.1)])
def test_order_units_and_signs_do_not_matter(seed, b):
    data = tl.simulate(IMPURE, b=b, seed=seed)
    changed = (data * np.random.default_rng(seed).choice([-30, 0.1], 20)).sample(
        frac=1, axis=1, random_state=seed
    )
    one, other = tl.find_model(data), tl.find_model(changed)
    assert clusters(one) == clusters(other)
    assert tl.t_separations(other.model.replace(observed=one.model.observed)).equals(
        tl.t_separations(one.model)
    )


def test_unrelated_columns_give_no_latent_and_stay_unassigned():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 12))).add_prefix("n")
    assert tl.discover(noise).latents == ()
    mixed = tl.find_model(tl.simulate(tl.preset("three-t-separations"), b=0).join(noise[["n0"]]))
    assert (clusters(mixed), mixed.unassigned) == ({frozenset({"X1", "X2", "X3", "X4"})}, ("n0",))


def test_a_search_stops_when_its_progress_callback_raises():
    def stop(share, what):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        tl.discover(tl.simulate(IMPURE, b=0), stop)


@pytest.mark.parametrize("search", [tl.discover, tl.find_model])
@pytest.mark.parametrize("progress", [None, True, 3, "bar", lambda share: None])
def test_a_bad_progress_callback_is_refused(holzinger, search, progress):
    with pytest.raises(tl.TetradLabError, match=r"progress must be a function of \(share_done, what\)"):
        search(holzinger, progress)


def test_short_findings_show_in_full_and_long_ones_as_counts(holzinger):
    short = tl.find_model(holzinger)
    assert repr(short) == str(short) == "\n".join(short.lines())
    long = tl.find_model(holzinger.add_prefix("a_long_name_" * 5))
    assert repr(long).startswith("Found 3 latents for 9 variables in 301 rows. Impurities: 1.")
    assert len(repr(long)) < 200 and all(name in str(long) for name in long.model.observed)


def test_distances_are_sums_of_squared_tetrads(holzinger):
    table, r = tl.wishart_test(holzinger), holzinger.corr().to_numpy()
    squares = (table[(table.a == "x1") & (table.b == "x2")].tetrad ** 2).sum()
    assert tetrad_distances(r)[0, 1] ** 2 == pytest.approx(
        squares / (r[0, 2:] ** 2).sum() / (r[1, 2:] ** 2).sum()
    )


def test_only_arrows_outside_colliders_and_their_wake_reverse():
    assert reversible([("a", "b"), ("b", "c")]) == {("a", "b"), ("b", "c")}
    assert reversible([("z", "a"), ("a", "c"), ("b", "c"), ("c", "d")]) == {("z", "a")}
