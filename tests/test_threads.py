import joblib
import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import tetradlab as tl
from tetradlab.threads import all_cores, one_blas_thread, using_threads


@pytest.mark.parametrize(("name", "n"), [("latent-measure", 40_000), ("large-impure", 1500)])
def test_the_embedding_has_the_same_digits_on_any_number_of_threads(name, n):
    data = tl.simulate(tl.preset(name), n)
    embedding = tl.KernelMeanEmbedding(100).fit(data)
    with joblib.parallel_config(n_jobs=1):
        alone = embedding.transform(data)
    with using_threads(3):
        assert np.array_equal(embedding.transform(data), alone)


def numpys_threads():
    return {pool["num_threads"] for pool in threadpool_info() if "numpy" in pool["filepath"]}


@pytest.fixture
def two_blas_threads():
    """The tests otherwise run with one, where a limit that is never lifted would not show."""
    with threadpool_limits(2):
        if numpys_threads() != {2}:
            pytest.skip("NumPy's BLAS has no pool of threads to limit")
        yield


def test_training_on_threads_leaves_blas_as_it_was(two_blas_threads):
    with using_threads(4):
        tl.train_forest(trees=2, distributions=20)
    assert numpys_threads() == {2}


def test_the_last_user_to_leave_lifts_the_blas_limit(two_blas_threads):
    first, second = one_blas_thread(), one_blas_thread()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert numpys_threads() == {1}
    second.__exit__(None, None, None)
    assert numpys_threads() == {2}


def test_a_users_own_configuration_wins():
    threads = all_cores()(lambda: joblib.effective_n_jobs(None))
    assert threads() == joblib.cpu_count()
    assert joblib.Parallel(2, "threading")([joblib.delayed(threads)()] * 2) == [1, 1]
    with joblib.parallel_config(n_jobs=1):
        assert threads() == 1
