// Cells and points. A point is [down, across] in cells, and r1c1 reaches from [1, 1] to [2, 2].

/** @import { Cell } from "./types.js" */

export const CELL = 40; // units of the drawing

/** @type {Record<string, Cell>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Cell[]} cells @param {Cell} cell */
export const has = (cells, [r, c]) => cells.some(([s, d]) => r === s && c === d);

/** @param {Cell} cell */
export const named = ([r, c]) => `r${r}c${c}`;

/** @param {Cell} cell @param {Cell} size */
export const inside = ([r, c], [rows, columns]) => r >= 1 && c >= 1 && r <= rows && c <= columns;

/** @param {Cell} cell @param {Cell} size @returns {Cell} */
export const clamped = ([r, c], [rows, columns]) => [
  Math.min(Math.max(r, 1), rows),
  Math.min(Math.max(c, 1), columns),
];

/** @param {Cell} cell @param {Cell} way @returns {Cell} */
export const moved = ([r, c], [down, across], times = 1) => [r + down * times, c + across * times];

/** @param {Cell} point @returns {Cell} */
export const cellAt = ([y, x]) => [Math.floor(y), Math.floor(x)];

/** @param {Cell} from @param {Cell} to @returns {Cell} */
export const heading = ([r, c], [s, d]) => [Math.sign(s - r), Math.sign(d - c)];

/** @param {Cell[]} cells */
export const sorted = (cells) => [...cells].sort(([r, c], [s, d]) => r - s || c - d);

/** The cells after `from`, up to `to`. @param {Cell} from @param {Cell} to @returns {Cell[]} */
export function walk(from, to) {
  const next = moved(from, heading(from, to));
  return same(from, to) ? [] : [next, ...walk(next, to)];
}

/** @param {Cell} one @param {Cell} other */
export function rectangle([r, c], [s, d]) {
  /** @type {Cell[]} */
  const cells = [];
  for (let row = Math.min(r, s); row <= Math.max(r, s); row++) {
    for (let column = Math.min(c, d); column <= Math.max(c, d); column++) cells.push([row, column]);
  }
  return cells;
}

/** The whole line through a cell, from edge to edge. @param {Cell} cell @param {Cell} way @param {Cell} size */
export function ray(cell, way, size) {
  const cells = [];
  for (let k = -Math.max(...size); k <= Math.max(...size); k++) cells.push(moved(cell, way, k));
  return cells.filter((x) => inside(x, size));
}

/** The way into the grid from a point beside it. @param {Cell} point @param {Cell} size */
export function inwards(point, size, diagonal = false) {
  const cell = cellAt(point);
  const way = heading(cell, clamped(cell, size));
  /** @param {0 | 1} axis */
  const lean = (axis) => way[axis] || (point[axis] % 1 < 0.5 ? -1 : 1);
  return diagonal ? /** @type {Cell} */ ([lean(0), lean(1)]) : way;
}

/** The way to the nearest side of the cell that a point is in. @param {Cell} point @returns {Cell} */
export function nearestSide([y, x]) {
  const [down, across] = [(y % 1) - 0.5, (x % 1) - 0.5];
  return Math.abs(down) > Math.abs(across) ? [Math.sign(down), 0] : [0, Math.sign(across) || 1];
}
