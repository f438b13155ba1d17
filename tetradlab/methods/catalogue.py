"""The list of methods: one module each, found by its `METHOD`.

Modules here import heavy libraries on first use, because listing the methods imports them all.
"""

import functools
import importlib

from tetradlab.errors import SettingError
from tetradlab.methods.method import Method


@functools.cache
def all_methods() -> dict[str, Method]:
    modules = (
        importlib.import_module(f"tetradlab.methods.{name}")
        for name in "tests.wishart tests.rank tests.distribution_free tests.wishart_on_scores forest.classifier general.classifier discovery.scores".split()
    )
    methods = sorted((module.METHOD for module in modules), key=lambda method: method.position)
    return {method.key: method for method in methods}


def get_method(key: str) -> Method:
    if key not in all_methods():
        raise SettingError(f"There is no method {key[:60]!r}. Choose from {', '.join(all_methods())}.")
    return all_methods()[key]


def featured_methods() -> tuple[str, ...]:
    return tuple(key for key, method in all_methods().items() if method.featured)
