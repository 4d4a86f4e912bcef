// The board that both pages share: its slots, the gestures that set them, and how marks look.
// A slot is named "2,3" for a cell, and "2,3,2,4,line" for a side. In a shading and on a side,
// 0 says that there is nothing, and a slot with no mark is not in the map of marks.

/** @import { Cell, Layout, Slot } from "./types.js" */
import { svg } from "./dom.js";
import { CELL, cellAt, heading, inside, moved, nearestSide, same } from "./geometry.js";

const HALF_DIGIT = 0.365; // of the font's size
const MIDDLE = 0.3; // a tap this near a cell's centre is on the cell, and not on a side
const REACH = 0.45; // a drag has come to a centre or a corner when it is this near

/** @param {Slot} slot @returns {Cell[]} The cell, or the two that the side lies between. */
export function cellsOf(slot) {
  const [r, c, s, d] = slot.split(",").map(Number);
  return s === undefined ? [[r, c]] : [[r, c], [s, d]];
}

/** @param {Slot} slot @returns {string} Empty for a cell. */
export const layerOf = (slot) => slot.split(",")[4] ?? "";

/** @param {Cell} cell @param {Cell} way @param {Layout} layout @returns {Slot | undefined} */
export function sideOf(cell, way, { size, sides }, layer = sides[0]) {
  const pair = way[0] + way[1] > 0 ? [cell, moved(cell, way)] : [moved(cell, way), cell];
  const held = pair.filter((x) => inside(x, size)).length;
  return layer && held >= (layer === "border" ? 1 : 2) ? `${pair},${layer}` : undefined;
}

/** A bridge is set whole: from the side, both ways, up to a cell that shows something.
 * @param {Slot} slot @param {Layout} layout @returns {Slot[]} */
export function span(slot, layout) {
  if (layout.strands < 2 || layerOf(slot) !== "line") return [slot];
  const [one, other] = cellsOf(slot);
  /** @param {Cell} cell @param {Cell} way @returns {Slot[]} */
  const onwards = (cell, way) => {
    const side = String(cell) in layout.shown ? undefined : sideOf(cell, way, layout, "line");
    return side ? [side, ...onwards(moved(cell, way), way)] : [];
  };
  return [slot, ...onwards(one, heading(other, one)), ...onwards(other, heading(one, other))];
}

/** @param {MouseEvent} event @param {SVGGraphicsElement} frame @returns {Cell} */
export function pointOf(event, frame) {
  const onScreen = new DOMPoint(event.clientX, event.clientY);
  const { x, y } = onScreen.matrixTransform(frame.getScreenCTM()?.inverse());
  return [y / CELL, x / CELL];
}

/** A player's marks, and what a tap or a drag makes of them. */
export class Pad {
  /** @param {Layout} layout @param {(slot: Slot) => number | undefined} get
   * @param {(slot: Slot, value: number | undefined) => void} set */
  constructor(layout, get, set, isOpen = (/** @type {Slot} */ _) => true) {
    this.layout = layout;
    this.get = get;
    this.set = set;
    this.isOpen = isOpen;
  }

  /** The slot that a tap means. @param {Cell} point @returns {Slot | undefined} */
  slotAt(point) {
    const [cell, way, { cells, sides, size }] = [cellAt(point), nearestSide(point), this.layout];
    const isCentral = point.every((x) => Math.abs((x % 1) - 0.5) < MIDDLE);
    if (cells && (isCentral || !sides.length)) return inside(cell, size) ? String(cell) : undefined;
    const near = [sideOf(cell, way, this.layout)];
    if (!sides.includes("border")) near.push(sideOf(cell, [way[1], way[0]], this.layout));
    return near.find((slot) => slot && this.isOpen(slot));
  }

  /** Each tap gives the next mark, and at last none. @param {Slot} slot @param {boolean} crossFirst */
  next(slot, crossFirst) {
    const most = layerOf(slot) === "line" ? this.layout.strands : 1;
    const drawn = Array.from({ length: most }, (_, k) => k + 1);
    const order = crossFirst ? [0, ...drawn] : [...drawn, 0];
    return order[order.indexOf(this.get(slot) ?? -1) + 1];
  }

  /** @param {Slot | undefined} slot @param {number | undefined} value */
  mark(slot, value) {
    if (slot && this.isOpen(slot)) for (const each of span(slot, this.layout)) this.set(each, value);
  }

  /** @param {Slot | undefined} slot @param {boolean} crossFirst */
  tap(slot, crossFirst) {
    if (slot) this.mark(slot, this.next(slot, crossFirst));
  }
}

/** One press of a pointer. Nothing is marked until it lifts or moves on, as it may be a scroll. */
export class Stroke {
  /** @param {Pad} pad @param {Cell} point @param {boolean} crossFirst */
  constructor(pad, point, crossFirst) {
    this.pad = pad;
    this.start = point;
    this.at = point;
    this.crossFirst = crossFirst;
    /** The last centre or corner that it came to. @type {Cell | undefined} */
    this.stop = this.stopAt(point, 1);
    /** @type {Set<Slot>} */
    this.passed = new Set();
    /** What the first slot became, which all the others then become. @type {number | undefined} */
    this.value = undefined;
  }

  /** Borders run from corner to corner, and all else from centre to centre.
   * @param {Cell} point @param {number} reach @returns {Cell | undefined} */
  stopAt(point, reach) {
    const shifted = this.pad.layout.sides[0] === "border" ? moved(point, [0.5, 0.5]) : point;
    const isNear = shifted.every((x) => Math.abs((x % 1) - 0.5) <= reach);
    return isNear ? cellAt(shifted) : undefined;
  }

  /** @param {Cell} from @param {Cell} to @returns {(Slot | undefined)[]} */
  between(from, to) {
    const { layout } = this.pad, way = heading(from, to);
    if (!layout.sides.length) return [from, to].filter((x) => inside(x, layout.size)).map(String);
    if (Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) !== 1) return [];
    if (layout.sides[0] === "line") return [sideOf(from, way, layout)];
    const corner = way[0] + way[1] > 0 ? from : to; // the top left one of its cell
    return [sideOf(corner, way[0] ? [0, -1] : [-1, 0], layout)];
  }

  /** @param {Slot} slot */
  pass(slot) {
    const { pad, passed } = this, old = pad.get(slot);
    if (!pad.isOpen(slot) || passed.has(slot)) return;
    // A drag over a line rubs it out, where a tap would cross it out.
    const rubs = layerOf(slot) && !this.crossFirst && old === pad.layout.strands;
    if (!passed.size) this.value = rubs ? undefined : pad.next(slot, this.crossFirst);
    // It goes round the marks of the other sort, unless it erases.
    const isOther = old !== undefined && this.value !== undefined && !old !== !this.value;
    if (!passed.size || !isOther) pad.mark(slot, this.value);
    for (const each of span(slot, pad.layout)) passed.add(each);
  }

  /** @param {Cell} point */
  moveTo(point) {
    const way = moved(point, this.at, -1);
    const steps = Math.ceil(Math.hypot(...way) * 8);
    for (let k = 1; k <= steps && this.pad.layout.cells !== "value"; k++) {
      const stop = this.stopAt(moved(this.at, way, k / steps), REACH);
      if (!stop || same(stop, this.stop)) continue;
      for (const slot of this.stop ? this.between(this.stop, stop) : []) if (slot) this.pass(slot);
      this.stop = stop;
    }
    this.at = point;
  }

  end() {
    const slot = this.pad.slotAt(this.start);
    const takesTaps = slot && (layerOf(slot) || this.pad.layout.cells === "shaded");
    if (!this.passed.size && takesTaps) this.pad.tap(slot, this.crossFirst);
  }
}

// How things look. Each shape gets the class `look`, and the pages' styles give the colours.

/** A drawing from the server, without its paper. @param {string} text */
export function picture(text) {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const root = document.importNode(parsed, true);
  root.querySelector("title")?.remove();
  root.querySelector("rect")?.remove();
  return root;
}

/** @param {Cell} cell @param {string} look */
export function square([r, c], look, inset = 0) {
  const side = CELL - 2 * inset;
  return svg("rect", { class: look, x: c * CELL + inset, y: r * CELL + inset, width: side, height: side });
}

/** @param {Cell} cell @param {string} look @param {number} radius */
export const disc = ([r, c], look, radius) =>
  svg("circle", { class: look, cx: (c + 0.5) * CELL, cy: (r + 0.5) * CELL, r: radius * CELL });

/** @param {Cell} at  Its middle. @param {string} text @param {string} look @param {number} size */
const written = ([y, x], text, look, size) =>
  svg("text", { class: look, x: x * CELL, y: (y + size * HALF_DIGIT) * CELL, "font-size": size * CELL }, text);

/** @param {Cell[][]} lines @param {string} look */
function strokes(lines, look) {
  const steps = lines.map((line) => "M" + line.map(([y, x]) => `${x * CELL},${y * CELL}`).join("L"));
  return svg("path", { class: look, d: steps.join("") });
}

/** @param {Slot} slot @param {number} value @param {string} look @param {Layout} layout */
function onSide(slot, value, look, { shown }) {
  const [one, other] = cellsOf(slot), way = heading(one, other);
  const [middle, across] = [moved(moved(one, [0.5, 0.5]), way, 0.5), /** @type {Cell} */ ([way[1], way[0]])];
  const through = (/** @type {Cell} */ step) => [moved(middle, step, -1), moved(middle, step)];
  if (!value) return strokes([through([0.09, 0.09]), through([0.09, -0.09])], `cross ${look}`);
  if (layerOf(slot) === "border") return strokes([through(moved([0, 0], across, 0.5))], `border ${look}`);
  const lines = Array.from({ length: value }, (_, k) => {
    const centre = moved(middle, across, (k - (value - 1) / 2) * 0.22);
    const reach = (/** @type {Cell} */ cell) => (/\d/.test(shown[String(cell)] ?? "") ? 0.07 : 0.5);
    return [moved(centre, way, -reach(one)), moved(centre, way, reach(other))];
  });
  return strokes(lines, `line ${look}`);
}

/** @param {Slot} slot @param {number} value @param {string} look @param {Layout} layout */
export function markOf(slot, value, look, layout) {
  if (layerOf(slot)) return onSide(slot, value, look, layout);
  const [[cell], { digit, symbols, token }] = [cellsOf(slot), layout];
  if (layout.cells === "value") {
    const text = symbols[value - 1] ?? String(value), size = digit.size * (text.length > 1 ? 0.9 : 1);
    return written(moved(cell, [0.5 + digit.lower, 0.5]), text, `digit ${look}`, size);
  }
  if (!value) return slot in layout.shown ? disc(cell, `ring ${look}`, 0.42) : disc(cell, `dot ${look}`, 0.08);
  if (!token) return square(cell, `shade ${look}`);
  const transform = `translate(${cell[1] * CELL} ${cell[0] * CELL})`;
  return svg("g", { class: `token ${look}`, transform }, ...picture(token).children);
}

/** Each value has its own place. Where the book lowers its digits to clear a total, so do these.
 * @param {Cell} cell @param {number} value @param {string} look @param {Layout} layout */
export function noteOf(cell, value, look, { digit, symbols }) {
  const across = Math.ceil(Math.sqrt(symbols.length)), text = symbols[value - 1] ?? String(value);
  const [row, column] = [Math.floor((value - 1) / across), (value - 1) % across];
  const room = digit.size * 1.35, pitch = (room - 1.8 * digit.lower) / Math.ceil(symbols.length / across);
  const size = Math.min(pitch * 0.95, 0.3, ((symbols.at(-1)?.length ?? 1) > 1 ? 0.6 : 1) / across);
  const y = 0.5 - room / 2 + 2 * digit.lower + (row + 0.5) * pitch;
  return written(moved(cell, [y, 0.5 + ((column + 0.5) / across - 0.5) * room]), text, `note ${look}`, size);
}

/** A patch that lights a slot up. @param {Slot} slot @param {string} look */
export function lightOn(slot, look) {
  const [one, other] = cellsOf(slot);
  return other ? disc(moved(one, heading(one, other), 0.5), look, 0.27) : square(one, look, 1.6);
}
