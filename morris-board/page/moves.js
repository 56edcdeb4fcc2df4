// The move list, and stepping through it.

import { byId, html, onClickOf, refill, setEnabled } from "./dom.js";
import { lastPly, line, showPly, shownPly, shownReview, showsGame, state } from "./state.js";
import { valueChip } from "./values.js";
import { numberedMove } from "./words.js";

/** @param {number} ply */
function moveButton(ply) {
  const { frames } = line();
  /** @type {Partial<Judgement>} */
  const { mistake, verdict } = shownReview()?.moves[ply - 1] ?? {};
  const decided = shownReview()?.deciding === ply - 1;
  const inVariation = ply > (state.game.variationStart ?? Infinity);
  const spoken = [
    numberedMove(ply),
    mistake?.name,
    verdict && verdict.words,
    decided && "decided the game",
  ];
  const attributes = {
    type: "button",
    class: frames[ply - 1].mover + (inVariation ? " tried" : ""),
    "data-ply": ply,
    "aria-label": spoken.filter(Boolean).join(", "),
  };
  const element = html("button", attributes, frames[ply].move?.text ?? "");
  if (mistake) element.append(html("b", { class: "mistake" }, mistake.mark));
  if (decided) element.append(html("b", { class: "mistake" }, "◆"));
  if (verdict) element.append(valueChip(verdict));
  return element;
}

const result = () => state.game.end?.result ?? state.game.statedResult;

function rows() {
  const { comments } = state.game;
  /** @param {number} ply */
  const comment = (ply) => (comments[ply] ? [html("li", { class: "comment" }, comments[ply])] : []);
  /** @type {HTMLElement[]} */
  const items = [];
  for (const [index, { mover, number }] of line().frames.slice(0, -1).entries()) {
    items.push(...comment(index));
    if (mover === "white" || index === 0 || comments[index])
      items.push(html("li", {}, html("span", {}, `${number}.`)));
    items.at(-1)?.append(moveButton(index + 1));
  }
  items.push(...comment(lastPly()));
  const aside = result()?.replaceAll("1/2", "½") ?? (lastPly() === 0 && "No moves yet");
  return aside ? [...items, html("li", { class: "aside" }, aside)] : items;
}

/**
 * Scrolls no further than it must, so that nothing moves under the pointer.
 * @param {HTMLElement} list
 * @param {HTMLElement} element
 */
function bringIntoView(list, { offsetTop, offsetHeight }) {
  const least = offsetTop + offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), offsetTop);
}

/** What the list was last scrolled for. */
let scrolledFor = "";

export function drawMoves() {
  for (const id of ["first", "previous"]) setEnabled(id, shownPly() > 0);
  for (const id of ["next", "last"]) setEnabled(id, shownPly() < lastPly());
  if (!showsGame()) return;
  const list = byId("move-list");
  const { scrollTop } = list;
  const hadFocus = list.contains(document.activeElement);
  const moves = line().frames.map((frame) => frame.move?.text ?? frame.position);
  const marks = [shownReview()?.moves, shownReview()?.deciding, state.game.variationStart];
  if (refill("move-list", [moves, result(), marks, state.game.comments], rows))
    list.scrollTop = scrollTop;
  // The list is one stop for the Tab key, and the arrow keys step through it.
  const stop = Math.max(shownPly(), 1);
  const reason = `${stop} ${state.panel} ${list.clientHeight}`;
  for (const element of list.querySelectorAll("button")) {
    const ply = Number(element.dataset.ply);
    element.setAttribute("aria-current", String(ply === shownPly()));
    element.tabIndex = ply === stop ? 0 : -1;
    if (ply !== stop) continue;
    if (hadFocus) element.focus({ preventScroll: true });
    if (reason !== scrolledFor) bringIntoView(list, element);
  }
  scrolledFor = reason;
}

/** @type {[id: string, key: string, target: () => number][]} */
const STEPS = [
  ["first", "Home", () => 0],
  ["previous", "ArrowLeft", () => shownPly() - 1],
  ["next", "ArrowRight", () => shownPly() + 1],
  ["last", "End", () => Infinity],
];

export function listenToMoves() {
  for (const [id, , target] of STEPS) byId(id).addEventListener("click", () => showPly(target()));
  onClickOf("ply", showPly);
  document.addEventListener("keydown", (event) => {
    const step = STEPS.find(([, key]) => key === event.key);
    const inForm = event.target instanceof Element && event.target.closest("dialog, form");
    if (!step || event.defaultPrevented || event.altKey || inForm) return;
    event.preventDefault();
    showPly(step[2]());
  });
}
