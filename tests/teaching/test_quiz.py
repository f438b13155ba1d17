import itertools

import pytest

import tetradlab as tl
from tetradlab.model.graph import Edge
from tetradlab.plots.reports.worksheet import WORKSHEET_QUESTIONS, worksheet
from tetradlab.teaching.quiz import question


@pytest.mark.parametrize("level", [1, 2])
def test_questions_are_seeded_varied_and_balanced(level):
    asked = [question(3, level, number) for number in range(1, 41)]
    assert sum(q.explanation.t_separated for q in asked) == 20 and len(set(asked)) > 30
    assert asked[5] == question(3, level, 6) != question(4, level, 6)


def test_every_choke_point_counts():
    for asked in (question(0, 2, number) for number in range(1, 25)):
        treks = asked.explanation.treks
        on_all = {
            node
            for node in asked.model.nodes
            for side in ("up", "down")
            if all(node in getattr(t, side) for t in treks)
        }
        assert set(asked.right_answers) == (on_all or {None})


def test_every_breaking_arrow_counts():
    for asked in (question(0, 3, number) for number in range(1, 6)):
        assert asked.explanation.t_separated and asked.right_answers
        for arrow in itertools.starmap(Edge, itertools.permutations(asked.model.nodes, 2)):
            try:
                breaks = not tl.explain(asked.model_after(arrow), *asked.split).t_separated
            except tl.TetradLabError:
                breaks = False
            assert asked.is_right(arrow) == breaks


def test_the_worksheet_has_the_questions_and_their_key():
    page = worksheet(0, 1)
    assert (
        page.count("<svg") == WORKSHEET_QUESTIONS and question(0, 1, 1).key in page.partition("Answer key")[2]
    )
