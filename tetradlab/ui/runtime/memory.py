"""Give freed memory back to the system. Only glibc needs telling."""

import ctypes
import functools
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_arena() -> None:
    """glibc keeps what each thread has freed in an arena of its own: for a class, hundreds of megabytes."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def release_freed_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@functools.cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
