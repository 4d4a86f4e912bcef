// The right side: what is proved about the puzzle on the screen.

/** @import { Cell, Clue, Found } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { DIRECTED, cluesAt, described, put, setValues, toggleValue } from "./clues.js";
import { notify } from "./dialogs.js";
import { button, byId, counted, field, html, patch, show, titled } from "./dom.js";
import { named, same } from "./geometry.js";
import { option } from "./setup.js";
import { redraw, select, send, settled, state, symbol, toolNamed } from "./state.js";

/** @type {Record<string, string>} */
const VERDICTS = {
  unique: "Unique",
  multiple: "Several solutions",
  none: "No solution",
  empty: "Nothing to solve yet",
  misdrawn: "Not as drawn",
  error: "Cannot solve",
};

const heading = (/** @type {string} */ text) => html("h2", {}, text);
const quiet = (/** @type {string} */ text) => html("p", { class: "quiet" }, text);
const chips = (/** @type {Child[]} */ ...all) => html("div", { class: "chips" }, ...all);

/** A button that lights its cells. @param {string} text @param {Cell[]} cells @param {() => void} action */
function chip(text, cells, action) {
  /** @param {Cell[]} lit */
  const light = (lit) => () => {
    state.lit = lit;
    redraw();
  };
  return button(text, action, { onpointerenter: light(cells), onpointerleave: light([]) });
}

/** @param {Cell} cell @param {number | null} value  Null clears the cell. */
const setGiven = (cell, value) => () => send("given", { cell, value });
/** @param {Clue} clue */
const selecting = (clue) => chip(described(clue), clue.cells, () => select(clue));
/** @param {Clue} clue */
const removing = (clue) => chip(`${described(clue)} ×`, clue.cells, () => put(clue, null));

/** @param {Found | null} found */
function verdict(found) {
  const { numbers, numbered, clues, layout } = state.sheet;
  const facts = numbered ? [counted(Object.keys(numbers).length, layout.cells === "value" ? "given" : "number")] : [];
  if (clues.length) facts.push(counted(clues.length, "clue"));
  const [undecided, grade] = [Object.values(found?.undecided ?? {}).flat().length, found?.grade];
  const open = Object.values(found?.candidates ?? {}).filter((values) => values.length > 1).length;
  if (undecided) facts.push(`${counted(undecided, "value")} undecided`);
  else if (open) facts.push(`${counted(open, layout.sides.length ? "place" : "cell")} open`);
  const waiting = state.connected ? "Solving…" : "Stopped";
  byId("verdict").className = `${found?.status ?? "unknown"}${found?.done ? "" : " busy"}`;
  return [
    html(
      "h1",
      {},
      VERDICTS[found?.status ?? ""] ?? waiting,
      grade?.name && html("span", { id: "graded" }, `${titled(grade.name)} ${grade.score.toFixed(2)}`),
    ),
    quiet(facts.join(" · ") + (grade?.hardest ? ` · hardest: ${grade.hardest}` : "")),
  ];
}

/** @param {Found} found */
function conflict({ conflict, conflictClues, minimal, repairs, repairClues, reason }) {
  if (!conflict.length && !conflictClues.length) {
    return [quiet(reason ? "The rules alone allow none." : "Finding out why…")];
  }
  const goTo = (/** @type {Cell} */ cell) => () => {
    state.cursor = cell;
    select(null);
  };
  const mends = repairs.map(({ cell, values }) =>
    chips(
      chip(`${named(cell)} ×`, [cell], setGiven(cell, null)),
      values.length > 0 && html("span", { class: "quiet" }, "or"),
      ...values.map((value) => chip(symbol(value), [cell], setGiven(cell, value))),
    ),
  );
  const none = !repairs.length && !repairClues.length;
  return [
    heading(minimal ? "These cannot stand together" : "Where it breaks"),
    html(
      "div",
      { class: "chips conflicting" },
      ...conflict.map((cell) => chip(named(cell), [cell], goTo(cell))),
      ...conflictClues.map(selecting),
    ),
    html("p", {}, reason),
    heading("Repairs"),
    html("div", { id: "repairs" }, ...mends, chips(...repairClues.map(removing))),
    none && quiet(reason ? "No single removal mends it." : "Looking…"),
  ];
}

/** @param {Found} found */
function trouble(found) {
  return [
    found.error && html("p", { class: "error" }, found.error),
    ...(found.status === "none" ? conflict(found) : []),
    ...found.warnings.map((text) => html("p", { class: "warning" }, text)),
  ];
}

/** @param {Found | null} found */
function theCell(found) {
  const [{ cursor, sheet }, [r, c]] = [state, state.cursor];
  const [slot, { cells, shown, states }] = [String(cursor), sheet.layout];
  const values = state.hidden ? [] : (found?.candidates[slot] ?? []);
  const shading = cells === "shaded" && !found?.undecided[slot] && values.map((x) => states[x]).join(" or ");
  const offered = cells === "value" && !(slot in shown) ? values.filter(Boolean) : [];
  return [
    heading(`Row ${r}, column ${c}`),
    shading && quiet(titled(shading.toLowerCase())),
    chips(
      slot in shown && chip(`${shown[slot]} ×`, [], setGiven(cursor, null)),
      ...offered.map((value) => chip(symbol(value), [], setGiven(cursor, value))),
      ...cluesAt(cursor).map(selecting),
    ),
  ];
}

/** @param {Clue} clue */
function theClue(clue) {
  const turned = { ...clue, cells: [...clue.cells].reverse() };
  const directed = DIRECTED.includes(toolNamed(clue.rule)?.shape ?? "") && clue.cells.length > 1;
  return [
    heading(titled(clue.rule) + (state.draft ? ", not placed yet" : "")),
    quiet(clue.cells.map(named).join(" ")),
    chips(
      button("Delete", () => put(clue, null)),
      directed && button("Reverse", () => put(clue, turned)),
    ),
  ];
}

/** @param {Clue} clue @param {Found | null} found */
function choices(clue, found) {
  const tried = same(found?.selected, clue) ? found?.choices : null;
  if (!tried) return [quiet(found?.done && settled() ? "" : "Trying values…")];
  const { possible, undecided, tried_to: most } = tried;
  const buttons = possible.map((value) =>
    button(String(value), () => toggleValue(value), {
      "aria-pressed": String(clue.values.includes(value)),
    }),
  );
  const verb = possible.length ? "These leave a solution" : "None leaves a solution";
  const summary = most === null ? `${verb}.` : `${verb} (tried up to ${most}).`;
  return [chips(...buttons), quiet(undecided.length ? `Trying ${undecided.length} more…` : summary)];
}

/** @param {Found} found */
function spare({ spare }) {
  if (!spare) return [];
  const all = [
    ...spare.cells.map((cell) => chip(`${named(cell)} ×`, [cell], setGiven(cell, null))),
    ...spare.clues.map(removing),
  ];
  const said = all.length ? "It stays unique without any one of these." : "Nothing: all is needed.";
  return [heading("Spare"), quiet(said), chips(...all)];
}

/** @param {number} by */
export function stepBy(by) {
  state.step = Math.min(Math.max(state.step + by, 0), state.found?.path?.steps.length ?? 0);
  redraw();
}

/** @param {Found} found */
function path({ path, status }) {
  if (!path || (status === "none" && !path.steps.length)) return [];
  const [{ step }, count] = [state, path.steps.length];
  const now = path.steps[step - 1];
  return [
    heading("Solving path"),
    count > 0 &&
      html(
        "div",
        { class: "row" },
        button("‹", () => stepBy(-1), { "aria-label": "Step back", disabled: !step }),
        button("›", () => stepBy(1), { "aria-label": "Next step", disabled: step === count }),
        html("span", {}, step ? `Step ${step} of ${count}` : counted(count, "step")),
        step > 0 && button("Close", () => stepBy(-count), { class: "link" }),
      ),
    now && html("p", { id: "step" }, html("b", {}, `${titled(now.technique)}. `), now.reason),
    now?.details.length > 0 && html("ol", {}, ...now.details.map((text) => html("li", {}, text))),
    path.stopped && step === count && quiet(`It ends here: ${path.stopped}.`),
  ];
}

export function drawFindings() {
  const { found, selected, sheet, news } = state;
  const value = toolNamed(selected?.rule ?? "")?.value;
  patch(byId("verdict"), ...verdict(found));
  patch(byId("selection"), ...(selected ? theClue(selected) : theCell(found)));
  patch(byId("choices"), ...(selected && value ? choices(selected, found) : []));
  for (const [id, part] of Object.entries({ trouble, spare, path })) {
    patch(byId(id), ...(found ? part(found) : []));
  }
  byId("value-row").hidden = !value;
  patch(byId("value-name"), titled(value ?? ""));
  show("value", selected?.values.join(" ") ?? "");
  if (found && !state.hidden) field("candidates").value = found.upTo ?? "";
  const inventable = sheet.tools.filter((tool) => tool.shape !== "cells");
  const inventions = inventable.map(({ name }) => option(name, `With: ${titled(name)}`));
  patch(byId("invent"), option("", "The usual way"), ...inventions);
  patch(byId("finish"), news.finishing ? "Finishing… stop" : "Finish it for me");
}

export function listenToFindings() {
  byId("value").onfocus = () => field("value").select();
  byId("value").onchange = () => {
    const words = field("value").value.split(/[\s,]+/).filter(Boolean);
    if (words.every((word) => /^-?\d{1,10}$/.test(word))) setValues(words.map(Number));
    else notify("A clue takes whole numbers, with spaces between them.", true);
  };
  byId("candidates").onchange = () => {
    const grade = field("candidates").value;
    state.hidden = grade === "hidden";
    if (state.hidden) redraw();
    else send("candidates", { grade });
  };
  byId("finish").onclick = () => {
    const wish = { grade: field("grade").value, clue: field("invent").value };
    send(state.news.finishing ? "stop" : "finish", wish);
  };
}
