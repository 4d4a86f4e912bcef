// Play one puzzle. This knows no rule: it keeps a solver's marks and compares them with a solution.

/**
 * What page.py says of the puzzle. Cells are counted from 0, row by row.
 * @typedef {object} Game
 * @property {string} id
 * @property {number} rows
 * @property {number} columns
 * @property {number} x Of the first cell's corner, in the drawing's units.
 * @property {number} y
 * @property {number} side Of a cell.
 * @property {boolean} tight Whether signs between the cells leave less room in them.
 * @property {number} lower How far below a cell's centre its digit stands, in cells.
 * @property {boolean} walled Whether heavy borders must show against a shading.
 * @property {"digits" | "shading" | "stars"} pen
 * @property {string[]} symbols For the values from 1 up.
 * @property {string[]} shown The number printed in each cell, if any.
 * @property {number[]} fixed The cells that take no mark.
 * @property {[number, number][]} marks Cells and values to start with.
 * @property {string} veiled The solution.
 */
/** @typedef {number[]} Mark A cell's value, or 0, and then its pencilled values. */
/** @typedef {[cell: number, before: Mark, after: Mark][]} Move */

const SHADED = 1, UNSHADED = 2;
const MOVES_KEPT = 1000;
const SECOND_DIGIT = 1200; // milliseconds within which 1 and 2 make 12
const SMALL_CELL = 30; // pixels

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Game} */
const game = JSON.parse(byId("game").textContent ?? "");
const board = byId("board");
const svg = /** @type {SVGSVGElement} */ (board.querySelector("svg"));
const digits = game.pen === "digits";
const fixed = new Set(game.fixed);
const open = game.shown.map((_, cell) => cell).filter((cell) => !fixed.has(cell));
const solution = unveiled();

// The marks, and their history

/** @type {Mark[]} */
let marks = game.shown.map(() => [0]);
/** @type {Move[]} */
let done = [];
/** @type {Move[]} */
let undone = [];
let cursor = open[0] ?? 0;

function unveiled() {
  const bytes = atob(game.veiled);
  let seed = parseInt(game.id.slice(0, 8), 16);
  return game.shown.map((_, k) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (bytes.charCodeAt(2 * k) * 256 + bytes.charCodeAt(2 * k + 1)) ^ (seed >>> 16);
  });
}

/** Mark a cell as part of a move. @param {Move} move @param {number} cell @param {Mark} mark */
function put(move, cell, mark) {
  if (fixed.has(cell) || String(mark) === String(marks[cell])) return move;
  move.push([cell, marks[cell], mark]);
  marks[cell] = mark;
  draw(cell);
  return move;
}

/** @param {Move} move */
function commit(move) {
  if (!move.length) return;
  done = [...done.slice(1 - MOVES_KEPT), move];
  undone = [];
  save();
}

/** Take a move back, and return the move that does so. @param {Move} move */
function reversed(move) {
  return move.reduceRight((back, [cell, before]) => put(back, cell, before), /** @type {Move} */ ([]));
}

/** Undo or redo. @param {Move[]} from @param {Move[]} to */
function travel(from, to) {
  const move = from.pop();
  if (!move) return;
  to.push(reversed(move));
  select(move[0][0]);
  save();
}

function save() {
  try {
    localStorage.setItem(`pyclingo-puzzles ${game.id}`, JSON.stringify({ marks, done, undone }));
    byId("unsaved").hidden = true;
  } catch {
    byId("unsaved").hidden = false;
  }
  refresh();
}

function load() {
  try {
    const kept = JSON.parse(localStorage.getItem(`pyclingo-puzzles ${game.id}`) ?? "null");
    if (kept?.marks.length === marks.length) ({ marks, done, undone } = kept);
  } catch {
    byId("unsaved").hidden = false;
  }
  open.forEach(draw);
  refresh();
}

// Drawing. Our own layers have one unit to a cell, with the first cell's centre at 0, 0.

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function add(parent, tag, attributes, text = "") {
  const shape = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  shape.textContent = text;
  return parent.appendChild(shape);
}

const placeOf = (/** @type {number} */ cell) => [cell % game.columns, Math.floor(cell / game.columns)];

/** @param {number} x @param {number} y In the drawing's units. */
function cellAt(x, y) {
  const column = Math.floor((x - game.x) / game.side), row = Math.floor((y - game.y) / game.side);
  const inside = column >= 0 && column < game.columns && row >= 0 && row < game.rows;
  return inside ? row * game.columns + column : -1;
}

/** @param {Element} parent @param {number} cell @param {string} name */
function square(parent, cell, name, side = game.tight ? 0.7 : 0.92) {
  const [x, y] = placeOf(cell);
  return add(parent, "rect", { class: name, x: x - side / 2, y: y - side / 2, width: side, height: side });
}

/** What is printed within each cell. */
const printed = game.shown.map((_, cell) => {
  const [column, row] = placeOf(cell);
  return [...svg.querySelectorAll(`[data-place="r${row + 1}c${column + 1}"]:not([data-layer])`)];
});
const transform = `translate(${game.x} ${game.y}) scale(${game.side}) translate(.5 .5)`;
const [under, over, faults, pointer] = [0, 1, 2, 3].map(() => add(svg, "g", { transform }));
svg.querySelector("[data-role]:not([data-layer])")?.before(under);
/** @type {Map<number, Element>} */
const drawn = new Map();

/** @param {number} cell */
function draw(cell) {
  const [value, ...notes] = marks[cell], [x, y] = placeOf(cell);
  const dark = game.pen === "shading" && value === SHADED;
  const used = Boolean(value || notes.length);
  // A clue in the middle of the cell moves to its top while digits need the room.
  const moved = digits ? printed[cell].filter((shape) => shape.matches("[data-role=allowed]")) : [];
  for (const shape of printed[cell]) shape.classList.toggle("on-shade", dark);
  for (const shape of moved) shape.toggleAttribute("hidden", used);
  drawn.get(cell)?.remove();
  if (!used) return;
  if (dark) return void drawn.set(cell, square(under, cell, "shade", 1));
  const group = add(over, "g", { transform: `translate(${x} ${y})` });
  drawn.set(cell, group);
  if (moved.length) {
    const text = moved.map((shape) => shape.textContent).join(" "), size = Math.min(21, 180 / text.length);
    add(group, "text", { transform: "translate(0 -.27) scale(.01)", "font-size": size, "text-anchor": "middle" }, text);
  }
  if (digits) write(group, value, notes, printed[cell].some((shape) => shape.tagName === "text"));
  else if (value === SHADED) add(group, "polygon", { class: "star", points: STAR });
  else if (game.shown[cell]) add(group, "circle", { class: "ring", r: 0.42 });
  else add(group, "circle", { class: "dot", r: 0.08 });
}

const STAR = Array.from({ length: 10 }, (_, k) => {
  const radius = k % 2 ? 0.156 : 0.39, angle = (k * Math.PI) / 5;
  return `${radius * Math.sin(angle)},${0.03 - radius * Math.cos(angle)}`;
}).join(" ");

/** A value, or else the notes in as many lines as lets them be largest.
 * @param {Element} group @param {number} value @param {number[]} notes @param {boolean} labelled */
function write(group, value, notes, labelled) {
  const words = (value ? [value] : notes).map((v) => game.symbols[v - 1]);
  const gap = game.symbols.some((symbol) => symbol.length > 1) ? " " : "";
  const room = game.tight ? 0.6 : 0.8, tall = labelled ? 0.58 : room;
  let best = { size: 0, lines: [""] };
  for (let count = 1; count <= words.length; count++) {
    const lines = [], each = Math.ceil(words.length / count);
    for (let k = 0; k < words.length; k += each) lines.push(words.slice(k, k + each).join(gap));
    const ems = Math.max(...lines.map((line) => line.length - line.split(" ").length / 2 + 0.5)) * 0.64;
    const size = Math.min(room * (value ? 0.76 : 0.36), room / ems, tall / lines.length);
    if (size > best.size) best = { size, lines };
  }
  best.lines.forEach((line, k) => {
    const y = (labelled && !value ? 0.11 : game.lower) + (k - (best.lines.length - 1) / 2 + 0.365) * best.size;
    // Browsers set type badly at sizes below one unit.
    const place = { transform: `translate(0 ${y}) scale(.01)`, "font-size": best.size * 100 };
    add(group, "text", { class: value ? "digit" : "note", ...place }, line);
  });
}

/** @param {number} cell */
function select(cell) {
  cursor = cell;
  typed.text = "";
  pointer.replaceChildren();
  const shape = square(pointer, cell, "cursor");
  if (board.matches(".zoomed.typing")) shape.scrollIntoView({ block: "nearest", inline: "nearest" });
  speak();
}

function speak() {
  const [x, y] = placeOf(cursor), [value, ...notes] = marks[cursor].map((v) => game.symbols[v - 1]);
  const mark = value ?? (notes.length ? `notes ${notes.join(" ")}` : "");
  const parts = [`row ${y + 1}`, `column ${x + 1}`, game.shown[cursor], mark];
  byId("spoken").textContent = parts.filter(Boolean).join(", ");
}

// Checking

const mistakes = () => open.filter((cell) => marks[cell][0] && marks[cell][0] !== solution[cell]);
const missing = () => open.filter((cell) => !marks[cell][0] && (digits || solution[cell] === SHADED));
const isSolved = () => !mistakes().length && !missing().length;

/** @param {string} text */
function say(text, mood = "") {
  Object.assign(byId("status"), { textContent: text, className: mood });
}

function refresh() {
  const solved = isSolved();
  faults.replaceChildren();
  board.classList.toggle("solved", solved);
  byId("check").textContent = "Check";
  byId("undo").toggleAttribute("disabled", !done.length);
  byId("redo").toggleAttribute("disabled", !undone.length);
  if (solved) say("Solved!", "good");
  else say(open.every((cell) => marks[cell][0]) ? "The grid is full, but not right yet." : "");
  speak();
}

/** The first press only counts the mistakes, as a solver may want to find them. */
function check() {
  const wrong = mistakes(), button = byId("check"), show = button.textContent === "Show";
  refresh();
  if (isSolved()) return;
  if (!wrong.length) return say("No mistakes so far. Keep going.", "good");
  say(wrong.length === 1 ? "1 cell is wrong." : `${wrong.length} cells are wrong.`, "bad");
  if (show) for (const cell of wrong) square(faults, cell, "wrong");
  else button.textContent = "Show";
}

// Input

let pencil = false, first = SHADED;
/** The start of a number of several digits, and the move that it made. */
const typed = { text: "", note: false, at: 0, move: /** @type {Move} */ ([]) };

/** A value hides the cell's notes until it is taken out. @param {number} value @param {boolean} note */
function enter(value, note) {
  const [old, ...notes] = marks[cursor];
  const others = notes.filter((v) => v !== value);
  const noted = notes.includes(value) && !old ? others : [...others, value].sort((a, b) => a - b);
  const move = put([], cursor, note ? [0, ...noted] : [old === value ? 0 : value, ...notes]);
  commit(move);
  typed.text = "";
  return move;
}

function erase() {
  const [value, ...notes] = marks[cursor];
  commit(put([], cursor, value ? [0, ...notes] : [0]));
  typed.text = "";
}

/** @param {string} key @param {boolean} note */
function type(key, note) {
  const soon = Date.now() - typed.at < SECOND_DIGIT && note === typed.note;
  const text = soon && game.symbols.includes(typed.text + key) ? typed.text + key : key;
  const value = game.symbols.indexOf(text) + 1;
  if (text !== key && done.at(-1) === typed.move) reversed(done.pop() ?? []);
  if (value) Object.assign(typed, { move: enter(value, note), text, note, at: Date.now() });
  else if (key === "0" || key === ".") erase();
}

/** What a tap makes of a cell. @param {number} cell @param {number} lead The mark that comes first. */
function next(cell, lead) {
  const [value] = marks[cell];
  return value === lead ? SHADED + UNSHADED - lead : value ? 0 : lead;
}

function togglePencil() {
  pencil = !pencil;
  byId("pencil").ariaPressed = String(pencil);
  byId("keys").classList.toggle("pencil", pencil);
}

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionOf(event) {
  const key = event.key.toUpperCase(), [x, y] = placeOf(cursor);
  if (event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (key === "Y" || (key === "Z" && event.shiftKey)) return () => travel(undone, done);
    return key === "Z" ? () => travel(done, undone) : undefined;
  }
  const step = { ARROWLEFT: [-1, 0], ARROWRIGHT: [1, 0], ARROWUP: [0, -1], ARROWDOWN: [0, 1] }[key];
  if (step) {
    const column = (x + step[0] + game.columns) % game.columns;
    return () => select(((y + step[1] + game.rows) % game.rows) * game.columns + column);
  }
  if (key === "DELETE" || key === "BACKSPACE") return erase;
  if (key === " " || key === "ENTER") {
    if (event.target instanceof Element && event.target.matches("button, a")) return;
    if (key === "ENTER") return check;
    return digits ? togglePencil : () => commit(put([], cursor, [next(cursor, first)]));
  }
  if (key.length > 1) return;
  if (!digits) return "XO".includes(key) ? () => enter(key === "X" ? SHADED : UNSHADED, false) : undefined;
  // Where a digit itself needs Shift, as on a French keyboard, it is no note.
  const shifted = event.shiftKey && !/\d/.test(key);
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  if (!digit && !/[\dA-Z.]/.test(key)) return;
  return () => type(shifted && digit ? digit : key, pencil !== shifted);
}

addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action || stroke) return;
  event.preventDefault();
  board.classList.add("typing");
  board.focus({ preventScroll: true });
  action();
});

/** Nothing is marked until the pointer lifts or moves on, as it may turn out to be a scroll.
 * @type {{ start: number, at: DOMPoint, value: number, move: Move } | undefined} */
let stroke;

/** @param {MouseEvent} event */
function pointOf(event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
}

svg.addEventListener("pointerdown", (event) => {
  const at = pointOf(event), start = cellAt(at.x, at.y);
  if (!event.isPrimary) cancel();
  if (start < 0 || !event.isPrimary || event.button === 1) return;
  const value = next(start, event.button ? SHADED + UNSHADED - first : first);
  stroke = { start, at, value, move: [] };
  board.classList.remove("typing");
  svg.setPointerCapture(event.pointerId);
});

svg.addEventListener("pointermove", (event) => {
  if (!stroke || digits) return;
  const { start, at, value, move } = stroke, to = pointOf(event);
  const steps = Math.ceil((Math.hypot(to.x - at.x, to.y - at.y) / game.side) * 2);
  if (!move.length && steps < 2) return; // a finger that only rolls
  for (let k = 0; k <= steps; k++) {
    const cell = cellAt(at.x + ((to.x - at.x) * k) / steps, at.y + ((to.y - at.y) * k) / steps);
    // A stroke goes round the marks of the other sort, unless it erases.
    if (cell >= 0 && (cell === start || !value || !marks[cell][0])) put(move, cell, [value]);
  }
  stroke.at = to;
});

svg.addEventListener("pointerup", () => {
  if (!stroke) return;
  select(stroke.start);
  if (!digits) commit(put(stroke.move, stroke.start, [stroke.value]));
  stroke = undefined;
});

function cancel() {
  reversed(stroke?.move ?? []);
  stroke = undefined;
}

svg.addEventListener("pointercancel", cancel);
svg.addEventListener("contextmenu", (event) => digits || event.preventDefault());

// The buttons

/** @param {HTMLElement} button @param {() => unknown} action */
function wire(button, action) {
  button.addEventListener("click", (event) => {
    action();
    if (event.detail) board.focus({ preventScroll: true }); // so that Space does not press it again
  });
}

/** @param {string} text @param {() => unknown} action */
function key(text, action) {
  const button = byId("keys").appendChild(document.createElement("button"));
  button.textContent = text;
  wire(button, action);
  return button;
}

/** @param {number} value */
function lead(value) {
  first = value;
  keys.forEach((button, k) => (button.ariaPressed = String(k + 1 === value)));
}

const keys = game.symbols.map((symbol, k) => key(symbol, () => (digits ? enter(k + 1, pencil) : lead(k + 1))));
if (digits) {
  for (const button of keys) button.className = "value";
  key("\u232b", erase).ariaLabel = "Erase";
} else lead(SHADED);
const count = byId("keys").childElementCount;
byId("keys").style.setProperty("--across", String(Math.ceil(count / Math.ceil(count / (count > 14 ? 9 : 7)))));

wire(byId("pencil"), togglePencil);
wire(byId("undo"), () => travel(done, undone));
wire(byId("redo"), () => travel(undone, done));
wire(byId("check"), check);
wire(byId("clear"), () => {
  commit(open.reduce((move, cell) => put(move, cell, [0]), /** @type {Move} */ ([])));
  say("Cleared. Undo brings your marks back.");
  scrollTo(0, 0);
});
wire(byId("zoom"), () => {
  byId("zoom").ariaPressed = String(board.classList.toggle("zoomed"));
  pointer.firstElementChild?.scrollIntoView({ block: "nearest", inline: "center" });
});

svg.querySelector("title")?.remove(); // it would follow the mouse as a tooltip
const { width, height } = svg.viewBox.baseVal;
board.style.setProperty("--shape", String(width / height));
board.style.setProperty("--natural", `${width}px`);
board.style.setProperty("--shade", game.walled ? "#737373" : "#404040");
board.classList.toggle("paints", !digits);
new ResizeObserver(() => {
  const cell = (svg.getBoundingClientRect().width / width) * game.side;
  byId("zoom").hidden = cell >= SMALL_CELL && !board.classList.contains("zoomed");
}).observe(board);
for (const help of document.querySelectorAll(digits ? ".for-shading" : ".for-digits")) help.remove();
byId("pencil").hidden = !digits;
byId("controls").hidden = byId("help").hidden = false;

for (const [cell, value] of game.marks) marks[cell] = [value];
addEventListener("storage", (event) => event.key?.endsWith(game.id) && load()); // from another tab
load();
select(cursor);

export {};
