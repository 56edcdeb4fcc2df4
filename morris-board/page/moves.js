// The move list, and stepping through it.

import { byId, html, refill } from "./dom.js";
import { showPly, shownPly, state } from "./state.js";
import { valueChip } from "./values.js";
import { describeVerdict, numberedMove } from "./words.js";

/** Marks are for the analysis, and would spoil a game in progress. */
const judgements = () => (state.panel === "analysis" ? (state.review?.moves ?? []) : []);

/** @param {number} ply */
function moveButton(ply) {
  const { frames } = state.table;
  /** @type {Partial<Judgement>} */
  const { fault, verdict, decisive } = judgements()[ply - 1] ?? {};
  const spoken = [
    numberedMove(ply),
    fault?.name,
    verdict && describeVerdict(verdict),
    decisive && "decided the game",
  ];
  const attributes = {
    type: "button",
    class: frames[ply - 1].mover,
    "data-ply": ply,
    "aria-label": spoken.filter(Boolean).join(", "),
  };
  const element = html("button", attributes, frames[ply].move?.text ?? "");
  if (fault) element.append(html("b", { class: "fault" }, fault.mark));
  if (decisive) element.append(html("b", { class: "fault" }, "◆"));
  if (verdict) element.append(valueChip(verdict));
  return element;
}

function rows() {
  const { frames, end } = state.table;
  /** @type {HTMLElement[]} */
  const items = [];
  for (const [index, { mover, number }] of frames.slice(0, -1).entries()) {
    if (mover === "white" || index === 0)
      items.push(html("li", {}, html("span", {}, `${number}.`)));
    items.at(-1)?.append(moveButton(index + 1));
  }
  if (end) items.push(html("li", { class: "aside" }, end.result.replaceAll("1/2", "½")));
  return items.length > 0 ? items : [html("li", { class: "aside" }, "No moves yet")];
}

let scrolledTo = -1;

export function drawMoves() {
  const list = byId("move-list");
  const { frames, end } = state.table;
  const hadFocus = list.contains(document.activeElement);
  const rebuilt = refill(
    "move-list",
    [frames.map((frame) => frame.move?.text ?? frame.position), end, judgements()],
    rows,
  );
  // The list is one stop for the Tab key, and the arrow keys step through it.
  const stop = Math.max(shownPly(), 1);
  for (const element of list.querySelectorAll("button")) {
    const ply = Number(element.dataset.ply);
    element.setAttribute("aria-current", String(ply === shownPly()));
    element.tabIndex = ply === stop ? 0 : -1;
    if (ply !== stop) continue;
    if (hadFocus) element.focus({ preventScroll: true });
    if (rebuilt || scrolledTo !== stop) list.scrollTop = element.offsetTop - list.clientHeight / 2;
  }
  scrolledTo = stop;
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
  document.addEventListener("click", ({ target }) => {
    const ply = target instanceof Element && target.closest("[data-ply]")?.getAttribute("data-ply");
    if (ply) showPly(Number(ply));
  });
  document.addEventListener("keydown", (event) => {
    const step = STEPS.find(([, key]) => key === event.key);
    if (!step || event.defaultPrevented || event.altKey || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    showPly(step[2]());
  });
}
