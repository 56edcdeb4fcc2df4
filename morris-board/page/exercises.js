// The lesson, puzzles and drills. Each takes the game's place on the board, and the game waits.

import { ask, pause } from "./api.js";
import { revealBoard } from "./dom.js";
import { askPatiently, inOrder, noticeOf, report, whileWanted } from "./game.js";
import { AT_REST, lastPly, line, setAside, showPly, state, update } from "./state.js";

const MOVE_PAUSE_MS = 700;

/**
 * @param {ExerciseView} exercise
 * @param {Partial<import("./state.js").Place>} place
 */
function pose(exercise, place = {}) {
  const onlyThis = { setup: null, seekMistakes: false, panel: "puzzles" };
  update({ ...setAside(), ...AT_REST, ...place, ...onlyThis, exercise });
  revealBoard();
}

/** @param {unknown} topic */
export const beginExercise = (topic) =>
  inOrder(async () => pose(await ask("begin-exercise", { topic })));

export function beginLesson() {
  update({ knowsLesson: true });
  return beginExercise("lesson");
}

/**
 * Comes back to the latest unfinished exercise of these kinds, or else poses a puzzle.
 * @param {ExerciseView["kind"][]} kinds
 */
export function resumeOrPose(kinds) {
  const left = [...state.exercisesAside, ...(setAside().exercisesAside ?? [])].findLast(
    ({ exercise }) => kinds.includes(exercise.kind),
  );
  const { kind, stage, isLast } = left?.exercise ?? {};
  const isFinished = stage === "done" && (isLast || kind === "puzzle");
  if (left && !isFinished) pose(left.exercise, left.place);
  else beginExercise({ puzzles: null });
}

export function practiseMistakes() {
  update({ seekMistakes: true, notice: "" });
  revealBoard();
}

export const fetchMistakes = whileWanted(
  () => state.seekMistakes,
  async (_, signal) => {
    try {
      pose(await askPatiently("mistakes", {}, signal));
    } finally {
      if (!signal.aborted) update({ seekMistakes: false });
    }
  },
);

export const fetchDrillReply = whileWanted(
  () => state.exercise?.stage === "waiting" && state.exercise,
  async ({ exercise }, signal) => {
    update({ exercise: await askPatiently("exercise", { exercise, deed: "reply" }, signal) });
  },
);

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

/**
 * Does something in the exercise on show. Moves beyond the first that it adds are played out.
 * @param {string | { try: string }} deed
 */
export async function attempt(deed) {
  const before = state.exercise;
  if (!before) return;
  const ply = lastPly() + 1;
  /** @type {ExerciseView | { half: HalfMove }} */
  const answer = await ask("exercise", { exercise: before.exercise, deed });
  if (state.exercise !== before) return;
  if ("half" in answer) return update({ half: answer.half, lifted: null, notice: "" });
  const hasMore = deed !== "next" && answer.line.frames.length > ply + 1;
  update({ ...AT_REST, exercise: answer, ply: hasMore ? ply : null, notice: noticeOf(answer) });
  if (hasMore) playThrough(ply);
}

/** A puzzle's hint is a clue, and a drill's is a move. Neither takes back a mill. */
export async function hintExercise() {
  const before = state.exercise;
  if (!before) return;
  showPly(Infinity);
  update({ hint: "pending" });
  try {
    /** @type {ExerciseView | Hint} */
    const answer = await ask("exercise", { exercise: before.exercise, deed: "hint" });
    if (state.exercise !== before || state.hint !== "pending") return;
    if ("move" in answer) return update({ hint: answer });
    const hint = { move: null, words: answer.detail, basis: "", isEstimate: false };
    update({ hint, exercise: { ...before, exercise: answer.exercise } });
  } catch (error) {
    update({ hint: null });
    report(error);
  }
}
