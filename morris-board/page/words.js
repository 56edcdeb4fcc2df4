// Names for sides, moves, rules and values.

import { line, state } from "./state.js";

export const SIDE_NAMES = { white: "Light", black: "Dark" };

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "white" ? "black" : "white");

/** The side that the computer plays on the board, if any. */
export function computerSide() {
  const { game, exercise, setup } = state;
  return setup ? null : exercise ? other(exercise.side) : game.computer;
}

/** @param {Side} side */
export function playerName(side) {
  if (computerSide() === null) return SIDE_NAMES[side];
  return side === computerSide() ? "Computer" : "You";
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

/** @param {Rules} rules */
export const describeRules = ({ name, houseRules }) =>
  houseRules.length > 0 ? `${name}: ${houseRules.join(", ")}` : name;

/**
 * The move that led to a position, as a record writes it.
 * @param {number} ply
 */
export function numberedMove(ply) {
  const { frames } = line();
  const { number, mover } = frames[ply - 1];
  return `${number}${mover === "white" ? "." : "…"} ${frames[ply].move?.text}`;
}

/** A letter for each value, so that none rests on its colour. */
export const VALUE_LETTERS = {
  win: "W",
  "cursed-win": "D+",
  draw: "D",
  "blessed-loss": "D−",
  loss: "L",
  unproven: "?",
};
