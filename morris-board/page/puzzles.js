// Puzzles, shipped or made of the player's own mistakes. The game waits meanwhile.

import { ask, pause } from "./api.js";
import { byId, html, onClickOf, refill, revealBoard, setText } from "./dom.js";
import { inOrder, noticeOf } from "./game.js";
import { AT_REST, lastPly, line, showPly, state, update } from "./state.js";

const MOVE_PAUSE_MS = 700;

/** @type {GradeProgress[]} */
let progress = [];
/** @type {number | null} The grade that the player chose to stay in. */
let chosenGrade = null;
/** How many of the player's mistakes have made no puzzle so far. */
let leftOut = 0;

function leftOutNote() {
  if (leftOut === 0) return "";
  const subject = leftOut === 1 ? "1 mistake is" : `${leftOut} mistakes are`;
  return `${subject} left out, because the computer is not sure of every answer.`;
}

/**
 * @param {PuzzleView} puzzle
 * @param {number[] | null} mistakes
 */
function pose(puzzle, mistakes) {
  progress = puzzle.progress ?? progress;
  update({ ...AT_REST, puzzle, mistakes, setup: null, panel: "puzzles" });
  revealBoard();
}

async function poseShipped() {
  const after = state.mistakes ? null : state.puzzle?.puzzle;
  pose(await ask("next-puzzle", { after, grade: chosenGrade }), null);
}

/**
 * Poses the first of these moves that makes a puzzle.
 * @param {number[]} plies
 */
export async function poseMistakes(plies) {
  if (!state.mistakes) leftOut = 0;
  for (const [index, ply] of plies.entries()) {
    const puzzle = await ask("mistake", { ply });
    if (puzzle) return pose(puzzle, plies.slice(index + 1));
    leftOut++;
  }
  update({ ...AT_REST, puzzle: null, mistakes: null, panel: "analysis", notice: leftOutNote() });
}

export const nextPuzzle = () => (state.mistakes ? poseMistakes(state.mistakes) : poseShipped());

/**
 * Shows the moves after `ply` one by one, unless the player steps in.
 * @param {number} ply
 */
async function playThrough(ply) {
  const shown = line();
  for (let next = ply; next < lastPly(); next++) {
    await pause(MOVE_PAUSE_MS);
    if (line() !== shown || state.ply !== next) return;
    showPly(next + 1);
  }
}

/** @param {string} move */
export async function tryMove(move) {
  if (!state.puzzle) return;
  const { puzzle, found } = state.puzzle;
  const ply = lastPly() + 1;
  /** @type {PuzzleView | { half: HalfMove }} */
  const answer = await ask("try-move", { puzzle, found, move });
  if ("half" in answer) return update({ half: answer.half, lifted: null, notice: "" });
  progress = answer.progress ?? progress;
  const hasMore = (answer.refutation ?? answer).line.frames.length > ply + 1;
  update({ ...AT_REST, puzzle: answer, ply: hasMore ? ply : null, notice: noticeOf(answer) });
  playThrough(ply);
}

export function retry() {
  if (state.puzzle) update({ ...AT_REST, puzzle: { ...state.puzzle, refutation: null } });
}

export function hintPuzzle() {
  retry();
  const { next: move, answer: words, isEstimate = false } = state.puzzle ?? {};
  if (move && words) update({ hint: { move, words, basis: "", isEstimate } });
}

/** @param {number | null} grade */
const gradeName = (grade) => state.choices.steps[(grade ?? 0) - 1] ?? "Hardest";

/** @param {PuzzleView} puzzle */
function description({ grade, themes, solved, basis }) {
  if (state.mistakes) {
    return `There was a better move in this position of your game. ${basis} ${leftOutNote()}`;
  }
  // The idea would give the answer away.
  const ideas = solved && themes.length > 0 ? ` The idea: ${themes.join(", ")}.` : "";
  const solver = grade === null ? "No step" : gradeName(grade);
  return `${solver} of the ladder solves this puzzle.${ideas}`;
}

export function drawPuzzles() {
  setText("puzzle-about", state.puzzle ? description(state.puzzle) : "");
  byId("puzzle-list").hidden = state.mistakes !== null;
  const sum = (/** @type {"solved" | "total"} */ key) => progress.reduce((n, r) => n + r[key], 0);
  setText("puzzle-count", progress.length > 0 ? `${sum("solved")} of ${sum("total")} solved` : "");
  refill("grades", [progress, chosenGrade], () =>
    progress.map(({ grade, solved, total }) => {
      const attributes = { "data-grade": grade, "aria-pressed": String(grade === chosenGrade) };
      const count = html("small", {}, `${solved} of ${total}`);
      return html("button", { type: "button", ...attributes }, gradeName(grade), count);
    }),
  );
}

export function listenToPuzzles() {
  onClickOf("grade", (grade) => {
    chosenGrade = grade === chosenGrade ? null : grade;
    inOrder(poseShipped);
  });
}
