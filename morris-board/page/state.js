// All that the page knows. Every change goes through `update`, which redraws.

/**
 * @typedef {object} State
 * @property {GameView} game
 * @property {Choices} choices
 * @property {PuzzleView | null} puzzle It takes the game's place on the board.
 * @property {number[] | null} mistakes Those yet to be posed, while the puzzle is the player's own.
 * @property {Frame | null} setup A position being set up, which takes the game's place too.
 * @property {number | null} ply The earlier position on show, or null for the latest.
 * @property {string | null} lifted
 * @property {HalfMove | null} half
 * @property {Hint | "pending" | null} hint
 * @property {string} notice
 * @property {boolean} stalled The computer's move could not be had.
 * @property {string} panel
 * @property {Review | null} review
 * @property {boolean} seekDeciding The finished review is to open before the deciding move.
 * @property {boolean} showValues
 * @property {{ frame: Frame, moves: MoveValue[] | null } | null} values
 */

/** @type {State} */
export let state;

/** @type {(() => void)[]} */
let watchers = [];

/** The latest position, with no move begun. */
export const AT_REST = { ply: null, lifted: null, half: null, hint: null, notice: "" };

/**
 * @param {Opened} opened
 * @param {(() => void)[]} onChange
 */
export function begin({ game, choices }, onChange) {
  const nothing = { puzzle: null, mistakes: null, setup: null, review: null, values: null };
  const off = { stalled: false, seekDeciding: false, showValues: false };
  state = { game, choices, panel: "moves", ...AT_REST, ...nothing, ...off };
  watchers = onChange;
  update({});
}

/** @param {Partial<State>} change */
export function update(change) {
  state = { ...state, ...change };
  for (const watcher of watchers) watcher();
}

/** What the board is used for. */
export function mode() {
  if (state.setup) return "setup";
  if (state.puzzle) return "puzzle";
  return state.game.variationStart === null ? "game" : "variation";
}

export const showsGame = () => !state.setup && !state.puzzle;

/** @returns {LineView} */
export function line() {
  const { game, puzzle, setup } = state;
  if (setup) return { ...game.line, frames: [setup] };
  return puzzle?.refutation?.line ?? puzzle?.line ?? game.line;
}

export const lastPly = () => line().frames.length - 1;

export const shownPly = () => state.ply ?? lastPly();

export const shownFrame = () => state.half?.frame ?? line().frames[shownPly()];

/** What can be done on the board. */
export const openTurn = () => line().frames[shownPly()].turn;

/** Marks are for the analysis, and would spoil a game in progress. */
export const shownReview = () => (state.panel === "analysis" && showsGame() ? state.review : null);

/** The exact values of the moves on show, where they are wanted and known. */
export function shownValues() {
  const { values, showValues, game } = state;
  const current = values?.frame === line().frames[shownPly()];
  const over = game.end !== null && state.ply === null;
  return showValues && current && !over ? values.moves : null;
}

/** @param {number} ply */
export function showPly(ply) {
  const earlier = Math.max(ply, 0) < lastPly() ? Math.max(ply, 0) : null;
  update({ ply: earlier, lifted: null, half: null, notice: "", seekDeciding: false });
}
