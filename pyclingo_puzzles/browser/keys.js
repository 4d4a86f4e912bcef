// The keyboard. Nothing here waits for the server.

/** @import { Cell } from "./types.js" */
import { sideOf } from "./board.js";
import { extendStroke, finishStroke, isSet, put, setValues, takeTool, toggleValue } from "./clues.js";
import { askName, askNumber } from "./dialogs.js";
import { byId, field } from "./dom.js";
import { stepBy } from "./findings.js";
import { ARROWS, clamped, moved, same } from "./geometry.js";
import { selectNext, sketchPad } from "./pointer.js";
import { GIVENS, REGIONS, SKETCH, redraw, select, send, state, toolNamed, toolNames } from "./state.js";

const SECOND_DIGIT = 1000; // milliseconds
/** The number being typed: when, into what, and whether it has left a step to undo. */
let typed = { value: 0, at: -Infinity, into: /** @type {unknown} */ (null), changed: false };

const valueTool = () => {
  const tool = toolNamed(state.selected?.rule ?? "");
  return tool?.value ? tool : undefined;
};

/** A digit that comes soon after another extends it, if there can be such a number. */
function typeDigit(/** @type {number} */ digit, /** @type {number} */ at) {
  const [tool, { selected, cursor, sheet }] = [valueTool(), state];
  if (tool?.options.length) {
    const option = tool.options.find((value) => String(value).startsWith(String(digit)));
    return option === undefined || setValues([option]);
  }
  if (isSet(tool)) return toggleValue(digit);
  if (tool?.several && tool.required) {
    field("value").focus(); // a list is typed in its box
    return document.execCommand("insertText", false, String(digit));
  }
  // After two digits a new number starts, so that 14 can be corrected to 15. Enter takes longer ones.
  const largest = !tool ? sheet.largest : tool.style === "target ×" ? 99999 : 99;
  const longer = typed.value * 10 + digit;
  const extending =
    at - typed.at < SECOND_DIGIT &&
    same(typed.into, tool ? selected : cursor) &&
    longer >= 10 &&
    longer <= largest;
  const [value, amend] = [extending ? longer : digit, extending && typed.changed];
  const before = tool ? selected?.values : [sheet.numbers[String(cursor)]];
  if (tool) setValues([value], amend);
  else send("given", { cell: cursor, value, amend });
  typed = { value, at, into: tool ? state.selected : cursor, changed: amend || !same(before, [value]) };
}

/** @param {Cell} way @param {boolean} drawing */
function move(way, drawing) {
  const from = state.cursor;
  state.cursor = clamped(moved(from, way), state.sheet.size);
  if (drawing && state.tool === SKETCH) {
    if (state.sheet.layout.sides[0] !== "line") state.cursor = from;
    sketchPad().tap(sideOf(from, way, state.sheet.layout), false);
    redraw();
  } else if (drawing && (toolNamed(state.tool) || state.tool === REGIONS)) {
    if (!same(from, state.stroke.at(-1))) extendStroke(from);
    extendStroke(state.cursor);
    redraw();
  } else if (state.stroke.length) redraw();
  else select(null);
  document.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {boolean} valueFirst */
function erase(valueFirst) {
  const { selected, cursor } = state;
  if (selected?.values.length && valueFirst && !valueTool()?.options.length) setValues([]);
  else if (selected) put(selected, null);
  else if (state.tool === REGIONS) send("paint", { cells: [cursor], region: "none" });
  else send("given", { cell: cursor, value: null });
}

/** @param {boolean} adding */
function enter(adding) {
  if (!state.stroke.length && valueTool()) return field("value").select();
  if (!state.stroke.length && state.tool === GIVENS) return askNumber();
  if (!state.stroke.length) extendStroke(state.cursor);
  finishStroke(adding);
}

function space() {
  if (state.tool === SKETCH) sketchPad().tap(state.sheet.layout.cells ? String(state.cursor) : undefined, false);
  else if (toolNamed(state.tool) || state.tool === REGIONS) extendStroke(state.cursor);
  else return erase(true);
  redraw();
}

function letGo() {
  if (state.stroke.length) state.stroke = [];
  else if (state.selected) select(null);
  else if (state.step) state.step = 0;
  else takeTool(toolNames()[0]);
  redraw();
}

/** @param {number} by */
function turnTool(by) {
  const names = toolNames();
  takeTool(names[(names.indexOf(state.tool) + by + names.length) % names.length]);
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function onTheGrid({ key, shiftKey, timeStamp }) {
  const { layout, signs } = state.sheet, sign = signs.find(({ typed }) => typed === key);
  const isSpelt = layout.symbols.some((text, k) => text !== String(k + 1));
  const letter = isSpelt ? layout.symbols.indexOf(key.toUpperCase()) + 1 : 0;
  if (sign) return () => send("sign", { cell: state.cursor, name: sign.name });
  if (key in ARROWS) return () => move(ARROWS[key], shiftKey);
  if (letter && !valueTool()) return () => send("given", { cell: state.cursor, value: letter });
  if (/^\d$/.test(key)) return () => typeDigit(Number(key), timeStamp);
  return {
    Delete: () => erase(false),
    Backspace: () => erase(true),
    Enter: () => enter(shiftKey),
    " ": space,
    Escape: letGo,
    ",": selectNext,
    "[": () => turnTool(-1),
    "]": () => turnTool(1),
    "<": () => stepBy(-1),
    ">": () => stepBy(1),
    "?": () => byId("help").click(),
  }[key];
}

/** @param {KeyboardEvent} event @param {boolean} typing @returns {(() => unknown) | undefined} */
function withControl({ key, shiftKey }, typing) {
  const save = () => {
    byId("board").focus(); // so that a field that is being typed in takes effect
    send("save");
  };
  if (key.toLowerCase() === "s") return shiftKey ? askName : save;
  const action = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  return action && !typing ? () => send(action) : undefined;
}

export function listenToKeys() {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!state.connected || document.querySelector("dialog[open]")) return;
    const typing = target instanceof HTMLInputElement;
    const pressing = target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
    let action;
    if ((event.ctrlKey && !event.altKey) || event.metaKey) action = withControl(event, typing);
    else if (typing) action = { Enter: () => {}, Escape: redraw }[key];
    else if (!pressing && !document.querySelector("select:focus:not([data-pointed])")) action = onTheGrid(event);
    if (!action) return;
    if (typing && key === "Escape") target.value = target.dataset.shown ?? "";
    event.preventDefault();
    byId("board").focus({ preventScroll: true });
    action();
  });
}
