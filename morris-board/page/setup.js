// Setting up a position by tapping. The dispatcher makes each change, and judges the result.

import { ask } from "./api.js";
import { confirmed } from "./dialogs.js";
import { byId, byIdAs, fillForm, revealBoard } from "./dom.js";
import { change, inOrder } from "./game.js";
import { AT_REST, leaveExplorer, line, setAside, shownPly, state, update } from "./state.js";

const form = byIdAs("setup-form", HTMLFormElement);

/** @type {{ from: string, setup: DraftView } | null} A set-up that is left by mistake comes back. */
let unplayed = null;

/** @param {DraftView} setup */
function show(setup) {
  if (unplayed) unplayed.setup = setup;
  fillForm(form, { mover: setup.frame.mover });
  update({ ...setAside(), ...AT_REST, setup });
}

/** @param {unknown} edit */
export async function editSetup(edit) {
  if (!state.setup) return;
  const setup = await ask("edit-draft", { draft: state.setup.draft, edit });
  if (state.setup) show(setup);
}

async function beginSetup() {
  const from = `${line().rules.text} ${line().frames[shownPly()].position}`;
  if (unplayed?.from !== from) unplayed = { from, setup: await ask("draft", { ply: shownPly() }) };
  enter(unplayed.setup);
}

/** @param {DraftView} setup */
function enter(setup) {
  fillForm(form, { level: state.game.choices.level ?? "" });
  show(setup);
  revealBoard();
}

export async function playSetup() {
  const { setup, game } = state;
  const warning = !setup?.problem && game.warning;
  if (warning && !(await confirmed("Play this position?", warning, "Play"))) return;
  const opponent = new FormData(form).get("level") || null;
  inOrder(async () => {
    if (!state.setup) return;
    await change("set-up", { draft: state.setup.draft, opponent });
    unplayed = null;
    leaveExplorer();
  });
}

export function listenToSetup() {
  if (state.setup) enter(state.setup);
  form.addEventListener("change", () => {
    const mover = new FormData(form).get("mover");
    inOrder(() => editSetup({ mover }));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("open-setup").addEventListener("click", () => inOrder(beginSetup));
  for (const button of document.querySelectorAll("[data-add]")) {
    button.addEventListener("click", () => {
      const side = button.closest(".tray")?.getAttribute("data-side");
      inOrder(() => editSetup({ "add-to-hand": [side, Number(button.getAttribute("data-add"))] }));
    });
  }
}
