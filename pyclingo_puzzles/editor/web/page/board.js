// The book's drawing of the puzzle, with the findings laid over it.

/** @import { Cell, Found, Step } from "./types.js" */
import { shaped } from "./clues.js";
import { byId, patch, svg } from "./dom.js";
import { CELL, rectangle } from "./geometry.js";
import { REGIONS, state, symbol, toolNamed } from "./state.js";

const SMALLEST = 24; // pixels to a cell; a larger grid scrolls
const HALF_DIGIT = 0.365; // of the font's size

/** A drawing from the server, with its greys turned into the page's ink and paper. */
export function inked(/** @type {string} */ text) {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const root = document.importNode(parsed, true);
  root.querySelector("title")?.remove();
  root.querySelector("rect")?.remove();
  for (const shape of root.querySelectorAll("*")) {
    // A dot's or a sign's being black or white is its meaning.
    const isLiteral = shape.matches("[data-role=dot], circle[data-role=sign]");
    for (const paint of isLiteral ? ["stroke"] : ["stroke", "fill"]) {
      const grey = parseInt(shape.getAttribute(paint)?.slice(1, 3) ?? "", 16) / 2.55;
      const mixed = `color-mix(in srgb, var(--paper) ${grey}%, var(--ink))`;
      if (grey >= 0) shape.setAttribute(paint, mixed);
    }
  }
  return root;
}

/** @param {Cell} cell @param {string} look */
const square = ([r, c], look, inset = 0) =>
  svg("rect", {
    class: look,
    x: c * CELL + inset,
    y: r * CELL + inset,
    width: CELL - 2 * inset,
    height: CELL - 2 * inset,
  });

/** @param {Cell[]} cells @param {string} look */
const tint = (cells, look) => cells.map((cell) => square(cell, look));

/** @param {Cell} cell @param {string} text @param {string} look @param {number} size @param {number} y */
const write = ([r, c], text, look, size, y, x = 0.5) =>
  svg("text", { class: look, x: (c + x) * CELL, y: (r + y) * CELL, "font-size": size * CELL }, text);

/** @param {Cell} cell @param {string} look @param {number} radius */
const disc = ([r, c], look, radius) =>
  svg("circle", { class: look, cx: (c + 0.5) * CELL, cy: (r + 0.5) * CELL, r: radius * CELL });

/** Each value has its own place. Where the book lowers its digits to clear a total, so do these. */
function pencil(/** @type {Cell} */ cell, /** @type {number} */ value, /** @type {string} */ look) {
  const { largest, alphabet, digit } = state.sheet;
  const across = Math.ceil(Math.sqrt(largest));
  const [row, column] = [Math.floor((value - 1) / across), (value - 1) % across];
  const [room, drop] = [digit.size * 1.3, digit.baseline - digit.size * HALF_DIGIT - 0.5];
  const pitch = (room - 1.8 * drop) / Math.ceil(largest / across);
  const size = Math.min(pitch * 0.9, 0.24, (largest > 9 && !alphabet ? 0.54 : 1) / across);
  const y = 0.5 - room / 2 + 2 * drop + (row + 0.5) * pitch + size * HALF_DIGIT;
  return write(cell, symbol(value), `pencil ${look}`, size, y, 0.5 + ((column + 0.5) / across - 0.5) * room);
}

/** A settled cell: its digit, or its shading. @param {Cell} cell @param {number} value @param {string} look */
function settledAs(cell, value, look) {
  const { fills, stars, grid, digit } = state.sheet;
  const given = grid[cell[0] - 1][cell[1] - 1];
  const size = digit.size * (symbol(value).length > 1 ? 0.9 : 1);
  if (fills) return given || !value ? [] : [write(cell, symbol(value), look, size, digit.baseline)];
  if (!value) return given ? [] : [disc(cell, look, 0.06)];
  return [stars ? write(cell, "★", look, 0.75, 0.77) : square(cell, `shaded ${look}`)];
}

/** @param {Found} found */
function candidates({ candidates, undecided }) {
  const { fills, grid, size } = state.sheet;
  return (candidates.length ? rectangle([1, 1], size) : []).flatMap((cell) => {
    const [r, c] = [cell[0] - 1, cell[1] - 1];
    const [values, unsure] = [candidates[r][c], undecided[r]?.[c] ?? []];
    if (values.length === 1 && !unsure.length) return settledAs(cell, values[0], "forced");
    if (!fills) return values.length > 1 && grid[r][c] ? [square(cell, "either")] : [];
    if (grid[r][c]) return [];
    const proved = values.filter(Boolean).map((value) => pencil(cell, value, ""));
    return [...proved, ...unsure.map((value) => pencil(cell, value, "unsure"))];
  });
}

/** The grid as a player has it after the last of these steps. @param {Step[]} steps */
function walked(steps) {
  const now = steps[steps.length - 1];
  const { fills } = state.sheet;
  return [
    ...tint([...now.placed, ...now.removed].map(([cell]) => cell), "follows"),
    ...steps.flatMap((step) =>
      step.placed.flatMap(([cell, value]) => settledAs(cell, value, step === now ? "new" : "old")),
    ),
    ...tint(now.cells, "rests"),
    ...(fills ? now.removed : []).map(([cell, value]) => pencil(cell, value, "struck")),
  ];
}

/** @param {Found} found */
function findings(found) {
  if (state.step && found.path) return walked(found.path.steps.slice(0, state.step));
  return [
    ...tint(found.conflictClues.flatMap((clue) => clue.cells), "conflict clue"),
    ...tint(found.conflict, "conflict"),
    ...(state.hidden ? [] : candidates(found)),
    ...(state.hidden ? [] : (found.spare?.cells ?? [])).map((cell) => disc(cell, "spare", 0.38)),
  ];
}

/** While they are being drawn, each region has a hue. */
function regions() {
  const { regions, size } = state.sheet;
  return rectangle([1, 1], size).flatMap((cell) => {
    const number = regions?.[cell[0] - 1][cell[1] - 1];
    const patch = square(cell, "region");
    patch.setAttribute("fill", `oklch(70% 0.15 ${(number ?? 0) * 137.5})`);
    return number ? [patch] : [];
  });
}

function handwork() {
  const { stroke, selected, cursor, lit, draft, tool } = state;
  const cells = shaped(stroke).length ? shaped(stroke) : stroke;
  const points = stroke.map(([r, c]) => `${(c + 0.5) * CELL},${(r + 0.5) * CELL}`).join(" ");
  return [
    ...tint(selected?.cells ?? [], draft ? "selected draft" : "selected"),
    ...tint([...cells, ...lit], "stroke"),
    ["path", "cells"].includes(toolNamed(tool)?.shape ?? "") && svg("polyline", { points }),
    square(cursor, "cursor", 1.6),
  ];
}

let drawn = "";
/** @type {unknown[]} */
let marked = [];

export function drawBoard() {
  const { sheet, found } = state;
  const [rows, columns] = sheet.size;
  if (sheet.svg !== drawn) {
    drawn = sheet.svg;
    const view = [0.1, 0.1, columns + 1.8, rows + 1.8].map((cells) => cells * CELL);
    byId("board").setAttribute("viewBox", view.join(" "));
    const [minHeight, minWidth] = sheet.size.map((side) => `${(side + 2) * SMALLEST}px`);
    Object.assign(byId("board").style, { minHeight, minWidth });
    byId("drawing").replaceChildren(inked(drawn));
  }
  const about = [sheet, found, state.step, state.hidden, state.tool];
  if (about.some((part, k) => part !== marked[k])) {
    marked = about;
    const paper = { x: CELL, y: CELL, width: columns * CELL, height: rows * CELL, class: "paper" };
    patch(byId("under"), svg("rect", paper), ...(state.tool === REGIONS ? regions() : []));
    const marks = svg("g");
    for (const mark of found ? findings(found) : []) marks.append(mark);
    byId("marks").replaceChildren(marks);
  }
  patch(byId("over"), ...handwork());
}
