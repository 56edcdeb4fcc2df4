// The tabs of the panel beside the board.

import { byId } from "./dom.js";
import { resumeOrPose } from "./exercises.js";
import { showGame, state, update } from "./state.js";

const PANELS = ["moves", "analysis", "explore", "puzzles", "games"];

export function drawPanels() {
  for (const panel of PANELS) {
    byId(`tab-${panel}`).setAttribute("aria-selected", String(panel === state.panel));
    byId(`tab-${panel}`).tabIndex = panel === state.panel ? 0 : -1;
  }
  byId("panel").setAttribute("aria-labelledby", `tab-${state.panel}`);
  for (const part of document.querySelectorAll("[data-panels]")) {
    const panels = part.getAttribute("data-panels")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !panels.includes(state.panel));
  }
}

/**
 * The list of games leaves the board as it is. The other panels bring the game or the exercise
 * back as it was left.
 * @param {string} panel
 */
function select(panel) {
  if (panel === state.panel) return;
  if (panel === "games" || (panel === "puzzles" && state.exercise)) return update({ panel });
  if (panel === "puzzles") return resumeOrPose(["puzzle", "mistake", "drill"]);
  showGame(panel);
  update({ seekDeciding: panel === "analysis" && isOver() });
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
      const next = PANELS[(index + step + PANELS.length) % PANELS.length];
      select(next);
      byId(`tab-${next}`).focus();
    });
  }
}
