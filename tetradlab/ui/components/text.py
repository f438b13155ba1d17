"""Put users' text on a page as text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from tetradlab.errors import TetradLabError

# Streamlit turns these into icons, arrows and links after it has undone backslash escapes.
_REWRITTEN = re.compile(r":(?=[\w/+-])|-(?=[->])|<(?=[-=])|[>~](?==)|(?<=www)(?=\.)|@")
_WORD_JOINER = "\u2060"


def plain(text: object) -> str:
    """Markdown that shows exactly this text."""
    inert = _REWRITTEN.sub(lambda match: match.group() + _WORD_JOINER, str(text))
    return re.sub(r"([\\`*_{}\[\]<>#|$~&!]|^[-+]|(?<=^\d)\.)", r"\\\1", inert)


@contextmanager
def messages() -> Iterator[None]:
    """Show an error that the user's input caused, and go on with the rest of the page."""
    try:
        yield
    except TetradLabError as error:
        st.error(plain(error), icon=":material/error:")


def headline(markdown: str) -> None:
    """The page's one sentence, in large type."""
    st.container(key="headline").markdown(markdown)


def facts(header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    """A small table in large type, whose first column names the rows."""

    def cells(texts: Iterable[str], headings: int) -> str:
        tags = (("th" if k < headings else "td", escape(text)) for k, text in enumerate(texts))
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for tag, text in tags) + "</tr>"

    st.html(f'<table class="facts">{cells(header, 99)}{"".join(cells(row, 1) for row in rows)}</table>')


def signed(value: float, decimals: int = 2) -> str:
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


def bullets(lines: Iterable[str]) -> None:
    st.markdown("\n".join(f"- {plain(line)}" for line in lines))
