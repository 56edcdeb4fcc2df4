// The row of buttons under the board, which changes with what the board is used for.

import { confirmed } from "./dialogs.js";
import { byId, setEnabled, setText } from "./dom.js";
import { hasOwnMistakes } from "./analysis.js";
import { attempt, hintExercise, practiseMistakes } from "./exercises.js";
import { act, change, hint, inOrder, report, startGame } from "./game.js";
import { openReview } from "./review.js";
import { editSetup, playSetup } from "./setup.js";
import { lastPly, leaveExplorer, mode, showGame, state } from "./state.js";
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
  leaveExplorer();
  if (mode() === "variation") return closeVariation();
  const afterExercise = state.exercise?.kind === "mistake" ? "analysis" : "moves";
  showGame(state.exercise ? afterExercise : state.panel);
}

function undo() {
  if (state.half) return takeBack();
  return state.exercise ? attempt("undo") : change("undo");
}

async function showSolution() {
  // It is played out from the puzzle's position, and not from the answer to a wrong try.
  if (state.exercise?.stage === "failed") await attempt("look");
  await attempt("solution");
}

/** @param {string | null} level */
function playAgainst(level) {
  const { game } = state;
  startGame({ ...game.choices, level }, () => state.game === game).catch(report);
}

/** @type {Record<string, () => unknown>} */
const HANDLERS = {
  undo: () => inOrder(undo),
  redo: () => act("redo"),
  hint: () => (state.exercise ? hintExercise() : hint()),
  solution: () => inOrder(showSolution),
  draw: agreeDraw,
  resign,
  review: openReview,
  "practise-now": practiseMistakes,
  again: () => playAgainst(state.game.choices.level),
  "next-step": () => playAgainst(state.game.nextStep),
  "first-game": () => playAgainst(state.choices.levels[0]),
  retry: () => inOrder(() => attempt("look")),
  "next-puzzle": () => inOrder(() => attempt("next")),
  "clear-setup": () => inOrder(() => editSetup("clear")),
  "play-setup": playSetup,
  back,
};

/** @typedef {[shown: (string | false)[], primary?: string | false]} Row */

/**
 * @param {ExerciseView} exercise
 * @returns {Row}
 */
function exerciseRow({ kind, stage, isLast }) {
  const next = !isLast && "next-puzzle";
  const isDone = stage === "done";
  if (kind === "lesson") {
    const play = isDone && isLast && state.game.isBlank && "first-game";
    return [[play, next, "back"], isDone && (play || next || "back")];
  }
  if (isDone) return [[next, "back"], next || "back"];
  if (kind === "drill") return [["undo", "hint", next, "back"], stage === "failed" && "undo"];
  return [[stage === "failed" ? "retry" : "hint", "solution", next, "back"], "retry"];
}

/** @returns {Row} */
function row() {
  const { game, exercise } = state;
  if (state.setup) return [["clear-setup", "play-setup", "back"], "play-setup"];
  if (exercise) return exerciseRow(exercise);
  if (mode() === "variation") return [["undo", "redo", "hint", "back"], "back"];
  if (!game.end) return [["undo", "redo", "hint", !game.opponent && "draw", "resign"]];
  const climb = game.nextStep !== null && "next-step";
  return [["undo", hasOwnMistakes() ? "practise-now" : "review", "again", climb], climb || "again"];
}

export function drawActions() {
  const { game, exercise, half, knowsLesson } = state;
  const [shown, primary] = row();
  for (const id of Object.keys(HANDLERS)) {
    byId(id).hidden = !shown.includes(id);
    byId(id).classList.toggle("primary", id === primary);
  }
  const canMove = exercise ? exercise.stage === "open" : !game.end && !game.computerToMove;
  setEnabled("undo", half !== null || (exercise ? lastPly() > 0 : game.canUndo));
  setEnabled("redo", game.canRedo);
  setEnabled("hint", canMove && state.hint !== "pending");
  setText("next-step", `Play ${game.nextStep}`);
  const isTeaching = exercise?.kind === "lesson" && !exercise.isLast;
  setText("back", isTeaching ? "Skip the lesson" : "Back to game");
  // The row of arrows has no use before the first move, nor in a set-up.
  const offersLesson = mode() === "game" && game.isNewcomer && !knowsLesson && lastPly() === 0;
  byId("offer-lesson").hidden = !offersLesson;
  byId("setup-form").hidden = mode() !== "setup";
  byId("steps").hidden = offersLesson || mode() === "setup";
  byId("replies-label").hidden = mode() !== "variation";
}

export function listenToActions() {
  for (const [id, handler] of Object.entries(HANDLERS)) byId(id).addEventListener("click", handler);
}
