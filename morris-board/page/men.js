// The men on the board. Comparing one picture with the next animates moves, undo and steps alike.

import { byId, html } from "./dom.js";
import { placed, spot, spotOnScreen } from "./geometry.js";
import { shownFrame, state } from "./state.js";

const MOVE_MS = 280;

/** @type {Map<string, HTMLElement>} */
const standing = new Map();

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} point */
export const manOn = (point) => standing.get(point);

/**
 * Moves a man to a point from wherever he is now.
 * @param {HTMLElement} man
 * @param {string} point
 */
export function glide(man, point) {
  const from = { left: man.style.left, top: man.style.top, zIndex: 3 };
  placed(man, spot(point));
  const to = { left: man.style.left, top: man.style.top, zIndex: 3 };
  if (!calm.matches) man.animate([from, to], { duration: MOVE_MS, easing: "ease-in-out" });
}

/**
 * @param {HTMLElement} man
 * @param {number} delay
 */
function vanish(man, delay) {
  man.removeAttribute("data-on");
  if (calm.matches) return man.remove();
  const fade = man.animate(
    { opacity: 0, scale: 1.5 },
    { duration: MOVE_MS, delay, fill: "forwards" },
  );
  fade.onfinish = () => man.remove();
}

/**
 * @param {Side} side
 * @param {string} point
 * @param {boolean} fromHand
 */
function newMan(side, point, fromHand) {
  const { left, top, height } = byId(`hand-${side}`).getBoundingClientRect();
  const hand = spotOnScreen(byId("board"), left + height / 2, top + height / 2);
  const man = placed(
    html("div", { class: "man", "data-side": side }),
    fromHand ? hand : spot(point),
  );
  byId("men").append(man);
  if (!fromHand && !calm.matches) man.animate({ opacity: [0, 1] }, MOVE_MS);
  return man;
}

export function drawMen() {
  const { men, move } = shownFrame();
  const gone = [...standing].filter(([point, man]) => men[point] !== man.dataset.side);
  for (const [point] of gone) standing.delete(point);
  const arrived = Object.keys(men).filter((point) => !standing.has(point));
  for (const point of arrived) {
    const side = men[point];
    const same = gone.findIndex(([, man]) => man.dataset.side === side);
    const fromHand = move?.to === point && !move.from;
    const man = same < 0 ? newMan(side, point, fromHand) : gone.splice(same, 1)[0][1];
    man.dataset.on = point;
    standing.set(point, man);
    glide(man, point);
  }
  // A man is taken only once the mill has closed.
  for (const [, man] of gone) vanish(man, arrived.length > 0 ? MOVE_MS : 0);
  for (const [point, man] of standing) {
    man.classList.toggle("lifted", point === state.lifted);
    man.classList.toggle("last", point === move?.to);
  }
}
