// Text is sent when its field loses the focus. A click that would change the page or the drawing waits for
// the answer, since Streamlit drops the text on a change of page, and the canvas would edit the old model.
if (!window.tetradlabTyping) {
  const FIELDS = "textarea, [data-testid=stTextInput] input, [data-testid=stNumberInput] input";
  const LONGEST_WAIT = 1500, pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const typing = (window.tetradlabTyping = { field: null, leftAt: -Infinity });
  const listen = (type, listener) => document.addEventListener(type, listener, { capture: true });
  listen("input", ({ target }) => { typing.field = target.matches(FIELDS) ? target : null; });
  listen("blur", ({ target }) => { if (target === typing.field) Object.assign(typing, { field: null, leftAt: performance.now() }); });
  listen("click", async (event) => {
    const control = event.composedPath().find((part) => part.matches?.("a[data-testid$=NavLink], .canvas button"));
    if (control) typing.field?.blur();  // not every browser moves the focus to a link
    if (!control || performance.now() - typing.leftAt > LONGEST_WAIT) return;
    event.preventDefault();
    event.stopPropagation();
    const until = typing.leftAt + LONGEST_WAIT;
    do await pause(150);
    while (performance.now() < until && !document.querySelector("[data-test-script-state=notRunning]"));
    await pause(50);
    typing.leftAt = -Infinity;
    control.click();
  });
}
