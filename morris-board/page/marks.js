// What is drawn under and over the men: mills, the last move, a suggested move and move values.

import { byId, refill, svg } from "./dom.js";
import { segment, spot, towards } from "./geometry.js";
import { line, shownFrame, shownPly, shownReview, state } from "./state.js";
import { valueBadges } from "./values.js";

/** @type {(point: string, kind: string, r: number) => SVGElement} */
const ring = (point, kind, r) =>
  svg("circle", { class: kind, cx: spot(point).x, cy: spot(point).y, r });

/** @type {(point: string, kind: string) => SVGElement} */
function cross(point, kind) {
  const { x, y } = spot(point);
  return svg("path", { class: kind, d: `M${x - 2.4} ${y - 2.4}l4.8 4.8m0 -4.8l-4.8 4.8` });
}

/**
 * Only a mill that has just closed is drawn anew, and so fades in.
 * @param {string[][]} mills
 */
function drawMills(mills) {
  const corners = (/** @type {string[]} */ mill) => mill.map(spot).map(({ x, y }) => `${x},${y}`);
  const missing = new Set(mills.map((mill) => corners(mill).join(" ")));
  for (const band of [...byId("mills").children]) {
    if (!missing.delete(band.getAttribute("points") ?? "")) band.remove();
  }
  byId("mills").append(...[...missing].map((points) => svg("polyline", { class: "mill", points })));
}

/** @param {Move} move */
function traces({ from, to, takes }) {
  const taken = takes.flatMap((point) => [ring(point, "left", 4), cross(point, "taken")]);
  if (!from) return taken;
  const trail = segment(towards(spot(from), spot(to), 4), spot(to));
  return [svg("line", { class: "trail", ...trail }), ring(from, "left", 4), ...taken];
}

/** @param {import("./geometry.js").Spot} spot */
const above = ({ x, y }) => ({ x: x + 5, y: y - 5 });

/**
 * @param {Move | null} move
 * @param {string} kind
 */
function pointer(move, kind) {
  if (!move) return [];
  const { from, to, takes } = move;
  const marks = [ring(to, kind, 4.4), ...takes.map((point) => cross(point, kind))];
  // The two kinds differ in more than colour.
  if (kind === "mistaken") marks.push(svg("text", { class: "doubt", ...above(spot(to)) }, "?"));
  if (!from) return marks;
  const shaft = segment(towards(spot(from), spot(to), 2), towards(spot(to), spot(from), 3));
  return [...marks, svg("line", { class: `${kind} arrow`, ...shaft })];
}

/** @returns {[suggested: Move | null, mistaken: Move | null]} */
function movesToPointAt() {
  const { hint, ply, half, showValues } = state;
  if (hint && hint !== "pending" && ply === null) return [hint.move, null];
  if (state.exercise) return [half ? null : state.exercise.pointer, null];
  const review = shownReview();
  const mistake = review?.moves[shownPly()]?.mistake;
  if (mistake) return [mistake.better.first, half ? null : line().frames[shownPly() + 1].move];
  const best = review?.positions[shownPly()]?.lines[0]?.first;
  return [best && !half && !showValues ? best : null, null];
}

export function drawMarks() {
  const { mills, move } = shownFrame();
  drawMills(mills);
  refill("traces", move, () => (move ? traces(move) : []));
  const [suggested, mistaken] = movesToPointAt();
  refill("suggestion", [suggested, mistaken], () => [
    ...pointer(mistaken, "mistaken"),
    ...pointer(suggested, "suggested"),
  ]);
  const badges = valueBadges();
  refill(
    "badges",
    badges.map((badge) => badge.outerHTML),
    () => badges,
  );
}
