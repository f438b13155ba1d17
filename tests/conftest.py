import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from tetradlab.paths import ASSETS

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")
threadpool_limits(1)  # the tests run in parallel already


@pytest.fixture(scope="session")
def shared():
    """A reference file's path. The test is skipped on a machine without the reference material."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"the reference file {name} is not in ../shared")
        return SHARED / name

    return find


@pytest.fixture(scope="session")
def reference(shared):
    return lambda name: json.loads(shared(f"reference/{name}.json").read_text())


@pytest.fixture
def holzinger():
    return pd.read_csv(ASSETS / "examples" / "HolzingerSwineford1939.csv").loc[:, "x1":"x9"]
