"""TetradLab: page set-up and navigation."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from tetradlab.paths import APP_ROOT, ASSETS
from tetradlab.ui.runtime.streamlit_internals import keep_uploads_off_disk, never_look_up_external_address

PAGES = {
    "explore": ("Explore", ":material/explore:"),
    "learn": ("Learn", ":material/school:"),
    "classifier": ("Classifier", ":material/forest:"),
    "experiments": ("Experiments", ":material/science:"),
    "data": ("Your data", ":material/table_chart:"),
}


def main() -> None:
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state="collapsed")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    pages = [
        st.Page(
            APP_ROOT / "pages" / f"{name}.py",
            title=title,
            icon=icon,
            url_path=name,
            default=name == "explore",
        )
        for name, (title, icon) in PAGES.items()
    ]
    st.navigation(pages, position="top").run()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    keep_uploads_off_disk()
    never_look_up_external_address()
    yield


# With a plain script, a deep link to a cold server would bypass this file for the pages/ folder.
app = st.App(main, lifespan=lifespan)
