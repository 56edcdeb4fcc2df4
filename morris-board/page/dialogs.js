// What the dialogs share: a form whose error stays in view, and a question with two answers.

import { byId, byIdAs, sentence, setText } from "./dom.js";
import { inOrder } from "./game.js";
import { state } from "./state.js";

/**
 * Opens a dialog that replaces the game, with the warning that goes with that.
 * @param {string} id
 */
export function openReplacing(id) {
  setText(`${id}-warning`, state.table.warning ?? "");
  setText(`${id}-error`, "");
  byIdAs(id, HTMLDialogElement).showModal();
}

/**
 * @param {string} id
 * @param {(fields: FormData) => Promise<void>} submit The dialog closes unless this fails.
 */
export function onSubmit(id, submit) {
  const form = byIdAs(`${id}-form`, HTMLFormElement);
  const dialog = byIdAs(id, HTMLDialogElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A double click must not submit twice.
    inOrder(
      () =>
        dialog.open &&
        submit(new FormData(form)).then(
          () => dialog.close(),
          (error) => setText(`${id}-error`, sentence(error.message)),
        ),
    );
  });
  byId(`${id}-cancel`).addEventListener("click", () => dialog.close());
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = byIdAs("confirm", HTMLDialogElement);
  setText("confirm-title", question);
  setText("confirm-text", consequence);
  setText("confirm-yes", verb);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
