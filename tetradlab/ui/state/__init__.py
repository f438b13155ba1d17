"""What a visitor has chosen, and where it is kept.

A `Visit` holds one immutable state for each page. Only the methods of those states change it, and they know
nothing of Streamlit. Widgets, link and results are all drawn from it. One rule says what lasts:

    Every choice outlasts a rerun, a change of page, a reload and a lost session, because the browser tab
    keeps a copy of the whole visit. The link holds what is needed to show the open page to someone else,
    and wins over that copy when it is opened. Uploaded data alone is in neither, and ends with the session.
"""
