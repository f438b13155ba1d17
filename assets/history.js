// Streamlit adds a history entry for each change of the link, which would make Back useless.
// Within one page, replace the entry instead.
if (!history.tetradlabPush) {
  history.tetradlabPush = history.pushState;
  history.pushState = (state, title, url) =>
    (new URL(url, location.href).pathname === location.pathname ? history.replaceState : history.tetradlabPush).call(history, state, title, url);
}
