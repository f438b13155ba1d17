// The buttons above the canvas, and the bar below it that acts on what is selected.
const TOOLS = {
  select: ["Select", "Move nodes, select things, and click four observed variables to explain their split"],
  arrow: ["→ Arrow", "Drag from a parent to a child, or click one and then the other"],
  correlated: ["↔ Correlate", "Drag between two nodes to correlate their errors"],
};

function button(canvas, label, title, action, attributes = {}) {
  const onclick = () => { action(); canvas.render(); };
  return make("button", { type: "button", title, onclick, "data-id": `button ${label}`, ...attributes }, label);
}

const group = (...children) => make("div", { class: "group" }, ...children);

// Built once, so that a repaint between press and release cannot swallow a click.
function topBar(canvas) {
  const { state } = canvas, add = (change) => () => canvas.add(change);
  const count = make("input", { class: "count", type: "number", min: 1, max: 20, value: 4, "aria-label": "Indicators of the new factor" });
  const tools = Object.entries(TOOLS).map(([tool, [label, title]]) =>
    button(canvas, label, title, () => Object.assign(state, { tool, source: null, selected: null, refusal: "" }), { "data-tool": tool }));
  const undo = button(canvas, "Undo", "Undo (Ctrl+Z)", () => { state.undo(); canvas.reveal(); });
  const redo = button(canvas, "Redo", "Redo (Ctrl+Shift+Z)", () => { state.redo(); canvas.reveal(); });
  const unused = () => state.data.columns?.find((column) => !findNode(state.doc, column));
  const elements = [
    group(...tools),
    group(undo, redo, button(canvas, "Tidy", "Lay the diagram out afresh", () => state.send({ tidy: true }))),
    group(
      button(canvas, "+ Latent", "Add a latent variable", add((doc, x, y) => addNode(doc, true, x, y - 60, state.data.limits))),
      button(canvas, "+ Observed", "Add an observed variable", add((doc, x, y) => addNode(doc, false, x, y + 60, state.data.limits, unused())))),
    group(
      button(canvas, "+ Factor with", "Add a latent variable with this many indicators",
        add((doc, x, y) => addFactor(doc, Number(count.value), x, y - 60, state.data.limits, state.data.columns))),
      count, make("span", {}, "indicators")),
  ];
  const refresh = () => {
    for (const tool of tools) tool.setAttribute("aria-pressed", tool.dataset.tool === state.tool);
    undo.disabled = !state.past.length;
    redo.disabled = !state.future.length;
  };
  return { elements, refresh };
}

function hint(state) {
  const left = state.data.pick - state.picked.length;
  if (state.source) return `Now click the node that ${state.source} should ${state.tool === "arrow" ? "point to" : "correlate with"}.`;
  if (state.tool !== "select") return `${TOOLS[state.tool][1]}.`;
  if (state.picked.length && left) return `Click ${left} more to explain a split.`;
  return state.selected ? "" : state.data.hint;
}

function contextBar(canvas) {
  const { state } = canvas, { node, edge } = canvas.lookUp(state.selected), controls = [];
  if (node && state.data.mode === "edit") {
    const onchange = ({ target }) => {
      const name = target.value.trim();
      if (name === node.name || !findNode(state.doc, node.name)) return;
      state.edit((doc) => { renameNode(doc, node.name, name); state.selected = JSON.stringify(name); });
      setTimeout(() => canvas.render());  // a change fires on blur too, where the input must not be removed yet
    };
    controls.push(
      make("input", { class: "name", value: node.name, maxlength: state.data.limits.name, "aria-label": "Name", title: "Rename (F2)", onchange, "data-id": "name" }),
      button(canvas, node.latent ? "Make observed" : "Make latent", "Switch between latent and observed",
        () => state.edit((doc) => switchKind(doc, node.name, state.data.limits))));
  }
  if (edge && edge.kind !== "correlated") {
    const id = state.selected, mark = (kind) => state.edit((doc) => { doc.edges.find((e) => edgeId(e) === id).kind = kind; });
    controls.push(button(canvas, "Reverse", "Point the arrow the other way", () => state.edit((doc) => { state.selected = edgeId(reverseEdge(doc, id)); })));
    if (!state.data.columns)
      for (const [kind, label, title] of [["linear", "Always linear", "b never bends this arrow"], ["bent", "Bent", "b always bends this arrow"]])
        controls.push(button(canvas, label, title, () => mark(edge.kind === kind ? "arrow" : kind), { "aria-pressed": String(edge.kind === kind) }));
  }
  if (controls.length || edge) controls.push(button(canvas, "Delete", "Delete (Del)", () => canvas.remove(state.selected)));
  const text = state.refusal || hint(state);
  return [...controls, ...(text ? [make("span", { class: state.refusal ? "refusal" : "hint", role: "status" }, text)] : [])];
}
