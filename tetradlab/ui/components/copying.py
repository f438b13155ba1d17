"""Text with a Copy button that also works on a class's plain http, where Streamlit's own would not."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from tetradlab.paths import read_asset


def copyable(text: str, label: str, language: str | None = None) -> None:
    component = st.components.v2.component(
        "tetradlab_copy", js=read_asset("copy.js"), css=read_asset("copy.css")
    )
    component(key=label, data={"text": text, "label": label})
    st.code(text, language=language)


def copyable_link(link: Mapping[str, str]) -> None:
    copyable(f"{st.context.url or ''}?{urlencode(link)}", "Copy the link")
