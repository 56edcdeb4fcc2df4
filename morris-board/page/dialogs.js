// What the dialogs share: a form whose error stays in view, and a question with two answers.

import { byId, byIdAs, sentence, setText } from "./dom.js";
import { state } from "./state.js";

/**
 * Opens a dialog that replaces the game, with the warning that goes with that.
 * @param {string} id
 */
export function openReplacing(id) {
  setText(`${id}-warning`, state.game.warning ?? "");
  setText(`${id}-error`, "");
  byIdAs(id, HTMLDialogElement).showModal();
}

/**
 * Names the first number that is out of its range, and shows it even in a folded section.
 * @param {HTMLFormElement} form
 * @param {string} errorId
 */
function checkNumbers(form, errorId) {
  const field = form.querySelector("input:invalid");
  if (!(field instanceof HTMLInputElement)) return true;
  const label = field.closest("label")?.textContent?.trim();
  setText(errorId, `${label}: give a whole number from ${field.min} to ${field.max}.`);
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  field.scrollIntoView({ block: "center" });
  return false;
}

/**
 * @param {string} id
 * @param {(fields: FormData, isStillWanted: () => boolean) => Promise<boolean | void>} submit
 *   The dialog closes unless this fails or gives false.
 */
export function onSubmit(id, submit) {
  const form = byIdAs(`${id}-form`, HTMLFormElement);
  const dialog = byIdAs(id, HTMLDialogElement);
  /** @type {Event | null} */
  let submitted = null;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submitted || !checkNumbers(form, `${id}-error`)) return;
    submitted = event;
    // A download may outlast the dialog, which may even have been opened again.
    const isStillWanted = () => dialog.open && submitted === event;
    setText(`${id}-error`, "");
    const isDone = await submit(new FormData(form), isStillWanted).catch((error) => {
      if (isStillWanted()) setText(`${id}-error`, sentence(error.message));
      return false;
    });
    if (!isStillWanted()) return;
    submitted = null;
    if (isDone !== false) dialog.close();
  });
  dialog.addEventListener("close", () => (submitted = null));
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
