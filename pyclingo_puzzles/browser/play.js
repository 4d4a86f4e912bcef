// Play one puzzle. This knows no rule: it keeps a solver's marks and compares them with a solution.

/** @import { Cell, Game, Secrets, Slot } from "./types.js" */
import { Pad, Stroke, cellsOf, layerOf, lightOn, markOf, noteOf, pointOf, sideOf } from "./board.js";
import { button, byId, counted, html, patch, svg, titled } from "./dom.js";
import { ARROWS, CELL, cellAt, inside, moved, named } from "./geometry.js";
import { stepsToNextMark } from "./hints.js";

/** @typedef {{value?: number, notes?: number[]}} Mark */
/** @typedef {[slot: Slot, before: Mark, after: Mark][]} Move */

const MOVES_KEPT = 1000;
const SECOND_DIGIT = 1200, HOLD = 250; // milliseconds: for 1 and 2 to make 12; for a finger to draw
const SMALL_CELL = 30, SMALL_TEXT = 9; // pixels

/** @type {Game} */
const game = JSON.parse(byId("game").textContent ?? "");
const { layout } = game, digits = layout.cells === "value", open = new Set(game.open);
const { solution, lessons } = unveiled();
const board = byId("board"), drawing = /** @type {SVGSVGElement} */ (board.querySelector("svg"));
const transform = `translate(${-game.corner[1] * CELL} ${-game.corner[0] * CELL})`;
const [under, over, lights, pointer] = [0, 1, 2, 3].map(() => drawing.appendChild(svg("g", { transform })));
drawing.querySelector("[data-role]:not([data-layer])")?.before(under);

/** All that a reload brings back. */
let kept = {
  marks: /** @type {Record<Slot, Mark>} */ (Object.fromEntries(game.marks.map(([x, value]) => [x, { value }]))),
  done: /** @type {Move[]} */ ([]),
  undone: /** @type {Move[]} */ ([]),
  pencil: false,
  crossFirst: false,
};
/** @type {Cell} */
let cursor = digits ? cellsOf(game.open[0] ?? "1,1")[0] : [1, 1];
/** The changes that the next `commit` makes one step of. @type {Move} */
let move = [];
const valueAt = (/** @type {Slot} */ slot) => kept.marks[slot]?.value;
const pad = new Pad(layout, valueAt, (slot, value) => put(slot, { value }), (slot) => open.has(slot));

/** @returns {Secrets} */
function unveiled() {
  let seed = parseInt(game.id.slice(0, 8), 16);
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 24;
  return JSON.parse(Array.from(atob(game.veiled), (x) => String.fromCharCode(x.charCodeAt(0) ^ next())).join(""));
}

// The marks, and their history

/** @param {Slot} slot @param {Mark} mark */
function put(slot, mark) {
  const old = kept.marks[slot] ?? {};
  if (!open.has(slot) || (old.value === mark.value && String(old.notes ?? []) === String(mark.notes ?? []))) return;
  move.push([slot, old, mark]);
  kept.marks[slot] = mark;
  draw(slot);
}

function commit() {
  if (!move.length) return;
  Object.assign(kept, { done: [...kept.done.slice(1 - MOVES_KEPT), move], undone: [] });
  move = [];
  save();
}

/** Take a move back, and return the move that does so. @param {Move} made */
function reversed(made) {
  move = [];
  for (const [slot, before] of [...made].reverse()) put(slot, before);
  return move.splice(0);
}

/** Undo or redo. @param {Move[]} from @param {Move[]} to */
function travel(from, to) {
  const made = from.pop();
  if (!made) return;
  to.push(reversed(made));
  select(cellsOf(made[0][0]).find((cell) => inside(cell, layout.size)) ?? cursor);
  save();
}

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    byId("unsaved").hidden = false;
  }
  refresh();
}

const save = () => withStorage(() => localStorage.setItem(`pyclingo-puzzles ${game.id}`, JSON.stringify(kept)));

function load() {
  withStorage(() => (kept = JSON.parse(localStorage.getItem(`pyclingo-puzzles ${game.id}`) ?? "null") ?? kept));
  game.open.forEach(draw);
}

// Drawing

/** @type {Map<Slot, Element>} */
const drawn = new Map();

/** @param {Slot} slot */
function draw(slot) {
  const { value, notes = [] } = kept.marks[slot] ?? {}, [cell] = cellsOf(slot);
  if (value === undefined && !notes.length && !drawn.has(slot)) return;
  const shapes = value === undefined ? notes.map((x) => noteOf(cell, x, "", layout)) : [markOf(slot, value, "", layout)];
  const isDark = Boolean(shapes[0]?.matches(".shade")), place = layerOf(slot) ? "" : named(cell);
  const printed = [...drawing.querySelectorAll(`[data-place="${place}"]:not([data-layer])`)];
  for (const shape of printed) shape.classList.toggle("on-shade", isDark);
  // A clue in the middle of the cell moves to its top while digits need the room.
  const covered = printed.filter((shape) => digits && shape.matches("[data-role=allowed]"));
  for (const shape of covered) shape.toggleAttribute("hidden", shapes.length > 0);
  if (covered.length && shapes.length) {
    const text = covered.map((shape) => shape.textContent).join(" "), [y, x] = moved(cell, [0.23, 0.5]);
    shapes.push(svg("text", { class: "moved", x: x * CELL, y: y * CELL, "font-size": Math.min(8, 72 / text.length) }, text));
  }
  drawn.get(slot)?.remove();
  drawn.set(slot, (isDark ? under : over).appendChild(svg("g", {}, ...shapes)));
}

/** @param {Element | null} shape */
const showInView = (shape) => shape?.scrollIntoView({ block: "nearest", inline: "nearest" });

/** @param {Cell} cell */
function select(cell) {
  cursor = cell;
  typed.text = "";
  pointer.replaceChildren(lightOn(String(cell), "cursor halo"), lightOn(String(cell), "cursor"));
  if (board.matches(".zoomed, .typing")) showInView(pointer.firstElementChild);
  speak();
}

function speak() {
  const { value, notes = [] } = kept.marks[String(cursor)] ?? {};
  const mark = value === undefined ? "" : digits ? layout.symbols[value - 1] : layout.states[value];
  const noted = notes.length && `notes ${notes.map((x) => layout.symbols[x - 1]).join(" ")}`;
  const parts = [`row ${cursor[0]}`, `column ${cursor[1]}`, layout.shown[String(cursor)], mark || noted];
  byId("spoken").textContent = parts.filter(Boolean).join(", ");
}

/** @param {Slot[]} slots @param {string} look */
function light(slots, look) {
  lights.append(...slots.map((slot) => lightOn(slot, look)));
  if (slots.length) showInView(lights.lastElementChild);
}

// Checking, and hints

const mistakes = () => game.open.filter((slot) => ![undefined, solution[slot] ?? 0].includes(valueAt(slot)));
const missing = () => game.open.filter((slot) => solution[slot] && valueAt(slot) !== solution[slot]);
const isSolved = () => !mistakes().length && !missing().length;
/** A bridge that is single so far, and will be double, is no mistake. */
const faults = () => mistakes().filter((x) => digits || !valueAt(x) || Number(valueAt(x)) > (solution[x] ?? 0));
/** How often Hint was pressed since the marks last changed. */
let pressed = 0;

/** @param {string} text @param {string} mood @param {Element[]} more */
function say(text, mood = "", ...more) {
  byId("status").className = mood;
  patch(byId("status"), text, ...more);
}

function refresh() {
  pressed = 0;
  lights.replaceChildren();
  byId("hinted").replaceChildren();
  board.classList.toggle("solved", isSolved());
  byId("undo").toggleAttribute("disabled", !kept.done.length);
  byId("redo").toggleAttribute("disabled", !kept.undone.length);
  byId("pencil").ariaPressed = String(kept.pencil);
  byId("keys").classList.toggle("pencil", kept.pencil);
  if (!digits) keys.forEach((key, k) => (key.ariaPressed = String(kept.crossFirst === (k === 1))));
  if (isSolved()) say("Solved!", "good");
  else say(game.open.every((slot) => valueAt(slot) !== undefined) ? "The grid is full, but not right yet." : "");
  speak();
}

/** It only counts the mistakes, as a solver may want to find them. */
function check() {
  const wrong = faults();
  refresh();
  if (isSolved()) return;
  if (!wrong.length) return say("No mistakes so far. Keep going.", "good");
  const show = button("Show", () => light(wrong, "wrong"), { class: "link" });
  say(`${counted(wrong.length, "mark")} ${wrong.length === 1 ? "is" : "are"} wrong. `, "bad", show);
}

/** Press by press: a mistake if there is one; else where to look, the reason, and the answer. */
function hint() {
  const [press, [wrong], steps] = [pressed, faults(), stepsToNextMark(lessons, valueAt)];
  refresh();
  pressed = press + 1;
  if (wrong) {
    say("The marked place has a mistake.", "bad");
    return light([wrong], "wrong");
  }
  const last = steps.at(-1), [first] = missing();
  if (!first) return;
  const placed = last ? steps.flatMap((step) => step.placed) : [[first, solution[first]]];
  if (press > 1) {
    for (const [slot, value] of /** @type {[Slot, number][]} */ (placed)) put(slot, { value });
    commit();
    if (!isSolved()) say("There it is. Undo takes it back.");
    return light(placed.map(([slot]) => String(slot)), "look");
  }
  light(last?.cells.length ? last.cells.map(String) : [String(placed[0][0])], "look");
  if (!press) return say(`Look here${last ? `: ${last.technique}` : ""}. Hint again says why.`);
  say("Hint again fills it in.");
  const reasons = steps.map(({ technique, reason, details }) =>
    html("li", {}, html("b", {}, titled(technique)), reason, ...details.map((text) => html("p", {}, text))),
  );
  byId("hinted").append(...(last ? reasons : [html("li", {}, "No short reason is known for this one.")]));
}

// Input

/** The start of a number of several digits, and the move that it made. */
const typed = { text: "", at: 0, move: /** @type {Move | undefined} */ (undefined) };

/** A value hides the cell's notes until it is taken out. @param {number} value @param {boolean} note */
function enter(value, note) {
  const slot = String(cursor), { value: old, notes = [] } = kept.marks[slot] ?? {};
  const noted = notes.includes(value) ? notes.filter((x) => x !== value) : [...notes, value].sort((a, b) => a - b);
  if (!note) put(slot, { value: old === value ? undefined : value, notes });
  else if (old === undefined) put(slot, { notes: noted });
  const made = move.length ? move : undefined;
  commit();
  select(cursor);
  return made;
}

function erase() {
  const { value, notes } = kept.marks[String(cursor)] ?? {};
  put(String(cursor), value === undefined ? {} : { notes });
  commit();
  select(cursor);
}

/** Notes are typed in quick runs, so only a 0 extends one. A is 10, unless it is a symbol.
 * @param {string} key @param {boolean} note */
function type(key, note) {
  const { symbols } = layout, isSoon = !note && Date.now() - typed.at < SECOND_DIGIT;
  const extending = typed.text && (isSoon || key === "0") && symbols.includes(typed.text + key);
  const text = extending ? typed.text + key : symbols.includes(key) ? key : String(parseInt(key, 36));
  if (extending && typed.move && kept.done.at(-1) === typed.move) reversed(kept.done.pop() ?? []);
  if (symbols.includes(text)) Object.assign(typed, { move: enter(symbols.indexOf(text) + 1, note), text, at: Date.now() });
  else if (key === "0" || key === ".") erase();
}

/** @param {Partial<typeof kept>} choice */
function choose(choice) {
  Object.assign(kept, choice);
  save();
}

/** With Shift, the side that lies that way takes a tap. @param {Cell} way @param {boolean} marking */
function go(way, marking) {
  const [to, [rows, columns]] = [moved(cursor, way), layout.size];
  if (marking) pad.tap(sideOf(cursor, way, layout), kept.crossFirst);
  if (!marking) select([((to[0] + rows - 1) % rows) + 1, ((to[1] + columns - 1) % columns) + 1]);
  else if (layout.sides[0] === "line" && inside(to, layout.size)) select(to);
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionOf(event) {
  const key = event.key.toUpperCase();
  if (event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key === "Y" || (key === "Z" && event.shiftKey)) return () => travel(kept.undone, kept.done);
    return key === "Z" ? () => travel(kept.done, kept.undone) : undefined;
  }
  if (event.key in ARROWS) return () => go(ARROWS[event.key], event.shiftKey && layout.sides.length > 0);
  if (key === "DELETE" || key === "BACKSPACE") return erase;
  if (key === "?") return hint;
  if (key === " " || key === "ENTER") {
    if (event.target instanceof Element && event.target.matches("button, a")) return;
    if (key === "ENTER") return check;
    return digits ? () => choose({ pencil: !kept.pencil }) : () => pad.tap(String(cursor), kept.crossFirst);
  }
  if (key.length > 1) return;
  if (!digits) return "XO".includes(key) ? () => enter(key === "X" ? 1 : 0, false) : undefined;
  // Where a digit itself needs Shift, as on a French keyboard, it is no note.
  const shifted = event.shiftKey && !/\d/.test(key), digit = /^Digit(\d)$/.exec(event.code)?.[1];
  if (!digit && !/[\dA-Z.]/.test(key)) return;
  return () => type(shifted && digit ? digit : key, kept.pencil !== shifted);
}

addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action || stroke) return;
  event.preventDefault();
  board.classList.add("typing");
  board.focus({ preventScroll: true });
  action();
  commit();
});

/** @type {Stroke | undefined} */
let stroke;
let pressedAt = 0;
const frame = /** @type {SVGGraphicsElement} */ (over);

drawing.addEventListener("pointerdown", (event) => {
  cancel();
  if (!event.isPrimary || event.button === 1) return;
  [stroke, pressedAt] = [new Stroke(pad, pointOf(event, frame), kept.crossFirst !== (event.button === 2)), Date.now()];
  board.classList.remove("typing");
  drawing.setPointerCapture(event.pointerId);
});

/** On cells, a finger that sets off up or down at once is scrolling. @param {Cell} point */
function isDrawing(point) {
  if (!stroke || digits || board.matches(".solved")) return false;
  const [down, across] = [0, 1].map((k) => Math.abs(point[k] - (stroke?.start[k] ?? 0)));
  return stroke.passed.size > 0 || layout.sides.length > 0 || across > down || Date.now() - pressedAt > HOLD;
}

let isScrolling = false;
drawing.addEventListener("pointermove", (event) => {
  const point = pointOf(event, frame);
  isScrolling = event.pointerType === "touch" && !isDrawing(point);
  if (!isScrolling) stroke?.moveTo(point);
});
drawing.addEventListener("touchmove", (event) => stroke && !isScrolling && event.preventDefault(), { passive: false });

drawing.addEventListener("pointerup", (event) => {
  if (!stroke) return;
  const [y, x] = moved(pointOf(event, frame), stroke.start, -1);
  if (Math.hypot(y, x) < 0.5) stroke.end();
  if (inside(cellAt(stroke.start), layout.size)) select(cellAt(stroke.start));
  stroke = undefined;
  commit();
});

function cancel() {
  reversed(move);
  stroke = undefined;
}

drawing.addEventListener("pointercancel", cancel);
drawing.addEventListener("contextmenu", (event) => digits || event.preventDefault());

// The buttons

/** @param {HTMLElement} key @param {() => unknown} action */
function wire(key, action) {
  key.addEventListener("click", (event) => {
    action();
    if (event.detail) board.focus({ preventScroll: true }); // so that Space does not press it again
  });
  return key;
}

/** With a sample of the mark, so that it is plain which is which. @param {number} value */
function markKey(value) {
  const [layer] = layout.sides, side = layer === "line" ? "1,1,1,2" : "1,1,2,1";
  const sample = markOf(layer ? `${side},${layer}` : "1,1", value, "", { ...layout, shown: {} });
  const view = [layer === "line" ? 1.5 : 1, layer === "border" ? 1.5 : 1, 1, 1].map((x) => x * CELL);
  const name = layer ? ["None", titled(layer)][value] : layout.states[value];
  const key = html("button", {}, svg("svg", { viewBox: view.join(" "), "aria-hidden": "true" }, sample), name);
  return wire(key, () => choose({ crossFirst: !value }));
}

const keys = digits
  ? layout.symbols.map((text, k) => wire(html("button", { class: "value" }, text), () => enter(k + 1, kept.pencil)))
  : [1, 0].map(markKey);
byId("keys").append(...keys, ...(digits ? [wire(html("button", { "aria-label": "Erase" }, "\u232b"), erase)] : []));
const count = byId("keys").childElementCount;
byId("keys").style.setProperty("--across", String(Math.ceil(count / Math.ceil(count / (count > 14 ? 9 : 7)))));

wire(byId("pencil"), () => choose({ pencil: !kept.pencil }));
wire(byId("undo"), () => travel(kept.done, kept.undone));
wire(byId("redo"), () => travel(kept.undone, kept.done));
wire(byId("check"), check);
wire(byId("hint"), hint);
wire(byId("clear"), () => {
  for (const slot of game.open) put(slot, {});
  commit();
  say("Cleared. Undo brings your marks back.");
  scrollTo(0, 0);
});
wire(byId("zoom"), () => {
  byId("zoom").ariaPressed = String(board.classList.toggle("zoomed"));
  showInView(pointer.firstElementChild);
});

drawing.querySelector("title")?.remove(); // it would follow the mouse as a tooltip
const { width, height } = drawing.viewBox.baseVal;
const texts = [...drawing.querySelectorAll("text"), ...(digits ? [noteOf([1, 1], 1, "", layout)] : [])];
const sizes = texts.map((text) => Number(text.getAttribute("font-size")));
/** How many pixels a unit of the drawing needs, for its cells to be hit and its text to be read. */
const needed = Math.max(SMALL_CELL / CELL, SMALL_TEXT / Math.min(CELL, ...sizes));
board.style.setProperty("--shape", String(width / height));
board.style.setProperty("--natural", `${width * Math.max(1, needed * 1.25)}px`);
board.style.setProperty("--shade", game.walled ? "#737373" : "#404040");
board.classList.toggle("paints", !digits);
new ResizeObserver(() => {
  byId("zoom").hidden = drawing.getBoundingClientRect().width / width >= needed && !board.matches(".zoomed");
}).observe(board);
const layers = [layout.cells, ...layout.sides, layout.sides.length && "sides", layout.strands > 1 && "strands"];
for (const help of document.querySelectorAll("[data-for]")) {
  if (!layers.includes(help.getAttribute("data-for") ?? "")) help.remove();
}
byId("pencil").hidden = !digits;
byId("controls").hidden = byId("help").hidden = false;

addEventListener("storage", (event) => event.key?.endsWith(game.id) && load()); // from another tab
load();
select(cursor);
