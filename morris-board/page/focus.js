// Keeps the keyboard's place when the control that has the focus goes away.

import { byId } from "./dom.js";

/** Where the focus goes instead: the first of these that is on show. */
const SUCCESSORS = ["review", "practise-now", "next-puzzle", "back", "undo"];

/** @type {Element | null} */
let focused = null;

/** @param {Element} element */
const isShown = (element) => element.getClientRects().length > 0;

/** Runs before anything is drawn. */
export function rememberFocus() {
  if (document.activeElement !== document.body) focused = document.activeElement;
}

/** Runs after everything is drawn. */
export function restoreFocus() {
  const isLost = focused && !isShown(focused) && !focused.closest("dialog");
  if (isLost && [focused, document.body].includes(document.activeElement)) {
    SUCCESSORS.map(byId).find(isShown)?.focus({ preventScroll: true });
  }
  focused = null;
}
