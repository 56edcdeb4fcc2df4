// Opens the tab's game and wires the page together.

import { drawActions, listenToActions } from "./actions.js";
import { drawAnalysis, listenToAnalysis } from "./analysis.js";
import { open } from "./api.js";
import { drawBoard } from "./board.js";
import { byId, ignoreDisabledButtons, sentence, setText } from "./dom.js";
import { showDownload } from "./downloads.js";
import { fetchDrillReply, fetchMistakes } from "./exercises.js";
import { drawExplorer, fetchExploration, listenToExplorer } from "./explorer.js";
import { rememberFocus, restoreFocus } from "./focus.js";
import { letComputerMove, noticeOf } from "./game.js";
import { drawGames, fetchGames, listenToGames } from "./games.js";
import { listenToBoard } from "./input.js";
import { drawMarks } from "./marks.js";
import { drawMen } from "./men.js";
import { drawMoves, listenToMoves } from "./moves.js";
import { listenToNewGame } from "./new-game.js";
import { listOpponents } from "./opponents.js";
import { drawPanels, listenToPanels } from "./panels.js";
import { drawPractice, listenToPractice } from "./practice.js";
import { followLink, listenToRecords } from "./records.js";
import { resume } from "./resume.js";
import { followGame } from "./review.js";
import { listenToSetup } from "./setup.js";
import { listenToSharing } from "./sharing.js";
import { begin, update } from "./state.js";
import { drawStatus } from "./status.js";
import { guardTaps } from "./tap-guard.js";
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
  drawPractice,
  drawExplorer,
  drawGames,
  drawValueList,
  drawVariations,
  drawMoves,
];

const FETCHING = [fetchValues, fetchExploration, fetchGames, fetchMistakes, fetchDrillReply];

const LISTENING = [
  guardTaps,
  ignoreDisabledButtons,
  listenToBoard,
  listenToActions,
  listenToMoves,
  listenToPanels,
  listenToAnalysis,
  listenToPractice,
  listenToExplorer,
  listenToGames,
  listenToSharing,
  listenToValues,
  listenToVariations,
  listenToSetup,
  listenToRecords,
  listenToNewGame,
];

/**
 * @param {string} headline
 * @param {unknown} error
 */
function showFailure(headline, error) {
  setText("headline", headline);
  setText("notice", sentence(error instanceof Error ? error.message : String(error)));
}

async function start() {
  watchDownloads(showDownload);
  const opened = await open((error) => showFailure("Trying again…", error));
  listOpponents(opened.choices);
  begin(opened, [followGame, rememberFocus, ...DRAWING, restoreFocus, ...FETCHING]);
  update({ notice: noticeOf(opened.game) });
  resume();
  for (const listen of LISTENING) listen();
  byId("board").setAttribute("aria-busy", "false");
  letComputerMove();
  followLink();
}

// No `await` at the top of a module: Safari supports that only in part.
start().catch((error) => showFailure("The game cannot be opened", error));
