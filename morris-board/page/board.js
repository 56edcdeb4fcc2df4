// The lines and coordinates, and a button on each point that says what can be done there.

import { byId, html, refill, svg } from "./dom.js";
import { offset, placed, segment, spot } from "./geometry.js";
import { line, openTurn, shownFrame, state } from "./state.js";
import { valueOnPoint } from "./values.js";
import { SIDE_NAMES } from "./words.js";

/** @param {Board} board */
function engraving({ lines, points, size }) {
  const coordinates = Array.from({ length: size }, (_, index) => [
    svg("text", { x: offset(index), y: 96.4 }, String.fromCharCode("a".charCodeAt(0) + index)),
    svg("text", { x: 3.7, y: offset(index) }, String(size - index)),
  ]);
  return [
    ...lines.map(([from, to]) => svg("line", segment(spot(from), spot(to)))),
    ...Object.keys(points)
      .map(spot)
      .map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 1.5 })),
    ...coordinates.flat(),
  ];
}

/** @param {Board} board */
function pointButtons({ points }) {
  const readingOrder = Object.keys(points).sort(
    (a, b) => spot(a).y - spot(b).y || spot(a).x - spot(b).x,
  );
  return readingOrder.map((point, index) => {
    const attributes = {
      type: "button",
      class: "point",
      "data-point": point,
      tabindex: index ? -1 : 0,
    };
    return placed(html("button", attributes), spot(point));
  });
}

const OFFERS = {
  take: "can be taken",
  back: "your moved man, select to take the move back",
  lifted: "picked up",
  target: "can move here",
  lift: "can be moved",
  place: "can place here",
  change: "select to change",
  none: "",
};

/**
 * @param {string} point
 * @returns {keyof OFFERS}
 */
function offerOn(point) {
  const { half, lifted } = state;
  const turn = openTurn();
  if (!turn) return state.setup ? "change" : "none";
  if (half?.takeable.includes(point)) return "take";
  if (half) return half.frame.move.to === point ? "back" : "none";
  if (point === lifted) return "lifted";
  if (point in turn.reach) return "lift";
  if (lifted) return turn.reach[lifted].includes(point) ? "target" : "none";
  return turn.places.includes(point) ? "place" : "none";
}

/** @param {string} point */
function label(point) {
  const { men, mills, move } = shownFrame();
  const verdict = valueOnPoint(point);
  const parts = [
    point,
    point in men ? `${SIDE_NAMES[men[point]].toLowerCase()} man` : "empty",
    mills.some((mill) => mill.includes(point)) && "in a mill",
    move?.to === point && "last move",
    OFFERS[offerOn(point)],
    verdict && verdict.words,
  ];
  return parts.filter(Boolean).join(", ");
}

export function drawBoard() {
  const { board } = line();
  const { settings } = state.game;
  refill("engraving", board, () => engraving(board));
  refill("points", board.points, () => pointButtons(board));
  document.body.dataset.tint = `${settings.tint}-${settings.side}`;
  byId("board").dataset.mover = shownFrame().mover;
  for (const element of byId("points").querySelectorAll("button")) {
    const point = element.dataset.point ?? "";
    element.dataset.offer = offerOn(point);
    element.setAttribute("aria-label", label(point));
  }
}
