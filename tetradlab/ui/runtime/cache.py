"""Results that were used lately, within a bound in bytes."""

import sys
import threading
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache

_BYTES_PER_ENTRY = 10_000  # for its key, and for what its value does not count


class Cache:
    """Large results have a shelf of their own, so that a class's many quick ones cannot push them out."""

    def __init__(self, small_bytes: int, large_bytes: int) -> None:
        self._small: LRUCache[Hashable, Any] = LRUCache(small_bytes, _size)
        self._large: LRUCache[Hashable, Any] = LRUCache(large_bytes, _size)
        self._lock = threading.Lock()

    def recall(self, key: Hashable) -> Any:
        """The value, or None."""
        with self._lock:
            found = self._small.get(key)
            return self._large.get(key) if found is None else found

    def keep(self, key: Hashable, value: Any) -> None:
        size = _size(value)
        shelf = self._small if size <= self._small.maxsize / 10 else self._large
        if size <= shelf.maxsize:
            with self._lock:
                shelf[key] = value


def _size(value: Any) -> int:
    """Arrays and the classes that hold them have `nbytes`. A DataFrame tells `getsizeof` its whole size."""
    return _BYTES_PER_ENTRY + (getattr(value, "nbytes", 0) or sys.getsizeof(value))
