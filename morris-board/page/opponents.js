// Fills the lists of opponents with the levels and the steps of the ladder.

import { byId, html } from "./dom.js";

/** @param {Choices} choices */
export function listOpponents({ levels, steps }) {
  /** @type {(names: string[], prefix: string) => HTMLElement[]} */
  const options = (names, prefix) =>
    names.map((value) => html("option", { value }, prefix + value));
  byId("step").append(...options(steps, ""));
  for (const select of document.querySelectorAll("select.opponents")) {
    select.append(
      html("option", { value: "" }, "With both sides"),
      ...options(levels, "Against "),
      html("optgroup", { label: "The ladder" }, ...options(steps, "Against ")),
    );
  }
}
