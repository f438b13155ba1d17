import re

import pytest

from tetradlab.errors import SettingError
from tetradlab.experiments.sweep.values import parse_values


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("trees", "1,2,3", [1, 2, 3]),
        ("noise", "1,2,3", [1, 2, 3]),
        ("noise", "1,2", [1, 2]),
        ("n", "100,1000", [100, 1000]),
        ("n", "100,200", [100, 200]),
        ("n", "100,200,500", [100, 200, 500]),
        ("n", "50, 100 200;500,", [50, 100, 200, 500]),
        ("n", "1e3, 100.0", [1000, 100]),
        ("seed", "0,1", [0, 1]),
        ("b", "0,0.1,0.2", [0, 0.1, 0.2]),
        ("b", "0,0.1, 0.2", [0, 0.1, 0.2]),
        ("b", "0, 1", [0, 1]),
        ("b", "0:0.2:5", [0, 0.05, 0.1, 0.15, 0.2]),
        ("noise", "1.000", [1]),
        ("replicates", "auto,10", [None, 10]),
        ("embedding", "joint,pairs; marginal", ["joint", "pairs", "marginal"]),
        ("noise_varies", "true,false", [True, False]),
        ("training_graphs", "own+large-pure, own", [("own", "large-pure"), ("own",)]),
        ("b", " ", []),
        # Decimal commas
        ("b", "0; 0,1", [0, 0.1]),
        ("b", "0, 0,1", [0, 0.1]),
        ("b", "0,1 0,2", [0.1, 0.2]),
        ("b", "0,05", [0.05]),
        ("level", "0,01, 0,05, 0,1", [0.01, 0.05, 0.1]),
        ("noise", "1; 2,5", [1, 2.5]),
        ("noise", "0,5 1,5", [0.5, 1.5]),
        ("b", "0:0,2:3", [0, 0.1, 0.2]),
        # Thousands
        ("n", "500, 1,000", [500, 1000]),
        ("n", "1,500", [1500]),
        ("n", "1,000, 12,500", [1000, 12_500]),
        ("n", "1,000,000", [1_000_000]),
        ("n", "10.000", [10_000]),
        ("n", "500,1.000,2.500", [500, 1000, 2500]),
        ("n", "500 10 000", [500, 10_000]),
        ("n", "12'500; 1\u202f500", [12_500, 1500]),
        ("n", "1,000:3.000:3", [1000, 2000, 3000]),
    ],
)
def test_values_are_read_as_they_are_meant(name, text, values):
    assert parse_values(name, text) == values


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("b", "0,1", "'0,1' could be one value of b or 2. Write 0.1 or 0; 1."),
        ("noise", "1, 2,5", "Write 2.5 or 2; 5."),
        ("n", "50, 100,200", "Write 100200 or 100; 200."),
        ("n", "500,1,000", "'500,1,000' separate values of n. Put semicolons between"),
        ("b", "0,0,1", "'0,0,1' separate values of b"),
        ("level", "0,01,0,05", "Put semicolons between"),
        ("n", "100,5", "not 5."),
        ("n", "100.5", "whole number"),
        ("trees", "10.000", "not 10000."),
        ("b", "0, x", "not 'x'"),
        ("b", "0:1", "first:last:count"),
        ("b", "0:1:2,5", "first:last:count"),
        ("b", "0:1:30,000", "30000 values"),
    ],
)
def test_doubtful_text_is_refused_with_the_fix(name, text, message):
    with pytest.raises(SettingError, match=re.escape(message)):
        parse_values(name, text)
