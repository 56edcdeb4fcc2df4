// Taps, drags and keys on the board.

import { byId } from "./dom.js";
import { inOrder } from "./game.js";
import { distance, placed, spot, spotOnScreen } from "./geometry.js";
import { glide, manOn } from "./men.js";
import { line, openTurn, state, update } from "./state.js";
import { takeBack, tap } from "./taps.js";

/** In hundredths of the board: how far a press must travel to be a drag, and how near to drop. */
const DRAG_START = 2.5;
const DROP_RANGE = 7;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {{ from: string, start: import("./geometry.js").Spot, moved: boolean } | null} */
let drag = null;
/** The click that ends a drag is no tap. */
let dragged = false;

/** @param {Event} event */
const pointOf = ({ target }) => (target instanceof HTMLElement ? target.dataset.point : undefined);

/** @param {PointerEvent} event */
const pointerSpot = (event) => spotOnScreen(byId("board"), event.clientX, event.clientY);

const allPoints = () => Object.keys(line().board.points);

/** @param {PointerEvent} event */
function press(event) {
  const from = pointOf(event);
  dragged = false;
  if (!from || event.button !== 0 || drag || state.half || !openTurn()?.reach[from]) return;
  drag = { from, start: pointerSpot(event), moved: false };
  if (event.target instanceof Element) event.target.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function carry(event) {
  if (!drag || (!drag.moved && distance(drag.start, pointerSpot(event)) < DRAG_START)) return;
  if (!drag.moved) update({ lifted: drag.from, notice: "" });
  drag.moved = true;
  const man = manOn(drag.from);
  if (man) placed(man, pointerSpot(event));
}

/** @param {PointerEvent} event */
function release(event) {
  const ended = drag;
  drag = null;
  if (!ended?.moved) return;
  dragged = true;
  const { from } = ended;
  const near = (/** @type {string} */ point) =>
    distance(spot(point), pointerSpot(event)) < DROP_RANGE;
  const to = event.type === "pointerup" ? openTurn()?.reach[from]?.find(near) : undefined;
  inOrder(() => to && tap(to)).then(() => {
    const man = manOn(from);
    if (man) glide(man, from);
  });
}

/**
 * The next point in the same row or column.
 * @param {string} from
 * @param {[number, number]} direction
 */
function nextPoint(from, [dx, dy]) {
  const here = spot(from);
  const ahead = allPoints().filter((point) => {
    const { x, y } = spot(point);
    return Math.sign(x - here.x) === dx && Math.sign(y - here.y) === dy;
  });
  return ahead.sort((a, b) => distance(here, spot(a)) - distance(here, spot(b)))[0];
}

/** @param {KeyboardEvent} event */
function key(event) {
  const from = pointOf(event);
  if (event.key === "Escape") takeBack();
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (!from || !(event.key in ARROWS) || event.altKey) return;
  event.preventDefault();
  const next = byId("points").querySelector(`[data-point="${nextPoint(from, ARROWS[event.key])}"]`);
  if (next instanceof HTMLElement) next.focus();
}

/** @param {MouseEvent} event */
function click(event) {
  const point = pointOf(event);
  const byKeyboard = event.detail === 0;
  if (point && (!dragged || byKeyboard)) inOrder(() => tap(point));
}

export function listenToBoard() {
  const points = byId("points");
  points.addEventListener("pointerdown", press);
  points.addEventListener("pointermove", carry);
  points.addEventListener("pointerup", release);
  points.addEventListener("pointercancel", release);
  points.addEventListener("keydown", key);
  points.addEventListener("click", click);
  // The board is one stop for the Tab key, at the point last visited.
  points.addEventListener("focusin", ({ target }) => {
    for (const point of points.querySelectorAll("button"))
      point.tabIndex = point === target ? 0 : -1;
  });
}
