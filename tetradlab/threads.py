"""How many threads one piece of work may use. joblib's configuration says, and by default it is one."""

import functools
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

import joblib
from threadpoolctl import ThreadpoolController

_lock, _blas_limit, _blas_users = threading.Lock(), ExitStack(), 0


def using_threads(count: int) -> AbstractContextManager[object]:
    """-1 is one for each core. 1 leaves the configuration as it is."""
    return nullcontext() if count == 1 else joblib.parallel_config(backend="threading", n_jobs=count)


@contextmanager
def all_cores() -> Iterator[None]:
    """For what users call directly, unless they have set `joblib.parallel_config` or run it in a worker."""
    backend, chosen = joblib.parallel.get_active_backend()
    with using_threads(chosen or (1 if backend.nesting_level else -1)):
        yield


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit belongs to the whole process, so the last thread to leave is the one that lifts it."""
    global _blas_users
    with _lock:
        if not _blas_users:
            _blas_limit.enter_context(_blas().limit(limits=1))
        _blas_users += 1
    try:
        yield
    finally:
        with _lock:
            _blas_users -= 1
            if not _blas_users:
                _blas_limit.close()


@functools.cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
