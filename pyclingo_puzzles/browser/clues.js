// Placing and changing clues. A tool's shape comes from its rule's tags; no rule is known here.

/** @import { Cell, Clue, Tool } from "./types.js" */
import { titled } from "./dom.js";
import { has, heading, inside, moved, named, ray, rectangle, same, sorted } from "./geometry.js";
import { REGIONS, redraw, select, send, state, toolNamed } from "./state.js";

export const OUTSIDE = ["line", "view", "diagonal"];
/** The shapes whose cells can be turned round. */
export const DIRECTED = ["pair", "path", "view", "diagonal", "cells"];
/** The shapes that cells can be added to. */
export const GROWING = ["path", "pieces", "cells", "cell"];

/** @param {Clue} clue */
export function described({ rule, values, cells }) {
  const ends = cells.length > 2 ? [named(cells[0]), "…"] : cells.map(named);
  return [titled(rule), ...values, ...ends].join(" ");
}

/** @param {Cell} cell */
export function cluesAt(cell) {
  const [{ regions }, { clues }] = [state.sheet, state];
  const region = (/** @type {Cell} */ [r, c]) => regions?.[r - 1]?.[c - 1];
  return clues.filter((clue) =>
    toolNamed(clue.rule)?.shape === "region" && region(cell)
      ? region(clue.cells[0]) === region(cell)
      : has(clue.cells, cell),
  );
}

/** @param {Cell[]} stroke @returns {Cell} The way that it mostly goes, along a row or a column. */
function straight(stroke) {
  const [[r, c], [s, d]] = [stroke[0], stroke[stroke.length - 1]];
  return Math.abs(s - r) > Math.abs(d - c) ? [Math.sign(s - r), 0] : [0, Math.sign(d - c)];
}

/**
 * The cells that a stroke means with the present tool; none if it means nothing yet.
 * @param {Cell[]} stroke @returns {Cell[]}
 */
export function shaped(stroke) {
  const { size, painting } = state.sheet;
  const [first, last] = [stroke[0], stroke[stroke.length - 1]];
  const shape = state.tool === REGIONS ? painting : (toolNamed(state.tool)?.shape ?? "");
  if (!first) return [];
  const way = shape === "diagonal" ? heading(first, last) : straight(stroke);
  const moves = !same(way, [0, 0]);
  switch (shape) {
    case "rectangles":
      return rectangle(first, last);
    case "pair":
      return moves ? [first, moved(first, way)] : [];
    case "corner": {
      const square = rectangle(first, moved(first, [way[0] < 0 ? -1 : 1, way[1] < 0 ? -1 : 1]));
      return square.every((cell) => inside(cell, size)) ? square : [];
    }
    case "line":
    case "view":
      return moves ? ray(first, way, size) : [];
    case "diagonal":
      return way[0] && way[1] ? ray(first, way, size) : [];
    case "runs":
      return moves ? rectangle(first, way[0] ? [last[0], first[1]] : [first[0], last[1]]) : [];
    case "point":
    case "region":
      return [first];
    case "path":
      return stroke.length > 1 ? stroke : [];
    case "pieces":
      return sorted(stroke);
    default:
      return stroke;
  }
}

/**
 * Put `clue` in the place of `old`, and select it. One that lacks its value stays a draft.
 * @param {Clue | null} old @param {Clue | null} clue
 */
export function put(old, clue, amend = false) {
  const placed = old && !(state.draft && same(old, state.selected)) ? old : null;
  const draft = Boolean(clue && !clue.values.length && toolNamed(clue.rule)?.required);
  if (!placed && (draft || !clue)) return select(clue, draft);
  const clues = [...state.clues.filter((x) => !same(x, placed)), ...(clue && !draft ? [clue] : [])];
  Object.assign(state, { selected: clue, draft, clues });
  send("clue", { old: placed, new: draft ? null : clue, amend });
}

/** @param {number[]} values */
export function setValues(values, amend = false) {
  if (state.selected) put(state.selected, { ...state.selected, values }, amend);
}

/** Whether its numbers are a set of digits, and not one number or a list in order. @param {Tool} [tool] */
export const isSet = (tool) => Boolean(tool?.several && tool.required && tool.shape !== "line");

/** One value of the selected clue, on or off. @param {number} value */
export function toggleValue(value) {
  const values = state.selected?.values ?? [];
  if (values.includes(value)) return setValues(values.filter((x) => x !== value));
  setValues(isSet(toolNamed(state.selected?.rule ?? "")) ? [...values, value].sort((a, b) => a - b) : [value]);
}

/** A second go at a clue selects it, and a third gives it its next option or takes it away. */
function again(/** @type {Clue} */ clue, /** @type {Tool} */ tool) {
  if (!same(clue, state.selected) || (tool.value && !["pair", "cell"].includes(tool.shape))) {
    return select(clue);
  }
  const next = tool.options[tool.options.indexOf(clue.values[0]) + 1];
  put(clue, next === undefined ? null : { ...clue, values: [next] });
}

/** The clue of this tool that these cells would only repeat. @param {Tool} tool @param {Cell[]} cells */
function twin(tool, cells) {
  const near = cluesAt(cells[0]).filter((clue) => clue.rule === tool.name);
  if (cells.length === 1 && ![...OUTSIDE, "point"].includes(tool.shape)) return near[0];
  const order = ["view", "diagonal", "path", "cells"].includes(tool.shape) ? Array.from : sorted;
  return near.find((clue) => same(order(clue.cells), order(cells)));
}

/** A new clue of the present tool. @param {Cell[]} cells */
export function place(cells) {
  const tool = toolNamed(state.tool);
  if (!tool || !cells.length) return select(null);
  const old = twin(tool, cells);
  if (old) return again(old, tool);
  put(null, { rule: tool.name, cells, values: tool.options.slice(0, 1) });
}

/** Finish the stroke. `adding` grows the selected clue, or starts a new region. */
export function finishStroke(adding = false) {
  const { stroke, selected, sheet } = state;
  const [cells, tool] = [shaped(stroke), toolNamed(selected?.rule ?? "")];
  state.stroke = [];
  if (state.tool === REGIONS) {
    const region = adding || sheet.painting === "rectangles" ? "new" : "first";
    send("paint", { cells, region });
  } else if (adding && selected && tool && GROWING.includes(tool.shape)) {
    const fresh = stroke.filter((cell) => !has(selected.cells, cell));
    const kept = selected.cells.filter((cell) => fresh.length || !has(stroke, cell));
    const grown = tool.shape === "pieces" ? sorted([...kept, ...fresh]) : [...kept, ...fresh];
    put(selected, grown.length ? { ...selected, cells: grown } : null);
  } else if (stroke.length === 1 && !cells.length) {
    select(cluesAt(stroke[0]).find((clue) => clue.rule === state.tool) ?? null);
  } else place(cells);
  redraw();
}

/** Going back a cell takes the last one off. @param {Cell} cell */
export function extendStroke(cell) {
  const { stroke } = state;
  const anywhere = ["pieces", undefined].includes(toolNamed(state.tool)?.shape);
  const rectangular = state.tool === REGIONS && state.sheet.painting === "rectangles";
  if (rectangular) state.stroke = [stroke[0] ?? cell, cell];
  else if (!anywhere && same(cell, stroke[stroke.length - 2])) stroke.pop();
  else if (!has(stroke, cell)) stroke.push(cell);
}

/** @param {string} name */
export function takeTool(name) {
  Object.assign(state, { tool: name, stroke: [] });
  select(null);
}
