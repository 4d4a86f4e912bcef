/** @import { News } from "./types.js" */
import { drawBoard } from "./overlay.js";
import { askLink, askToOverwrite, listenToDialogs, notify } from "./dialogs.js";
import { byId } from "./dom.js";
import { drawFindings, listenToFindings } from "./findings.js";
import { listenToKeys } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { drawSetup, listenToSetup } from "./setup.js";
import { connect } from "./state.js";

function draw() {
  drawSetup();
  drawBoard();
  drawFindings();
}

/** @param {News} news */
function announce({ sheet, notice, lasting, refusal, refused, objection, name }) {
  if (sheet) notify("");
  if (notice) notify(notice, false, lasting);
  if (refused) askLink(refused, refusal);
  else if (refusal) notify(refusal, true);
  if (objection) askToOverwrite(objection, name ?? "");
}

const { style } = document.documentElement;
style.colorScheme = sessionStorage.getItem("scheme") ?? "";
byId("theme").onclick = () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || usual) === "dark" ? "light" : "dark";
  sessionStorage.setItem("scheme", style.colorScheme);
};

// Leaving a field sends what was typed in it.
addEventListener("beforeunload", () => byId("board").focus());
listenToSetup();
listenToFindings();
listenToDialogs();
listenToPointer();
listenToKeys();
connect(draw, announce);
byId("board").focus({ preventScroll: true });
