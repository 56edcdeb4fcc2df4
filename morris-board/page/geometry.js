// Where things lie on the board, in hundredths of its width.

import { line } from "./state.js";

const MARGIN = 11.5;

/** @typedef {{ x: number, y: number }} Spot */

/** @param {number} index A file, or a rank counted from the top. */
export const offset = (index) => MARGIN + (index * (100 - 2 * MARGIN)) / (line().board.size - 1);

/**
 * @param {string} point
 * @returns {Spot}
 */
export function spot(point) {
  const { points, size } = line().board;
  const [file, rank] = points[point];
  return { x: offset(file), y: offset(size - 1 - rank) };
}

/** @type {(a: Spot, b: Spot) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Spot, to: Spot, length: number) => Spot} */
export function towards(from, to, length) {
  const share = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** @type {(from: Spot, to: Spot) => Record<string, number>} */
export const segment = (from, to) => ({ x1: from.x, y1: from.y, x2: to.x, y2: to.y });

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Spot} at
 */
export function placed(element, { x, y }) {
  element.style.left = `${x}%`;
  element.style.top = `${y}%`;
  return element;
}

/**
 * @param {HTMLElement} board
 * @param {number} clientX
 * @param {number} clientY
 * @returns {Spot}
 */
export function spotOnScreen(board, clientX, clientY) {
  const { left, top, width } = board.getBoundingClientRect();
  return { x: ((clientX - left) * 100) / width, y: ((clientY - top) * 100) / width };
}
