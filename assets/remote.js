// A presenter's remote sends PageUp and PageDown. Catch them first, or the slider that was used last would move.
if (!window.tetradlabRemote) {
  window.tetradlabRemote = (event) => {
    const button = /^Page/.test(event.key) && document.querySelector(`.st-key-remote-${event.key} button`);
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  };
  window.addEventListener("keydown", window.tetradlabRemote, { capture: true });
}
