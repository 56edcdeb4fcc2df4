// The row of buttons under the board, which changes with what the board is used for.

import { confirmed } from "./dialogs.js";
import { byId, setEnabled } from "./dom.js";
import { act, change, hint, inOrder } from "./game.js";
import { hintPuzzle, nextPuzzle, retry } from "./puzzles.js";
import { openReview } from "./review.js";
import { clearSetup, playSetup } from "./setup.js";
import { AT_REST, mode, state, update } from "./state.js";
import { takeBack } from "./taps.js";
import { closeVariation } from "./variations.js";
import { SIDE_NAMES } from "./words.js";

async function resign() {
  const { opponent, line } = state.game;
  const { mover } = line.frames[line.frames.length - 1];
  const loser = opponent ? "You lose" : `${SIDE_NAMES[mover]} loses`;
  if (await confirmed("Resign?", `${loser} this game.`, "Resign")) act("resign");
}

async function agreeDraw() {
  if (await confirmed("Agree a draw?", "Neither side wins this game.", "Agree")) act("agree-draw");
}

function back() {
  if (mode() === "variation") return closeVariation();
  const panel = state.mistakes ? "analysis" : state.puzzle ? "moves" : state.panel;
  update({ ...AT_REST, puzzle: null, mistakes: null, setup: null, panel });
}

/** @type {Record<string, () => unknown>} */
const HANDLERS = {
  undo: () => inOrder(() => (state.half ? takeBack() : change("undo"))),
  redo: () => act("redo"),
  hint: () => (state.puzzle ? hintPuzzle() : hint()),
  draw: agreeDraw,
  resign,
  review: openReview,
  again: () => act("new", { settings: state.game.settings }),
  retry,
  "next-puzzle": () => inOrder(nextPuzzle),
  "clear-setup": clearSetup,
  "play-setup": playSetup,
  back,
};

function shownButtons() {
  const { game, puzzle, mistakes } = state;
  if (state.setup) return ["clear-setup", "play-setup", "back"];
  if (puzzle) {
    const next = mistakes?.length === 0 ? [] : ["next-puzzle"];
    return [puzzle.refutation ? "retry" : "hint", ...next, "back"];
  }
  if (mode() === "variation") return ["undo", "redo", "hint", "back"];
  if (game.end) return ["undo", "review", "again"];
  return ["undo", "redo", "hint", ...(game.opponent ? [] : ["draw"]), "resign"];
}

export function drawActions() {
  const { game, puzzle, half } = state;
  const shown = shownButtons();
  for (const id of Object.keys(HANDLERS)) byId(id).hidden = !shown.includes(id);
  const canMove = game.end === null && !game.computerToMove;
  setEnabled("undo", game.canUndo || half !== null);
  setEnabled("redo", game.canRedo);
  setEnabled("hint", puzzle ? !puzzle.solved : canMove && state.hint !== "pending");
  byId("next-puzzle").classList.toggle("primary", puzzle?.solved ?? false);
  byId("back").classList.toggle("primary", mode() === "variation");
  byId("replies-label").hidden = mode() !== "variation";
}

export function listenToActions() {
  for (const [id, handler] of Object.entries(HANDLERS)) byId(id).addEventListener("click", handler);
}
