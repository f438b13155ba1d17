"""The glossary, behind a button."""

import re
from typing import Any

import streamlit as st

from tetradlab.teaching.prose import glossary


def glossary_button(prose: str = "", **more: Any) -> None:
    """The terms that `prose` uses come first."""
    popover = st.popover("Glossary", icon=":material/dictionary:", key="glossary", on_change="rerun", **more)
    if popover.open:
        terms = sorted(glossary(), key=lambda term: not re.search(re.escape(term[:-2]), prose, re.IGNORECASE))
        popover.container(width=520).markdown(
            "\n\n".join(f"**{term}.** {glossary()[term]}" for term in terms)
        )
