// Names for sides, moves and values.

import { state } from "./state.js";

export const SIDE_NAMES = { white: "Light", black: "Dark" };

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "white" ? "black" : "white");

/** @param {Side} side */
export function playerName(side) {
  const { level, side: own } = state.table.settings;
  if (level === null) return SIDE_NAMES[side];
  return side === own ? "You" : "Computer";
}

/**
 * @param {Move} move
 * @param {Side} side
 */
export function describeMove({ from, to, takes }, side) {
  const path = from ? `moved from ${from} to ${to}` : `placed on ${to}`;
  const capture = takes.length > 0 ? ` and took ${takes.join(" and ")}` : "";
  return `${playerName(side)} ${path}${capture}.`;
}

/**
 * The move that led to a position, as a record writes it.
 * @param {number} ply
 */
export function numberedMove(ply) {
  const { number, mover } = state.table.frames[ply - 1];
  return `${number}${mover === "white" ? "." : "…"} ${state.table.frames[ply].move?.text}`;
}

/** A letter for each value, so that none rests on its colour. */
export const VALUE_LETTERS = {
  win: "W",
  "cursed-win": "D+",
  draw: "D",
  "blessed-loss": "D−",
  loss: "L",
};

/** @param {Verdict} verdict */
export function describeVerdict({ value, plies }) {
  return value.replace("-", " ") + (plies === null ? "" : ` (${plies})`);
}
