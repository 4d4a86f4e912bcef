// The mouse, a pen or a finger on the grid.

/** @import { Cell, Clue } from "./types.js" */
import { Pad, Stroke, pointOf } from "./board.js";
import { OUTSIDE, cluesAt, extendStroke, finishStroke, place } from "./clues.js";
import { byId } from "./dom.js";
import { cellAt, clamped, inside, inwards, moved, nearestSide, ray, rectangle, same, sorted, walk } from "./geometry.js";
import { GIVENS, SIGN, SKETCH, redraw, select, send, state, toolNamed } from "./state.js";

const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
const CORE = 0.45; // a stroke enters a cell this near its centre, so that it can cut corners
let drawing = false;

/** @type {Stroke | undefined} */
let sketching;

export function sketchPad() {
  const { sheet, sketch } = state;
  return new Pad(sheet.layout, (x) => sketch.get(x), (x, value) => (value === undefined ? sketch.delete(x) : sketch.set(x, value)));
}

/** The cells that touch the centre, the side or the corner that is nearest. @param {Cell} point */
const around = (point) => rectangle(cellAt(moved(point, [-0.25, -0.25])), cellAt(moved(point, [0.25, 0.25])));

/** The line that a click beside the grid points along. @param {Cell} point @param {boolean} diagonal */
function lineFrom(point, diagonal) {
  const { size } = state.sheet;
  const way = inwards(point, size, diagonal);
  return diagonal || !way[0] || !way[1] ? ray(cellAt(point), way, size) : [];
}

/** The clues that are drawn under a point, the nearest first. @param {Cell} point */
function cluesUnder(point) {
  const [{ clues, beside, size }, cell] = [state.sheet, cellAt(point)];
  const isOutside = (/** @type {Clue} */ clue) => beside[clues.findIndex((x) => same(x, clue))];
  if (!inside(cell, size)) {
    const spot = clamped(moved(cell, [1, 1]), moved(size, [2, 2])); // a stack reaches further out
    return clues.filter((clue) => same(isOutside(clue), moved(spot, [-1, -1])));
  }
  const isRightHere = (/** @type {Clue} */ clue) => same(sorted(clue.cells), around(point));
  const here = cluesAt(cell).filter((clue) => !isOutside(clue));
  return [...here.filter(isRightHere), ...here.filter((clue) => !isRightHere(clue))];
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0 && !(event.button === 2 && state.tool === SKETCH)) return;
  board.focus({ preventScroll: true }); // what was typed in a box goes to the clue that is selected now
  if (!state.connected) return;
  const [point, { size }] = [pointOf(event, board), state.sheet];
  const [cell, shape] = [cellAt(point), toolNamed(state.tool)?.shape ?? ""];
  state.stroke = [];
  if (state.tool === SKETCH) {
    sketching = new Stroke(sketchPad(), point, event.button === 2);
    return board.setPointerCapture(event.pointerId);
  }
  if (!inside(cell, size)) {
    if (OUTSIDE.includes(shape)) place(lineFrom(point, shape === "diagonal"));
    else select(after(cluesUnder(point)) ?? cluesUnder(point)[0] ?? null);
    return;
  }
  state.cursor = cell;
  if (state.tool.startsWith(SIGN)) return send("sign", { cell, name: state.tool.slice(SIGN.length) });
  if (state.tool === GIVENS && !(event.shiftKey && state.selected)) return select(null);
  board.setPointerCapture(event.pointerId);
  drawing = true;
  extendStroke(cell);
  redraw();
}

/** @param {PointerEvent} event */
function drag(event) {
  sketching?.moveTo(pointOf(event, board));
  if (sketching) redraw();
  if (!drawing || !state.stroke.length) return;
  const point = pointOf(event, board);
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
  sketching?.end();
  if (sketching) redraw();
  sketching = undefined;
  if (!drawing) return;
  drawing = false;
  const [point, [cell, second], { size }] = [pointOf(event, board), state.stroke, state.sheet];
  const shape = toolNamed(state.tool)?.shape;
  if (!cell) return;
  if (second || !["pair", "corner", "point"].includes(shape ?? "")) return finishStroke(event.shiftKey);
  // A click stands for the side or the corner that it is nearest to.
  const corner = cellAt(moved(point, [0.5, 0.5]));
  const meant = { pair: [cell, moved(cell, nearestSide(point))], corner: rectangle(moved(corner, [-1, -1]), corner) };
  const cells = shape === "pair" || shape === "corner" ? meant[shape] : around(point);
  state.stroke = [];
  place(cells.every((x) => inside(x, size)) ? cells : []);
}

/** @param {Clue[]} clues @returns {Clue | undefined} The one after that which is selected. */
const after = (clues) => clues[clues.findIndex((clue) => same(clue, state.selected)) + 1];

/** Each call selects the next clue in the cursor's cell, and at last none. */
export const selectNext = () => select(after(cluesAt(state.cursor)) ?? null);

export function listenToPointer() {
  board.addEventListener("pointerdown", press);
  board.addEventListener("pointermove", drag);
  board.addEventListener("pointerup", release);
  board.addEventListener("dblclick", (event) => {
    if (state.tool === GIVENS && !state.selected) select(cluesUnder(pointOf(event, board))[0] ?? null);
  });
  board.addEventListener("contextmenu", (event) => state.tool === SKETCH && event.preventDefault());
  board.addEventListener("pointercancel", () => {
    [drawing, sketching, state.stroke] = [false, undefined, []];
    redraw();
  });
}
