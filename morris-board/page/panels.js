// The three panels beside the board, and the tally in the last of them.

import { byId, html, refill, setText } from "./dom.js";
import { state, update } from "./state.js";

const PANELS = ["moves", "analysis", "tally"];

function drawTally() {
  const { tally, tallyNote } = state.table;
  refill("tally-rows", tally, () =>
    tally.map(({ level, wins, draws, losses }) => {
      const counts = [wins, draws, losses].map((count) => html("td", {}, String(count)));
      return html("tr", { "data-level": level }, html("th", { scope: "row" }, level), ...counts);
    }),
  );
  setText("tally-note", tallyNote ?? "");
}

export function drawPanels() {
  for (const panel of PANELS) {
    byId(`tab-${panel}`).setAttribute("aria-selected", String(panel === state.panel));
    byId(`tab-${panel}`).tabIndex = panel === state.panel ? 0 : -1;
  }
  byId("panel").setAttribute("aria-labelledby", `tab-${state.panel}`);
  byId("analysis").hidden = state.panel !== "analysis";
  byId("tally").hidden = state.panel !== "tally";
  byId("history").hidden = byId("steps").hidden = state.panel === "tally";
  drawTally();
}

export function listenToPanels() {
  for (const [index, panel] of PANELS.entries()) {
    const tab = byId(`tab-${panel}`);
    tab.addEventListener("click", () => update({ panel }));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      update({ panel: PANELS.at((index + step) % PANELS.length) });
      byId(`tab-${state.panel}`).focus();
    });
  }
}
