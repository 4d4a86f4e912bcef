// The book's drawing of the puzzle, with the findings laid over it.

/** @import { Cell, Choice, Found, Slot } from "./types.js" */
import { cellsOf, disc, layerOf, markOf, noteOf, picture, square } from "./board.js";
import { shaped } from "./clues.js";
import { byId, patch, svg } from "./dom.js";
import { CELL, rectangle } from "./geometry.js";
import { REGIONS, SKETCH, state, toolNamed } from "./state.js";

const SMALLEST = 24; // pixels to a cell; a larger grid scrolls

/** A drawing from the server, with its greys turned into the page's ink and paper. */
export function inked(/** @type {string} */ text) {
  const root = picture(text);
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

/** @param {Cell[]} cells @param {string} look */
const tint = (cells, look) => cells.map((cell) => square(cell, look));

/** A settled slot. A cross or a ring on every one would hide the rest.
 * @param {Choice} choice @param {string} look */
function settledAs([slot, value], look) {
  const { layout } = state.sheet, isPlain = look === "forced" && (layerOf(slot) || slot in layout.shown);
  const isHidden = layout.cells === "value" && !layerOf(slot) ? !value || slot in layout.shown : !value && isPlain;
  return isHidden ? [] : [markOf(slot, value, look, layout)];
}

/** @param {Choice} choice @param {string} look */
function pencil([slot, value], look) {
  const { layout } = state.sheet, isDigit = layout.cells === "value" && value && !layerOf(slot);
  return isDigit && !(slot in layout.shown) ? [noteOf(cellsOf(slot)[0], value, look, layout)] : [];
}

/** @param {Found} found */
function candidates({ candidates, undecided }) {
  const { cells, shown } = state.sheet.layout;
  return Object.keys({ ...candidates, ...undecided }).flatMap((slot) => {
    const [values, unsure] = [candidates[slot] ?? [], undecided[slot] ?? []];
    if (values.length === 1 && !unsure.length) return settledAs([slot, values[0]], "forced");
    if (cells === "shaded" && values.length > 1 && slot in shown) return tint(cellsOf(slot), "either");
    return [...values.flatMap((x) => pencil([slot, x], "")), ...unsure.flatMap((x) => pencil([slot, x], "unsure"))];
  });
}

/** The grid as a player has it at this step. @param {NonNullable<Found["path"]>} path @param {number} count */
function walked({ steps, start, gone }, count) {
  const now = steps[count - 1], placed = steps.slice(0, count).flatMap((step) => step.placed);
  const [filled, lost] = [new Set(placed.map(([slot]) => slot)), new Set(gone.slice(0, count - 1).flat().map(String))];
  const struck = new Set(now.removed.map(String));
  return [
    ...tint([...now.placed, ...now.removed].filter(([x]) => !layerOf(x)).flatMap(([x]) => cellsOf(x)), "follows"),
    ...placed.flatMap((choice) => settledAs(choice, now.placed.includes(choice) ? "new" : "old")),
    ...tint(now.cells, "rests"),
    ...start
      .filter((choice) => !filled.has(choice[0]) && !lost.has(String(choice)))
      .flatMap((choice) => pencil(choice, struck.has(String(choice)) ? "struck" : "")),
  ];
}

/** The setter's own marks. One that is in no solution is red. */
function sketch() {
  const { found, sheet } = state, isKnown = found?.done && !found.upTo;
  const isWrong = (/** @type {Slot} */ slot, /** @type {number} */ value) =>
    isKnown && !(found.candidates[slot] ?? [0]).includes(value);
  return [...state.sketch].map(([slot, x]) => markOf(slot, x, isWrong(slot, x) ? "wrong" : "sketched", sheet.layout));
}

/** @param {Found} found */
function findings(found) {
  if (state.step && found.path) return walked(found.path, state.step);
  return [
    ...tint(found.conflictClues.flatMap((clue) => clue.cells), "conflict clue"),
    ...tint(found.conflict, "conflict"),
    ...(state.hidden || state.tool === SKETCH ? [] : candidates(found)),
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
    ...(tool === SKETCH ? sketch() : []),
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
    const [edge, around] = [1 - sheet.margin, 1 + sheet.margin];
    const view = [edge, edge, columns + around, rows + around].map((cells) => cells * CELL);
    byId("drawing").setAttribute("transform", `translate(${view[0]} ${view[1]})`);
    byId("board").setAttribute("viewBox", view.join(" "));
    const [minHeight, minWidth] = sheet.size.map((side) => `${(side + around) * SMALLEST}px`);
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
