// The mouse, a pen or a finger on the grid.

/** @import { Cell } from "./types.js" */
import { OUTSIDE, cluesAt, extendStroke, finishStroke, place } from "./clues.js";
import { byId } from "./dom.js";
import { CELL, cellAt, clamped, inside, inwards, moved, nearestSide, ray } from "./geometry.js";
import { rectangle, same, walk } from "./geometry.js";
import { GIVENS, redraw, select, state, toolNamed } from "./state.js";

const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
const CORE = 0.45; // a stroke enters a cell this near its centre, so that it can cut corners
let drawing = false;

/** @param {PointerEvent} event @returns {Cell} */
function pointOf(event) {
  const screen = new DOMPoint(event.clientX, event.clientY);
  const { x, y } = screen.matrixTransform(board.getScreenCTM()?.inverse());
  return [y / CELL, x / CELL];
}

/** The line that a click beside the grid points along. @param {Cell} point @param {boolean} diagonal */
function lineFrom(point, diagonal) {
  const { size } = state.sheet;
  const way = inwards(point, size, diagonal);
  return diagonal || !way[0] || !way[1] ? ray(cellAt(point), way, size) : [];
}

/** The next of the clues that are drawn in this place outside the grid. @param {Cell} spot */
function clueBeside(spot) {
  const here = state.sheet.clues.filter((_, k) => same(state.sheet.beside[k], spot));
  return here[here.findIndex((clue) => same(clue, state.selected)) + 1];
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button || !state.connected) return;
  const [point, { size }] = [pointOf(event), state.sheet];
  const [cell, shape] = [cellAt(point), toolNamed(state.tool)?.shape ?? ""];
  state.stroke = [];
  if (!inside(cell, size)) {
    if (OUTSIDE.includes(shape)) place(lineFrom(point, shape === "diagonal"));
    else select(clueBeside(cell) ?? null);
    return;
  }
  state.cursor = cell;
  if (state.tool === GIVENS && !(event.shiftKey && state.selected)) return select(null);
  board.setPointerCapture(event.pointerId);
  drawing = true;
  extendStroke(cell);
  redraw();
}

/** @param {PointerEvent} event */
function drag(event) {
  if (!drawing || !state.stroke.length) return;
  const point = pointOf(event);
  const cell = clamped(cellAt(point), state.sheet.size);
  const near = Math.hypot(point[0] - cell[0] - 0.5, point[1] - cell[1] - 0.5) < CORE;
  const cutsCorners = !["pieces", undefined].includes(toolNamed(state.tool)?.shape);
  if (same(cell, state.cursor) || (cutsCorners && !near)) return;
  walk(state.cursor, cell).forEach(extendStroke);
  state.cursor = cell;
  redraw();
}

/** @param {PointerEvent} event */
function release(event) {
  if (!drawing) return;
  drawing = false;
  const [point, [cell, second], { size }] = [pointOf(event), state.stroke, state.sheet];
  const shape = toolNamed(state.tool)?.shape;
  if (!cell) return;
  if (second || (shape !== "pair" && shape !== "corner")) return finishStroke(event.shiftKey);
  // A click stands for the side or the corner that it is nearest to.
  const corner = cellAt(moved(point, [0.5, 0.5]));
  const cells =
    shape === "pair"
      ? [cell, moved(cell, nearestSide(point))]
      : rectangle(moved(corner, [-1, -1]), corner);
  state.stroke = [];
  place(cells.every((x) => inside(x, size)) ? cells : []);
}

/** Each call selects the next clue in the cursor's cell, and at last none. */
export function selectNext() {
  const here = cluesAt(state.cursor);
  select(here[here.findIndex((clue) => same(clue, state.selected)) + 1] ?? null);
}

export function listenToPointer() {
  board.addEventListener("pointerdown", press);
  board.addEventListener("pointermove", drag);
  board.addEventListener("pointerup", release);
  board.addEventListener("dblclick", () => state.tool === GIVENS && !state.selected && selectNext());
  board.addEventListener("pointercancel", () => {
    [drawing, state.stroke] = [false, []];
    redraw();
  });
}
