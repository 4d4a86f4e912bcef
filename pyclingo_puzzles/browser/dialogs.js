// Notices and questions, and the ways in and out: pasting and exporting.

/** @import { Child } from "./dom.js" */
import { button, byId, html, patch } from "./dom.js";
import { named } from "./geometry.js";
import { send, state } from "./state.js";

const FILES = { html: "A page to play", pdf: "PDF", svg: "SVG" };
const LONGEST = 150_000; // characters, which fit one message however they are escaped
const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
let fading = 0;

/** A bad one stays until the puzzle changes, as it may come after a long wait. @param {string} text */
export function notify(text, bad = false, lasting = bad) {
  const notice = byId("notice");
  [notice.textContent, notice.className] = [text, bad ? "bad" : ""];
  clearTimeout(fading);
  if (!lasting) fading = setTimeout(() => notice.replaceChildren(), 4000);
}

/** @param {string} title @param {Child[]} body @param {string} [verb] @param {() => void} [action] */
function ask(title, body, verb, action) {
  const buttons = html(
    "div",
    { class: "row end" },
    button(verb ? "Cancel" : "Close", () => dialog.close()),
    verb && html("button", { class: "primary" }, verb),
  );
  const form = html("form", { method: "dialog" }, html("h2", {}, title), ...body, buttons);
  form.onsubmit = () => action?.();
  dialog.replaceChildren(form);
  if (!dialog.open) dialog.showModal();
}

/** @param {string} objection @param {string} name  Empty for the open file. */
export function askToOverwrite(objection, name) {
  const body = [html("p", {}, objection)];
  ask("Save over it?", body, "Overwrite", () => send("save", { name, overwrite: true }));
}

export function askName() {
  const value = state.news.file.replace(/.*[\\/]/, "");
  const input = html("input", { value, required: true, "aria-label": "File name" });
  const words = "A name in the same folder as the open file, or in a folder below it.";
  ask("Save as", [html("p", {}, words), input], "Save", () => send("save", { name: input.value }));
  input.select();
}

export function askNumber() {
  const input = html("input", { type: "number", min: 0, max: 2 ** 31 - 1, "aria-label": "Number" });
  const place = () => send("given", { cell: state.cursor, value: Number(input.value) });
  ask(`The number in ${named(state.cursor)}`, [input], "Place", place);
}

export function askRuleFile() {
  const input = html("input", { placeholder: "mine.lp", required: true, "aria-label": "Rule file" });
  const words = "Its path, from the folder where the editor was started. Edits to it count at once.";
  const add = () => send("add-rule", { name: input.value });
  ask("A rule file of your own", [html("p", {}, words), input], "Add", add);
}

/** @param {string} text */
function openText(text) {
  if (text.length > LONGEST) notify("That is too long for one puzzle.", true);
  else send("paste", { text });
}

/** A text that was refused is offered again, with the reason. */
export function askLink(text = "", refusal = "") {
  const input = html("textarea", { rows: 6, required: true, "aria-label": "Link or puzzle" }, text);
  const words = "A link to puzz.link, f-puzzles, SudokuPad or SudokuMaker, a game ID, or a puzzle as text.";
  ask("Open a link", [html("p", {}, words), input, html("p", { class: "error" }, refusal)], "Open", () => openText(input.value));
}

/** @param {string} format @param {HTMLElement} outcome */
async function exportAs(format, outcome) {
  patch(outcome, html("p", { class: "quiet" }, "Working…"));
  const response = await fetch(`export/${format}`).catch(() => null);
  if (!response?.ok) {
    const why = response ? await response.text() : "The editor has stopped.";
    patch(outcome, html("p", { class: "error" }, why));
  } else if (format in FILES) {
    const stem = state.news.file.replace(/.*[\\/]/, "").replace(/\.\w*$/, "");
    const [href, download] = [URL.createObjectURL(await response.blob()), `${stem}.${format}`];
    html("a", { href, download }).click();
    patch(outcome, html("p", { class: "quiet" }, `Downloaded as ${download}.`));
  } else {
    const link = (await response.text()).trim();
    const box = html("textarea", { rows: 4, readonly: true, "aria-label": "Link" }, link);
    outcome.replaceChildren(box, button("Copy", () => navigator.clipboard.writeText(link)));
    box.select();
  }
}

function askExport() {
  const outcome = html("div", { role: "status" });
  const formats = Object.entries({ ...FILES, ...state.sheet.links });
  const buttons = formats.map(([format, name]) => button(name, () => exportAs(format, outcome)));
  const unproved = state.found?.status !== "unique";
  ask("Export", [
    unproved && html("p", { class: "warning" }, "This puzzle is not proved unique."),
    html("div", { class: "formats" }, ...buttons),
    outcome,
  ]);
}

export function listenToDialogs() {
  byId("open").onclick = () => askLink();
  byId("save-as").onclick = askName;
  byId("export").onclick = askExport;
  byId("help").onclick = () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal();
  byId("notice").onclick = () => byId("notice").replaceChildren();
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.trim() && !document.querySelector("input:focus, dialog[open]")) openText(text);
  });
}
