// All that the page knows. Every change goes through `update`, which redraws.

/**
 * @typedef {object} Place Where the player stands in a game or an exercise.
 * @property {number | null} ply The earlier position on show, or null for the latest.
 * @property {HalfMove | null} half A mill in that position, which waits for its capture.
 * @property {{ ply: number, half: HalfMove } | null} heldHalf One that waits in another position.
 */

/**
 * @typedef {object} Knowledge
 * @property {GameView} game
 * @property {Choices} choices
 * @property {ExerciseView | null} exercise It takes the game's place on the board.
 * @property {DraftView | null} setup A position being set up, which takes the game's place too.
 * @property {Place | null} gameAside Where the game was left meanwhile.
 * @property {{ exercise: ExerciseView, place: Place }[]} exercisesAside The last of each kind.
 * @property {string | null} lifted
 * @property {Hint | "pending" | null} hint
 * @property {string} notice
 * @property {boolean} stalled The computer's move could not be had.
 * @property {string} panel
 * @property {Review | null} review
 * @property {boolean} seekDeciding The finished review is to open before the deciding move.
 * @property {boolean} seekMistakes The player's mistakes are being made into puzzles.
 * @property {boolean} knowsLesson
 * @property {boolean} showValues
 * @property {{ frame: Frame, moves: MoveValue[] | null } | null} values
 * @property {(Exploration & { frame: Frame }) | null} exploration
 * @property {ListedGame[]} games
 */

/** @typedef {Place & Knowledge} State */

/** @type {State} */
export let state;

/** @type {(() => void)[]} */
let watchers = [];

/** The latest position, with no move begun. */
export const AT_REST = {
  ply: null,
  lifted: null,
  half: null,
  heldHalf: null,
  hint: null,
  notice: "",
};

/**
 * @param {Opened} opened
 * @param {(() => void)[]} onChange
 */
export function begin({ game, choices }, onChange) {
  const onlyTheGame = { exercise: null, setup: null, gameAside: null, exercisesAside: [] };
  const unasked = { review: null, values: null, exploration: null, games: [] };
  const off = { stalled: false, seekDeciding: false, seekMistakes: false, showValues: false };
  const opening = { game, choices, panel: "moves", knowsLesson: false };
  state = { ...opening, ...AT_REST, ...onlyTheGame, ...unasked, ...off };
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
  if (state.exercise) return "exercise";
  return state.game.variationStart === null ? "game" : "variation";
}

export const showsGame = () => !state.setup && !state.exercise;

export const isExploring = () => state.panel === "explore" && showsGame();

/** In the explorer no move goes into the game, and on a phone its tab may be out of sight. */
export function leaveExplorer() {
  if (state.panel === "explore") update({ panel: "moves" });
}

/**
 * The change that keeps the place in whatever is on the board, before something else takes over.
 * @returns {Partial<State>}
 */
export function setAside() {
  const { ply, half, heldHalf, exercise, exercisesAside } = state;
  const place = { ply, half, heldHalf };
  if (!exercise) return showsGame() ? { gameAside: place } : {};
  const others = exercisesAside.filter((left) => left.exercise.kind !== exercise.kind);
  return { exercisesAside: [...others, { exercise, place }] };
}

/**
 * Puts the game on the board, as it was left.
 * @param {string} panel
 */
export function showGame(panel) {
  if (showsGame()) return update({ panel });
  update({ ...setAside(), ...AT_REST, ...state.gameAside, exercise: null, setup: null, panel });
}

/** @returns {LineView} */
export function line() {
  const { game, exercise, setup } = state;
  return setup ? { ...game.line, frames: [setup.frame] } : (exercise ?? game).line;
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
  const target = Math.min(Math.max(ply, 0), lastPly());
  const held = state.half ? { ply: shownPly(), half: state.half } : state.heldHalf;
  const mill =
    held?.ply === target ? { half: held.half, heldHalf: null } : { half: null, heldHalf: held };
  const earlier = target < lastPly() ? target : null;
  update({ ply: earlier, ...mill, lifted: null, notice: "", seekDeciding: false });
}
