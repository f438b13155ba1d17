"""Keep the address bar and the tab's copy in step with the visit, and take the copy into a new session."""

from typing import Any

import streamlit as st

from tetradlab.paths import read_asset
from tetradlab.sharing.links import MAX_LINK_LENGTH
from tetradlab.ui.state.store import Store
from tetradlab.ui.state.visit import Page

_KEY = "tab copy"


def exchange_copy(store: Store, page: Page) -> None:
    """assets/tab_copy.js is the other side. In a session's first run, its offer is known only once drawn."""
    _recall(store, page, st.session_state.get(_KEY, {}).get("offer"))
    data = {"session": store.id, "recalled": store.recalled, "visit": store.visit.to_text()}
    component = st.components.v2.component("tetradlab_tab_copy", js=read_asset("tab_copy.js"))
    _recall(store, page, component(key=_KEY, data=data, on_offer_change=lambda: None).get("offer"))


def _recall(store: Store, page: Page, offer: Any) -> None:
    if store.recalled or not isinstance(offer, dict) or offer.get("session") == store.id:
        return
    with store.lock:
        store.visit = store.visit.recalled(
            str(offer.get("visit")), page, reloaded=bool(offer.get("reloaded"))
        )
        store.recalled = True


def publish_link(store: Store, page: Page) -> bool:
    """In one step, and only if it differs. False if it does not fit."""
    link = store.visit.link(page)
    if sum(map(len, (*link, *link.values()))) > MAX_LINK_LENGTH:
        return False
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)
    return True
