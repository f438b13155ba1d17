"""The pages' states, without a page."""

from urllib.parse import parse_qsl

import pandas as pd
import pytest

import tetradlab as tl
from tetradlab.data.examples import EXAMPLES
from tetradlab.model.graph import Edge
from tetradlab.ui.runtime.sessions import SessionData
from tetradlab.ui.state.data import DataState
from tetradlab.ui.state.dataset import Dataset
from tetradlab.ui.state.explore import ExploreState
from tetradlab.ui.state.learn import LearnState
from tetradlab.ui.state.visit import Visit

HOLZINGER = EXAMPLES["holzinger-swineford"]
ONE_FACTOR = "g =~ x1+x2+x3+x4+x5+x6+x7+x8+x9"


def with_latent(state, name):
    model = state.diagram.model
    return state.edit(state.diagram.with_model(model.replace(latents=(*model.latents, name))))


def dataset(data):
    return Dataset("mine.csv", SessionData("", data))


def searched(state, rows):
    found = tl.find_model(HOLZINGER.data.loc[:, "x1":"x9"])
    return state.replace(searching=rows).adopt(found.model, found.lines())


def test_editing_a_preset_starts_a_drawing_and_loses_none():
    state = with_latent(with_latent(ExploreState(), "A"), "B")
    first = state.diagram.model
    state = with_latent(state.choose_model("large-pure"), "C")
    assert state.model_choice == "drawing 2" and len(state.drawings) == 2
    assert state.choose_model("drawing 1").diagram.model == first
    undone = state.edit(state.diagram.with_model(first))  # Undo on the canvas also crosses a choice
    assert undone.drawings == state.drawings and undone.model_choice == "drawing 1"


def test_training_on_the_own_model_gives_the_chosen_graphs_back():
    state = ExploreState().change(training_graphs=["one-t-separation", "cross-construct"])
    assert state.train_on_own(True).trains_on_own
    assert state.train_on_own(True).train_on_own(False).settings == state.settings


def test_a_refusal_changes_nothing_and_goes_with_the_next_action():
    refused = Visit().after(lambda visit: visit.explore.change(training_graphs=[]))
    assert "needs a graph" in refused.problem and refused.explore == Visit().explore
    assert refused.after(lambda visit: visit.explore.draw_again()).problem == ""


def test_typed_text_stays_until_the_model_changes_in_another_way():
    diagram = ExploreState().diagram.with_text("F =~ a+b+c+d  # mine").with_text("F =~~ a")
    assert diagram.mistake and diagram.model.observed == tuple("abcd")
    moved = diagram.with_model(diagram.model.replace(positions=dict(diagram.model.positions, a=(900, 0))))
    assert moved.with_syntax("DAGitty").text == "F =~~ a"
    assert diagram.with_model(tl.preset("large-pure")).mistake is None


def test_each_source_keeps_its_own_model():
    state = DataState()
    state = state.rewrite(state.diagram.with_text(ONE_FACTOR)).choose_source("political-democracy")
    assert state.diagram.model == EXAMPLES["political-democracy"].model
    assert state.choose_source("holzinger-swineford").diagram.text == ONE_FACTOR


@pytest.mark.parametrize("rows", ["all", "half"])
def test_the_mark_of_a_search_belongs_to_that_model_in_those_rows(rows):
    found = searched(DataState(), rows)
    model = found.diagram.model
    assert found.found_in == rows and found.findings

    typed = found.rewrite(found.diagram.with_text(ONE_FACTOR))
    assert typed.found_in == "" and not typed.findings and not typed.resembles_a_search
    tweaked = found.rewrite(found.diagram.with_text(tl.to_lavaan(model) + "x2 ~~ x7"))
    assert tweaked.found_in == "" and tweaked.resembles_a_search
    equivalent = model.with_edges(
        Edge(e.target, e.source) if e[:2] == ("F2", "F1") else e for e in model.all_edges
    )
    assert equivalent != model and found.rewrite(found.diagram.with_model(equivalent)).found_in == rows
    renamed = tl.to_lavaan(model).replace("F1", "visual")
    assert typed.rewrite(typed.diagram.with_text(renamed)).found_in == rows

    undone = found.edit(found.diagram.with_model(HOLZINGER.model))
    assert undone.found_in == "" == found.back_to_own_model().found_in
    assert undone.edit(undone.diagram.with_model(model)).found_in == rows  # Redo
    assert with_latent(found, "A").found_in == rows

    same, shuffled = HOLZINGER.data.assign(more=1.0), HOLZINGER.data.iloc[::-1]
    assert found.open_data(dataset(same)).found_in == rows
    assert found.open_data(dataset(shuffled)).found_in == "all"  # its halves are others
    second_sample = found.open_data(dataset(tl.simulate(HOLZINGER.model, b=0)))
    assert second_sample.diagram.model == model and second_sample.found_in == ""
    assert second_sample.open_data(dataset(same)).found_in == rows

    stranger = DataState().opened(found.link())
    assert (stranger.diagram.model, stranger.found_in) == (model, rows)


def test_finding_the_model_that_one_had_leaves_its_test_valid():
    state = DataState().replace(searching="all").adopt(HOLZINGER.model, ["Three factors."])
    assert state.found_in == "" and "its test stands" in state.findings[0]


def test_a_search_takes_the_files_columns_if_the_model_is_not_of_this_file():
    first, second = tl.simulate("F =~ a+b+c+d"), tl.simulate("F =~ p+q+r+s+t")
    state = DataState().open_data(dataset(first))
    state = state.rewrite(state.diagram.with_text("F =~ d+c+b+a"))
    assert state.columns_to_search == tuple("dcba")
    assert state.open_data(dataset(second)).columns_to_search == tuple("pqrst")


def test_own_data_is_in_neither_copy_and_its_names_not_in_the_link():
    data = pd.DataFrame({f"secret{k}": [123456.5, k, 2, 3] for k in range(4)})
    state = DataState().open_data(dataset(data))
    state = state.rewrite(state.diagram.with_text(f"F =~ {'+'.join(data)}").with_split(tuple(data)))
    visit = Visit(data=state.replace(involving=("secret1",), tetrads="secret2"))
    assert visit.data.link() == {"example": "own", "view": "why"} and "123456" not in visit.to_text()
    kept = Visit.from_text(visit.to_text()).data
    assert kept.dataset is None and kept.diagram == state.diagram


def test_the_course_runs_from_end_to_end_and_practice_goes_on_where_it_was():
    steps = [LearnState()]
    while steps[-1].lesson != "practice":
        steps.append(steps[-1].turned(1))
    assert len(steps) == 21 and steps[0].turned(-1) == steps[0]
    assert [step.turned(-1) for step in steps[1:-1]] == steps[:-2]
    state = steps[-1].answer(1, True).answer(1, False).choose_lesson("treks").choose_lesson("practice")
    assert state.step == 2 and state.answered[1][0] is True


@pytest.mark.parametrize("text", ["", "[]", '{"explore": 3, "learn": {"step": -1}}', "[" * 100_000])
def test_a_damaged_copy_is_a_fresh_visit(text):
    assert Visit.from_text(text) == Visit()


def test_a_bare_link_to_a_lesson_leaves_explore_alone():
    earlier = Visit(explore=ExploreState().change(b=1))
    visit = Visit().opened("learn", {"lesson": "treks"}).recalled(earlier.to_text(), "learn", reloaded=True)
    assert (visit.explore, visit.learn.lesson) == (earlier.explore, "treks")


def test_a_link_wins_over_the_tabs_copy_and_loses_no_drawing():
    earlier = Visit(explore=with_latent(ExploreState(), "A").change(n=50), learn=LearnState(step=2))
    visit = Visit().opened("explore", {"b": "0"}).recalled(earlier.to_text(), "explore", reloaded=True)
    assert visit.link("explore") == Visit().opened("explore", {"b": "0"}).link("explore")
    assert (visit.explore.drawings, visit.learn.step) == (earlier.explore.drawings, 2)


@pytest.mark.parametrize(
    ("page", "query", "expected"),
    [
        (
            "learn",
            "lesson=practice&step=7&task=2&questions=5&present=false",
            {"step": 7, "task": 2, "questions": 5},
        ),
        ("learn", "lesson=treks&step=99&present=True", {"lesson": "treks", "step": 3, "present": True}),
        (
            "experiments",
            "models=own+large-pure&sweep=n+b&over_n=50%2C+99",
            {"typed": {"n": "50, 99"}, "axes": ("n", "b")},
        ),
        ("data", "example=political-democracy", {"source": "political-democracy"}),
        ("data", "example=own", {"source": "own"}),
    ],
)
def test_released_links_to_each_page_open(page, query, expected):
    visit = Visit().opened(page, dict(parse_qsl(f"v=1&b=0.3&{query}")))
    assert {name: getattr(getattr(visit, page), name) for name in expected} == expected
    assert (visit.problem, visit.explore.settings.process.b) == ("", 0.3)
