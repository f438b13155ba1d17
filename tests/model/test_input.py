from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tetradlab as tl
from tetradlab.errors import ModelError
from tetradlab.model.graph import Edge

NAME = "one-t-separation"
MODEL = tl.preset(NAME)
TAKE_A_MODEL = {
    "t_separations": lambda model: tl.t_separations(model).to_dict(),
    "explain": lambda model: tl.explain(model, "X1", "X2", "X3", "X4"),
    "treks": lambda model: list(tl.treks(model, "X1", "X3")),
    "to_lavaan": tl.to_lavaan,
    "to_dagitty": tl.to_dagitty,
    "to_dot": tl.to_dot,
}
TAKE_ONE_VALUE = TAKE_A_MODEL | {
    "preset": tl.preset,
    "parse_model": tl.parse_model,
    "tetrad_formula": tl.tetrad_formula,
    "a node for explain": lambda name: tl.explain(MODEL, name, "X2", "X3", "X4"),
    "a node for treks": lambda name: tl.treks(MODEL, "X1", name),
}
WRONG = [None, 3, ["X1"], {}, b"F =~ a", Path("model.txt"), pd.DataFrame({"a": [1]}), np.eye(2), "", "typo"]


@pytest.mark.parametrize("name", TAKE_A_MODEL)
def test_a_preset_name_or_text_stands_for_a_model(name):
    call = TAKE_A_MODEL[name]
    assert call(NAME) == call(MODEL) == call(tl.to_dagitty(MODEL))


@pytest.mark.parametrize("text", ["b~a", "b <- a"])
def test_terse_text_is_not_taken_for_a_preset(text):
    assert [str(trek) for trek in tl.treks(text, "a", "b")] == ["a → b"]


@pytest.mark.parametrize("value", WRONG, ids=lambda value: type(value).__name__)
@pytest.mark.parametrize("name", TAKE_ONE_VALUE)
def test_a_wrong_value_is_a_model_error(name, value):
    with pytest.raises(ModelError):
        TAKE_ONE_VALUE[name](value)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"observed": "abcd"}, "observed must be a list, not 'abcd'"),
        ({"observed": None}, "observed must be a list, not None"),
        ({"observed": [["a"]]}, "cannot name a node"),
        ({"latents": "F"}, "latents must be a list"),
        ({"edges": 3}, "edges must be a list"),
        ({"edges": ("a", "b")}, "edges must hold pairs of names, .* not 'a'"),
        ({"edges": ["ab"]}, "pairs of names"),
        ({"edges": [{"a", "b"}]}, "pairs of names"),
        ({"edges": [("a", "b", 0.5)]}, "pairs of names"),
        ({"edges": [("a", ["b"])]}, "pairs of names"),
        ({"bidirected": [None]}, "bidirected must hold pairs"),
        ({"linear": True}, "linear must be a list"),
        ({"linear": [("a", "z")]}, "linear marks a → z, which is not an arrow"),
        ({"bent": [("b", "a")]}, "bent marks b → a, which is not an arrow"),
        ({"positions": [(0, 0)]}, "positions must be a dict"),
        ({"positions": {"a": 1}}, "position of a must be two numbers"),
        ({"positions": {"a": (1, 2, 3)}}, "two numbers"),
        ({"positions": {"a": ("1", "2")}}, "two numbers"),
    ],
)
def test_a_malformed_part_is_named(parts, message):
    with pytest.raises(ModelError, match=message):
        tl.Model(**{"observed": ["a", "b"], "edges": [("a", "b")]} | parts)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tl.treks(MODEL, "X1", "x3"), "no node named x3. Did you mean X3"),
        (lambda: tl.parse_model(Path("model.txt")), "read_model"),
        (lambda: tl.t_separations(pd.DataFrame()), "not DataFrame"),
        (lambda: MODEL.replace(edge=[]), "no part edge"),
        (lambda: MODEL.with_edges([("L1", "X1")]), "must be an Edge, not tuple"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(ModelError, match=message):
        call()


def test_any_iterables_make_the_same_model():
    model = tl.Model(pd.Index(["a", "b"]), edges=np.array([["a", "b"]]), positions={"a": np.zeros(2)})
    assert model == tl.Model(iter("ab"), edges=zip("a", "b", strict=True)) == tl.parse_model("a -> b")


def test_an_edit_drops_the_marks_and_positions_that_it_makes_stale():
    model = tl.parse_model('dag { a -> {b c} [relation=bent] c [pos="1,2"] }')
    edited = model.with_edges([Edge("a", "b")]).replace(observed=("a", "b"), linear=model.edges)
    assert (edited.bent, edited.linear, edited.positions) == ((("a", "b"),), (), {})


def test_a_model_draws_itself_in_a_notebook():
    assert MODEL._repr_svg_() == tl.to_svg(MODEL)
