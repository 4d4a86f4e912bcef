// All that the page knows, and its line to the server, which holds the puzzle.

/** @import { Cell, Clue, Found, News, Sheet, Slot } from "./types.js" */
import { clamped, same } from "./geometry.js";

export const GIVENS = ":givens";
export const REGIONS = ":regions";
export const SKETCH = ":sketch";
export const SIGN = ":sign-";

export const state = {
  // Nothing is drawn before the first news has set these two.
  sheet: /** @type {Sheet} */ ({}),
  news: /** @type {News} */ ({}),
  /** Null whenever it might be about another puzzle than the one on the screen. */
  found: /** @type {Found | null} */ (null),
  connected: false,
  /** The sheet's, with the changes that are on their way. */
  clues: /** @type {Clue[]} */ ([]),
  tool: "",
  cursor: /** @type {Cell} */ ([1, 1]),
  selected: /** @type {Clue | null} */ (null),
  /** Whether the selected clue waits for its value, and is not in the puzzle yet. */
  draft: false,
  /** The cells being drawn. */
  stroke: /** @type {Cell[]} */ ([]),
  /** The cells of what is pointed at in the panel. */
  lit: /** @type {Cell[]} */ ([]),
  /** The step of the path on show, from 1; or 0. */
  step: 0,
  hidden: false,
  /** An answer that the setter tries by hand. It is no part of the puzzle. */
  sketch: /** @type {Map<Slot, number>} */ (new Map()),
};

/** @type {WebSocket} */
let socket;
let sent = 0;
/** The number of the last request that may change the puzzle. */
let changed = 0;
export let redraw = () => {};

export const settled = () => state.news.heard === sent;

/** @param {string} name */
export const toolNamed = (name) => state.sheet.tools.find((tool) => tool.name === name);

/** @param {number} value */
export const symbol = (value) => (state.sheet.layout.cells === "value" && state.sheet.layout.symbols[value - 1]) || String(value);

/** The first is the one to start with. A grid that is laid out by its clues or regions needs those first. */
export function toolNames() {
  const { numbered, signs, painting, tools, layout, kind } = state.sheet;
  const inCells = [...(numbered ? [GIVENS] : []), ...signs.map(({ name }) => SIGN + name)];
  const areas = [...(painting ? [REGIONS] : []), ...tools.map((tool) => tool.name)];
  const all = kind.laidOut ? [...areas, ...inCells] : [...inCells, ...areas];
  return layout.cells === "value" && !layout.sides.length ? all : [...all, SKETCH];
}

/** @param {string} action @param {object} fields */
export function send(action, fields = {}) {
  if (!state.connected) return;
  socket.send(JSON.stringify({ do: action, selected: state.selected, ...fields }));
  sent += 1;
  if (!["select", "save", "finish", "stop"].includes(action)) {
    changed = sent;
    Object.assign(state, { found: null, step: 0, lit: [] });
  }
  redraw();
}

/** @param {Clue | null} clue */
export function select(clue, draft = false) {
  const before = state.selected;
  Object.assign(state, { selected: clue, draft });
  if (same(before, clue)) redraw();
  else send("select");
}

/** @param {News} news */
function hear(news) {
  state.news = news;
  state.found = news.heard >= changed ? news.found : null;
  const isOther = news.sheet && !same([news.sheet.kind, news.sheet.size], [state.sheet.kind, state.sheet.size]);
  if (isOther) state.sketch.clear();
  if (news.sheet && news.sheet.kind.name !== state.sheet.kind?.name) state.tool = "";
  if (news.sheet) Object.assign(state, { sheet: news.sheet, step: 0, lit: [] });
  const { sheet, selected, tool } = state;
  if (state.found) state.clues = sheet.clues;
  state.cursor = clamped(news.cursor ?? state.cursor, sheet.size);
  if (!toolNames().includes(tool)) state.tool = toolNames()[0] ?? GIVENS;
  if (selected && settled()) {
    const fits = selected.cells.every((cell) => same(cell, clamped(cell, sheet.size)));
    const stays = state.draft ? toolNamed(selected.rule) : sheet.clues.some((x) => same(x, selected));
    // After an undo, the clue in the same place is the same clue to the setter.
    const earlier = sheet.clues.find((x) => same([x.rule, x.cells], [selected.rule, selected.cells]));
    if (!fits || !stays) select(earlier ?? null);
  }
}

/** @param {() => void} draw @param {(news: News) => void} announce */
export function connect(draw, announce) {
  redraw = draw;
  socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
  socket.onmessage = (event) => {
    const news = /** @type {News} */ (JSON.parse(event.data));
    state.connected = true;
    hear(news);
    draw();
    announce(news);
  };
  socket.onclose = () => {
    Object.assign(state, { connected: false, found: null, step: 0 });
    if (state.sheet.size) draw();
  };
}
