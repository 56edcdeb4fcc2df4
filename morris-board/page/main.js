// Opens the tab's game and wires the page together.

import { drawAnalysis, followGame } from "./analysis.js";
import { open } from "./api.js";
import { drawBoard } from "./board.js";
import { confirmed } from "./dialogs.js";
import { byId, byIdAs, sentence, setText } from "./dom.js";
import { change, hint, inOrder, letComputerMove, undo } from "./game.js";
import { listenToBoard } from "./input.js";
import { drawMarks } from "./marks.js";
import { drawMen } from "./men.js";
import { drawMoves, listenToMoves } from "./moves.js";
import { listenToNewGame } from "./new-game.js";
import { drawPanels, listenToPanels } from "./panels.js";
import { listenToRecords } from "./records.js";
import { begin, lastPly, state, update } from "./state.js";
import { drawStatus } from "./status.js";
import { drawTrays } from "./trays.js";
import { drawValueList, fetchValues } from "./values.js";
import { SIDE_NAMES } from "./words.js";

/** @param {object} action */
const act = (action) => inOrder(() => change("act", action));

async function resign() {
  const { settings, frames } = state.table;
  const loser = settings.level ? "You lose" : `${SIDE_NAMES[frames[lastPly()].mover]} loses`;
  const sure = await confirmed("Resign?", `${loser} this game.`, "Resign");
  if (sure) act({ action: "resign" });
}

async function clearTally() {
  const sure = await confirmed(
    "Clear the tally?",
    "Every level goes back to no games played.",
    "Clear",
  );
  if (sure) act({ action: "clear-tally" });
}

function listenToButtons() {
  const showValues = byIdAs("show-values", HTMLInputElement);
  const handlers = {
    undo: () => inOrder(undo),
    hint: hint,
    resign: resign,
    again: () => act({ action: "new", settings: state.table.settings }),
    review: () => update({ panel: "analysis" }),
    "clear-tally": clearTally,
    "show-values": () => update({ showValues: showValues.checked }),
  };
  for (const [id, handler] of Object.entries(handlers)) byId(id).addEventListener("click", handler);
}

try {
  const { table, variants } = await open();
  const drawing = [
    drawTrays,
    drawBoard,
    drawMen,
    drawMarks,
    drawStatus,
    drawPanels,
    drawAnalysis,
    drawValueList,
    drawMoves,
  ];
  begin(table, [followGame, ...drawing, fetchValues]);
  if (table.notice) update({ notice: sentence(table.notice) });
  listenToBoard();
  listenToMoves();
  listenToPanels();
  listenToRecords();
  listenToNewGame(variants);
  listenToButtons();
  byId("board").setAttribute("aria-busy", "false");
  letComputerMove();
} catch (error) {
  setText("headline", "The game cannot be opened");
  setText("notice", sentence(error instanceof Error ? error.message : String(error)));
}
