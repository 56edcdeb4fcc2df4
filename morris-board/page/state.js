// All that the page knows. Every change goes through `update`, which redraws.

/**
 * @typedef {object} State
 * @property {Table} table
 * @property {number | null} ply The earlier position on show, or null for the present one.
 * @property {string | null} lifted
 * @property {HalfMove | null} half
 * @property {Move | "pending" | null} hint
 * @property {string} notice
 * @property {string} panel
 * @property {Review | null} review
 * @property {boolean} showValues
 * @property {{ position: string, moves: RankedMove[] | null } | null} values
 */

/** @type {State} */
export let state;

/** @type {(() => void)[]} */
let watchers = [];

/**
 * @param {Table} table
 * @param {(() => void)[]} onChange
 */
export function begin(table, onChange) {
  const nothing = { ply: null, lifted: null, half: null, hint: null, review: null, values: null };
  state = { table, ...nothing, notice: "", panel: "moves", showValues: false };
  watchers = onChange;
  update({});
}

/** @param {Partial<State>} change */
export function update(change) {
  state = { ...state, ...change };
  for (const watcher of watchers) watcher();
}

export const lastPly = () => state.table.frames.length - 1;

export const shownPly = () => state.ply ?? lastPly();

export const shownFrame = () => state.half?.frame ?? state.table.frames[shownPly()];

/** What can be done on the board, which is nothing while an earlier position is on show. */
export const openTurn = () => (state.ply === null ? state.table.turn : null);

/** The exact values of the moves on show, where they are wanted and known. */
export function shownValues() {
  const { values, showValues, table } = state;
  const current = values?.position === table.frames[shownPly()].position;
  const over = table.end !== null && state.ply === null;
  return showValues && current && !over ? values.moves : null;
}

/** @param {number} ply */
export function showPly(ply) {
  const earlier = ply < lastPly() ? Math.max(ply, 0) : null;
  update({ ply: earlier, lifted: null, half: null, notice: "" });
}
