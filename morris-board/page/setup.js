// Setting up a position by tapping. The dispatcher judges it when play begins.

import { confirmed } from "./dialogs.js";
import { byId, byIdAs, fillForm, revealBoard } from "./dom.js";
import { act } from "./game.js";
import { AT_REST, line, shownFrame, state, update } from "./state.js";

const form = byIdAs("setup-form", HTMLFormElement);

/** @type {Record<string, Side | undefined>} What a tap makes of a point. */
const NEXT_MAN = { empty: "white", white: "black", black: undefined };

/**
 * @param {Record<string, Side>} men
 * @param {Record<Side, number>} hands Each shrinks as far as the rules demand.
 * @param {Side} mover
 */
function show(men, hands, mover) {
  /** @param {Side} side */
  const force = (side) => {
    const onBoard = Object.values(men).filter((man) => man === side).length;
    const hand = Math.max(Math.min(hands[side], Number(line().rules.sheet.men) - onBoard), 0);
    return { hand, men: hand + onBoard, phase: "" };
  };
  const [white, black] = [force("white"), force("black")];
  const unplayed = { position: "", number: 1, mills: [], move: null, turn: null };
  fillForm(form, { white: String(white.hand), black: String(black.hand), mover });
  update({ ...AT_REST, setup: { ...unplayed, men, white, black, mover } });
}

/** @param {Record<string, Side>} men */
function showWithForm(men) {
  const fields = new FormData(form);
  const hand = (/** @type {Side} */ side) => Math.floor(Number(fields.get(side)));
  const mover = fields.get("mover") === "black" ? "black" : "white";
  show(men, { white: hand("white"), black: hand("black") }, mover);
}

/**
 * @param {Frame} setup
 * @param {string} point
 */
export function changeMan(setup, point) {
  const { [point]: old, ...others } = setup.men;
  const next = NEXT_MAN[old ?? "empty"];
  showWithForm(next ? { ...others, [point]: next } : others);
}

export function beginSetup() {
  const { men, white, black, mover } = shownFrame();
  fillForm(form, { level: state.game.settings.level ?? "" });
  show(men, { white: white.hand, black: black.hand }, mover);
  revealBoard();
}

export const clearSetup = () => show({}, { white: 0, black: 0 }, "white");

export async function playSetup() {
  const { setup, game } = state;
  if (!setup) return;
  if (game.warning && !(await confirmed("Play this position?", game.warning, "Play"))) return;
  const { men, mover, white, black } = setup;
  const opponent = new FormData(form).get("level") || null;
  const rules = line().rules.text;
  act("set-up", { rules, men, mover, hands: [white.hand, black.hand], opponent });
}

export function listenToSetup() {
  form.addEventListener("change", () => state.setup && showWithForm(state.setup.men));
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("open-setup").addEventListener("click", beginSetup);
}
