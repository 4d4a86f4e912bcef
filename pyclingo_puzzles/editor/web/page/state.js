// All that the page knows, and its line to the server, which holds the puzzle.

/** @import { Cell, Clue, Found, News, Sheet } from "./types.js" */
import { clamped, same } from "./geometry.js";

export const GIVENS = ":givens";
export const REGIONS = ":regions";

export const state = {
  // Nothing is drawn before the first news has set these two.
  sheet: /** @type {Sheet} */ ({}),
  news: /** @type {News} */ ({}),
  /** Null whenever it might be about another puzzle than the one on the screen. */
  found: /** @type {Found | null} */ (null),
  connected: false,
  /** The sheet's, with the changes that are on their way. */
  clues: /** @type {Clue[]} */ ([]),
  tool: GIVENS,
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
export const symbol = (value) => state.sheet.alphabet[value - 1] ?? String(value);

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
  if (news.sheet) Object.assign(state, { sheet: news.sheet, step: 0, lit: [] });
  const { sheet, selected, tool } = state;
  if (state.found) state.clues = sheet.clues;
  state.cursor = clamped(news.cursor ?? state.cursor, sheet.size);
  if (!toolNamed(tool) && !(tool === REGIONS && sheet.painting)) state.tool = GIVENS;
  if (selected && settled()) {
    const fits = selected.cells.every((cell) => same(cell, clamped(cell, sheet.size)));
    const stays = state.draft ? toolNamed(selected.rule) : sheet.clues.some((x) => same(x, selected));
    if (!fits || !stays) select(null);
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
