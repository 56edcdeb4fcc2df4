// The panels beside the board, and the tally in the last of them.

import { confirmed } from "./dialogs.js";
import { byId, html, refill, setText } from "./dom.js";
import { act, inOrder } from "./game.js";
import { nextPuzzle } from "./puzzles.js";
import { AT_REST, state, update } from "./state.js";

const PANELS = ["moves", "analysis", "puzzles", "tally"];

function drawTally() {
  const { tally, tallyNote } = state.game;
  refill("tally-rows", tally, () =>
    tally.map(({ opponent, wins, draws, losses }) => {
      const counts = [wins, draws, losses].map((count) => html("td", {}, String(count)));
      const name = html("th", { scope: "row" }, opponent);
      return html("tr", { "data-level": opponent }, name, ...counts);
    }),
  );
  setText("tally-note", tallyNote ?? "");
}

async function clearTally() {
  const consequence = "Every level and step goes back to no games played.";
  if (await confirmed("Clear the tally?", consequence, "Clear")) act("clear-tally");
}

export function drawPanels() {
  for (const panel of PANELS) {
    byId(`tab-${panel}`).setAttribute("aria-selected", String(panel === state.panel));
    byId(`tab-${panel}`).tabIndex = panel === state.panel ? 0 : -1;
  }
  byId("panel").setAttribute("aria-labelledby", `tab-${state.panel}`);
  for (const part of document.querySelectorAll("[data-panels]")) {
    const panels = part.getAttribute("data-panels")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !panels.includes(state.setup ? "setup" : state.panel));
  }
  drawTally();
}

/**
 * A puzzle is on the board for as long as its panel is open.
 * @param {string} panel
 */
function select(panel) {
  if (panel === state.panel) return;
  const leavingPuzzle = state.puzzle && { ...AT_REST, puzzle: null, mistakes: null };
  update({ ...leavingPuzzle, panel, seekDeciding: panel === "analysis" && isOver() });
  if (panel === "puzzles") inOrder(() => state.panel === panel && nextPuzzle());
}

const isOver = () => state.ply === null && Boolean(state.game.end ?? state.game.statedResult);

export function listenToPanels() {
  for (const [index, panel] of PANELS.entries()) {
    const tab = byId(`tab-${panel}`);
    tab.addEventListener("click", () => select(panel));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      select(PANELS[(index + step + PANELS.length) % PANELS.length]);
      byId(`tab-${state.panel}`).focus();
    });
  }
  byId("clear-tally").addEventListener("click", clearTally);
}
