import time
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tetradlab as tl
from tetradlab.model.labels import short_names

ITEMS = [f"BFI_Gewissenhaftigkeit_{k:02}" for k in range(1, 13)]
PIECES = st.sampled_from(["BFI_", "Gewissenhaftigkeit", "_", "0", "1", "12", "a", "Ä", "…", "#2", "\n", "量"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.lists(PIECES, min_size=1, max_size=8).map("".join), max_size=40), st.integers(4, 20))
def test_labels_are_short_and_distinct_whatever_the_order(names, limit):
    labels = short_names(names, limit)
    assert set(labels) == set(names) and len(set(labels.values())) == len(labels)
    assert all(len(label) <= limit for label in labels.values())
    assert all(labels[name] == name for name in names if len(name) <= limit)
    assert short_names(names[::-1], limit) == labels


@pytest.mark.parametrize("limit", [8, 16])
@pytest.mark.parametrize(
    ("pattern", "parts"),
    [
        ("BFI_Gewissenhaftigkeit_{}", ["01", "02", "11", "12"]),
        ("questionnaire_wave_{}_total_score", ["one", "two", "1", "10"]),
        ("{}_satisfaction_with_life", ["pre", "post"]),
        ("BFI_{}_and_so_on_item_01", ["Gew", "Ges", "Ext"]),
    ],
)
def test_labels_keep_what_tells_the_names_apart(pattern, parts, limit):
    labels = short_names([pattern.format(part) for part in parts], limit)
    assert all(part in labels[pattern.format(part)] for part in parts), labels


def test_many_scales_keep_their_scale_and_item_quickly():
    names = {f"survey_2024_{s}_scale_item_{k:02}": (s, f"{k:02}") for s in "ABCDEFGH" for k in range(20)}
    start = time.process_time()
    labels = short_names(list(names), 8)
    assert time.process_time() - start < 0.5
    assert all(scale in labels[name] and labels[name].endswith(k) for name, (scale, k) in names.items())


def test_the_diagram_tells_long_names_apart():
    svg = ElementTree.fromstring(tl.to_svg("F =~ " + " + ".join(ITEMS)))
    shown = {text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")}
    assert shown == {"F", *(f"BFI_Gewissenh…{k:02}" for k in range(1, 13))}
