// The heading and the left side: what puzzle this is, and the tools for it.

/** @import { Tool } from "./types.js" */
import { inked } from "./overlay.js";
import { takeTool } from "./clues.js";
import { askRuleFile } from "./dialogs.js";
import { button, byId, field, html, patch, show, svg, titled } from "./dom.js";
import { GIVENS, REGIONS, SIGN, SKETCH, redraw, send, settled, state, toolNamed, toolNames } from "./state.js";

const OWN_FILE = ":file";
/** @type {Record<string, string>} */
const HOW = {
  cell: "Click a cell, or drag over several.",
  pair: "Click near the side between two cells, or drag from the first to the second.",
  corner: "Click the corner where four cells meet.",
  point: "Click the middle of a cell, a side or a corner.",
  ":sign": "Click a cell, and again to take it off. Its key does the same.",
  [SKETCH]: "Drag or tap to try an answer, as a player would. It is not saved. Red is in no solution.",
  path: "Drag from the first cell to the last. With Shift, the selected one goes on.",
  line: "Click beside a row or a column.",
  view: "Click beside a row or a column.",
  diagonal: "Click beside the grid, towards the corner that it points at.",
  region: "Click in a region.",
  pieces: "Drag over its cells. With Shift, add to the selected one or take from it.",
  runs: "Drag across or down.",
  cells: "Drag over its cells, in order. With Shift, add to the selected one or take from it.",
  irregular: "Drag out of a region to grow it. With Shift, or from a bare cell, start a new one.",
  rectangles: "Drag from corner to corner of a new region.",
};

/** @param {Tool | undefined} tool */
const signOf = (tool) => tool?.style.split(" ")[1] ?? tool?.name.charAt(0).toUpperCase();

/** @param {string} name */
function toolButton(name) {
  const tool = toolNamed(name);
  const numbers = state.sheet.layout.cells === "value" ? "Givens" : "Numbers";
  const own = state.sheet.signs.find((each) => SIGN + each.name === name);
  const label = { [GIVENS]: numbers, [REGIONS]: "Regions", [SKETCH]: "Sketch" }[name] ?? (own && titled(own.name));
  const sign = { [GIVENS]: "5", [REGIONS]: "▙", [SKETCH]: "✎" }[name] ?? own?.typed ?? signOf(tool);
  const plain = svg("svg", { viewBox: "0 0 40 40", class: "sign" }, svg("text", { x: 20, y: 28 }, sign));
  const onclick = () => {
    takeTool(name);
    byId("board").focus({ preventScroll: true });
  };
  const icon = tool?.icon ? inked(tool.icon) : plain;
  icon.setAttribute("aria-hidden", "true");
  return html("button", { "data-tool": name, title: tool?.summary ?? "", onclick }, icon, label ?? titled(name));
}

let palette = "";

function drawTools() {
  const { sheet, tool, selected } = state;
  const wanted = JSON.stringify([sheet.tools, sheet.kind, toolNames()]);
  if (wanted !== palette) byId("tools").replaceChildren(...toolNames().map(toolButton));
  palette = wanted;
  for (const each of byId("tools").children) {
    each.setAttribute("aria-pressed", String(each.getAttribute("data-tool") === tool));
  }
  const value = toolNamed(selected?.rule ?? "")?.value;
  const how = HOW[tool === REGIONS ? sheet.painting : (toolNamed(tool)?.shape ?? tool.split("-")[0])];
  patch(
    byId("how"),
    value ? `Type its ${value}, or choose one. ` : "",
    how ?? (value ? "" : "Click a cell and type."),
    !how && !selected && sheet.clues.length > 0 && " Double-click to select a clue.",
    tool === SKETCH && button("Clear", () => (state.sketch.clear(), redraw()), { class: "link" }),
    tool === REGIONS && button("Reset", () => send("reset-regions"), { class: "link" }),
  );
}

/** @param {string} value @param {string} text */
export const option = (value, text, title = "") => html("option", { value, title }, text);

function drawPuzzle() {
  const { kind, kinds, rules, offered, constants, size, words } = state.sheet;
  const listed = kinds.some((x) => x.name === kind.name) ? kinds : [kind, ...kinds];
  patch(byId("kind"), ...listed.map((x) => option(x.name, x.title)));
  const chips = rules.map((name) =>
    button(`${name.endsWith(".lp") ? name : titled(name)} ×`, () => send("drop-rule", { name }), {
      title: "Remove this rule",
    }),
  );
  patch(byId("rules"), ...chips);
  const others = offered.filter((rule) => !rules.includes(rule.name));
  patch(
    byId("add-rule"),
    option("", "Add a rule…"),
    ...others.map((rule) => option(rule.name, titled(rule.name), rule.summary)),
    option(OWN_FILE, "A file of your own…"),
  );
  const inputs = Object.keys(constants).map((name) => {
    const id = `constant-${name}`;
    const onchange = () => send("constant", { name, value: field(id).value });
    return html("label", { class: "row" }, html("span", {}, name), html("input", { id, onchange }));
  });
  patch(byId("constants"), ...inputs);
  patch(byId("words"), html("h2", {}, "Rules"), ...words.map((text) => html("p", {}, text)));
  if (!settled()) return;
  for (const [name, value] of Object.entries(constants)) show(`constant-${name}`, value);
  field("kind").value = kind.name;
  show("size", size.join("×"));
}

function drawHeading() {
  const { sheet, news, connected } = state;
  if (settled()) for (const name of /** @type {const} */ (["title", "author"])) show(name, sheet[name]);
  document.title = `${news.unsaved ? "• " : ""}${sheet.title || news.file}`;
  patch(byId("file"), news.file, news.unsaved && html("b", {}, " · unsaved"));
  field("undo").disabled = !news.history[0];
  field("redo").disabled = !news.history[1];
  field("save").classList.toggle("primary", news.unsaved);
  const reload = button("Reload it", () => send("reload"));
  if (!connected) patch(byId("banner"), "The editor has stopped, so nothing here can be changed.");
  else if (!news.outdated) patch(byId("banner"), news.warnings.join(" "));
  else patch(byId("banner"), `${news.file} has changed on disk. Undo can bring this version back.`, reload);
}

export function drawSetup() {
  drawHeading();
  drawPuzzle();
  drawTools();
}

export function listenToSetup() {
  const heading = () => send("heading", { title: field("title").value, author: field("author").value });
  byId("title").onchange = byId("author").onchange = heading;
  byId("kind").onchange = () => send("kind", { name: field("kind").value });
  byId("size").onchange = () => send("size", { size: field("size").value });
  byId("add-rule").onchange = () => {
    const name = field("add-rule").value;
    field("add-rule").value = "";
    if (name === OWN_FILE) askRuleFile();
    else if (name) send("add-rule", { name });
    redraw();
  };
  // A menu that was opened with the pointer gives the keys back to the grid.
  for (const menu of document.querySelectorAll("select")) {
    menu.addEventListener("pointerdown", () => menu.toggleAttribute("data-pointed", true));
    menu.addEventListener("blur", () => menu.toggleAttribute("data-pointed", false));
    menu.addEventListener("change", () => byId("board").focus({ preventScroll: true }));
  }
  for (const action of ["undo", "redo", "save"]) byId(action).onclick = () => send(action);
}
