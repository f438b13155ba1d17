"""Practice questions to print."""

from tetradlab.plots.diagram import to_svg
from tetradlab.plots.marks import split_marks
from tetradlab.plots.reports.html import Section, html_report
from tetradlab.teaching.quiz import QUESTION_KINDS, question

WORKSHEET_QUESTIONS = 12


def worksheet(seed: int, kind: int) -> str:
    """The first questions of a quiz, with the answer key on a page of its own."""
    questions = {number: question(seed, kind, number) for number in range(1, WORKSHEET_QUESTIONS + 1)}
    cards = [
        Section(
            f"{number}. {asked.prompt}", diagram=to_svg(asked.model, split_marks(asked.split)), style="card"
        )
        for number, asked in questions.items()
    ]
    key = Section(
        "Answer key", [f"{number}. {asked.key}" for number, asked in questions.items()], style="new-page"
    )
    return html_report(f"{QUESTION_KINDS[kind]} (question set {seed})", [*cards, key])
