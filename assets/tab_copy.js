// The tab's copy of the visit. sessionStorage belongs to one tab, and outlasts a reload.
const KEY = "tetradlab visit";

function read(tab) {
  try { return tab.copy ?? JSON.parse(sessionStorage.getItem(KEY)); } catch { return null; }
}

function write(tab, copy) {
  tab.copy = copy;
  try { sessionStorage.setItem(KEY, JSON.stringify(copy)); } catch { /* switched off or full: the link remains */ }
}

function offer(tab) {
  const copy = read(tab);
  if (copy) tab.send("offer", { ...copy, reloaded: !tab.copy, at: Date.now() });
}

// An offer made when the connection drops goes along with whatever is sent next. One made when it is back
// starts a run, which delivers what was done meanwhile, and fills a new session before the next gesture.
function offerOnReconnecting(tab) {
  const app = document.querySelector("[data-test-connection-state]");
  new MutationObserver(() => offer(tab)).observe(app, { attributeFilter: ["data-test-connection-state"] });
  return tab;
}

export default function ({ data, setStateValue }) {
  const tab = (window.tetradlabTab ??= offerOnReconnecting({}));
  tab.send = setStateValue;
  if (data.link) history.replaceState(history.state, "", `?${data.link}`);
  const copy = read(tab);
  if (copy && copy.session !== data.session && !data.recalled) offer(tab);
  else write(tab, { session: data.session, visit: data.visit });
}
