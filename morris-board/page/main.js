// Opens the tab's game and wires the page together.

import { drawActions, listenToActions } from "./actions.js";
import { drawAnalysis, listenToAnalysis } from "./analysis.js";
import { open } from "./api.js";
import { drawBoard } from "./board.js";
import { byId, ignoreDisabledButtons, sentence, setText } from "./dom.js";
import { showDownload } from "./downloads.js";
import { rememberFocus, restoreFocus } from "./focus.js";
import { letComputerMove, noticeOf } from "./game.js";
import { listenToBoard } from "./input.js";
import { drawMarks } from "./marks.js";
import { drawMen } from "./men.js";
import { drawMoves, listenToMoves } from "./moves.js";
import { listenToNewGame } from "./new-game.js";
import { listOpponents } from "./opponents.js";
import { drawPanels, listenToPanels } from "./panels.js";
import { drawPuzzles, listenToPuzzles } from "./puzzles.js";
import { listenToRecords } from "./records.js";
import { followGame } from "./review.js";
import { listenToSetup } from "./setup.js";
import { begin, update } from "./state.js";
import { drawStatus } from "./status.js";
import { watchDownloads } from "./transport.js";
import { drawTrays } from "./trays.js";
import { drawValueList, fetchValues, listenToValues } from "./values.js";
import { drawVariations, listenToVariations } from "./variations.js";

const DRAWING = [
  drawTrays,
  drawBoard,
  drawMen,
  drawMarks,
  drawStatus,
  drawActions,
  drawPanels,
  drawAnalysis,
  drawPuzzles,
  drawValueList,
  drawVariations,
  drawMoves,
];

const LISTENING = [
  ignoreDisabledButtons,
  listenToBoard,
  listenToActions,
  listenToMoves,
  listenToPanels,
  listenToAnalysis,
  listenToPuzzles,
  listenToValues,
  listenToVariations,
  listenToSetup,
  listenToRecords,
  listenToNewGame,
];

try {
  watchDownloads(showDownload);
  const opened = await open();
  listOpponents(opened.choices);
  begin(opened, [followGame, rememberFocus, ...DRAWING, restoreFocus, fetchValues]);
  update({ notice: noticeOf(opened.game) });
  for (const listen of LISTENING) listen();
  byId("board").setAttribute("aria-busy", "false");
  letComputerMove();
} catch (error) {
  setText("headline", "The game cannot be opened");
  setText("notice", sentence(error instanceof Error ? error.message : String(error)));
}
