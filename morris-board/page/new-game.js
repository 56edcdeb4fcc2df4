// The dialog that starts a game.

import { onSubmit, openReplacing } from "./dialogs.js";
import { byId, byIdAs, fillForm, setText } from "./dom.js";
import { startGame } from "./game.js";
import { state } from "./state.js";
import { SIDE_NAMES, other } from "./words.js";

const form = byIdAs("new-form", HTMLFormElement);
const variant = byIdAs("variant", HTMLSelectElement);
const LADDER = "ladder";

/** @type {Rules} The variant that the house rules in the form depart from. */
let plain;

/** @param {FormData} fields */
const sideOf = (fields) => (fields.get("side") === "black" ? "black" : "white");

/** The rules in the form that differ from the plain variant's, by their names in rules text. */
function houseRules() {
  const values = Object.keys(plain.sheet).map((name) => {
    const field = form.elements.namedItem(name);
    if (!(field instanceof HTMLInputElement)) return [name, String(new FormData(form).get(name))];
    if (field.type === "checkbox") return [name, field.checked ? "on" : "off"];
    return [name, field.value === "" ? "none" : String(field.valueAsNumber)];
  });
  return values.filter(([name, value]) => value !== plain.sheet[name]);
}

/**
 * @param {string} name
 * @param {Record<string, string>} rules They hold in place of the variant's own.
 */
function chooseVariant(name, rules) {
  plain = state.choices.variants.find((choice) => choice.variant === name) ?? plain;
  fillForm(form, { variant: name, ...plain.sheet, ...rules });
}

/** Labels, notes and the samples of colour follow the choices. */
function relabel() {
  const fields = new FormData(form);
  const side = sideOf(fields);
  const twoPeople = fields.get("level") === "";
  setText("first-own", twoPeople ? SIDE_NAMES[side] : "You");
  setText("first-other", twoPeople ? SIDE_NAMES[other(side)] : "Computer");
  byId("step-field").hidden = fields.get("level") !== LADDER;
  const { tournament } = state.choices;
  byId("tournament-note").hidden = variant.value !== tournament.variant;
  setText("tournament-rules", tournament.houseRules.join(", and "));
  const count = houseRules().length;
  setText("house-rules-count", count > 0 ? `${count} changed` : "");
  byId("reset-rules").hidden = count === 0;
  for (const sample of byId("tints").querySelectorAll("i")) {
    sample.dataset.side = side;
    sample.dataset.tint = `${sample.dataset.name}-${side}`;
  }
}

/**
 * @param {FormData} fields
 * @returns {Settings}
 */
function settingsFrom(fields) {
  const side = sideOf(fields);
  const first = fields.get("first");
  const level = fields.get(fields.get("level") === LADDER ? "step" : "level");
  return {
    rules: [variant.value, ...houseRules().map((rule) => rule.join("="))].join(" "),
    level: level ? String(level) : null,
    side,
    first: first === "die" ? "die" : first === "own" ? side : other(side),
    tint: String(fields.get("tint")),
  };
}

function open() {
  const { choices: settings, ownRules } = state.game;
  const { side, tint } = settings;
  const level = settings.level ?? "";
  const first = settings.first === "die" ? "die" : settings.first === side ? "own" : "other";
  chooseVariant(ownRules.variant, ownRules.sheet);
  fillForm(form, { side, first, tint });
  fillForm(form, state.choices.steps.includes(level) ? { level: LADDER, step: level } : { level });
  byIdAs("house-rules", HTMLDetailsElement).open = ownRules.houseRules.length > 0;
  relabel();
  openReplacing("new");
}

export function listenToNewGame() {
  variant.addEventListener("change", () =>
    chooseVariant(variant.value, Object.fromEntries(houseRules())),
  );
  byId("tournament").addEventListener("click", () => {
    const rules = Object.entries(state.choices.tournament.sheet);
    const changed = rules.filter(([name, value]) => value !== plain.sheet[name]);
    fillForm(form, Object.fromEntries(changed));
    byIdAs("house-rules", HTMLDetailsElement).open = true;
    relabel();
  });
  byId("reset-rules").addEventListener("click", () => {
    chooseVariant(variant.value, {});
    relabel();
  });
  form.addEventListener("change", relabel);
  byId("new-game").addEventListener("click", open);
  onSubmit("new", (fields, isStillWanted) => startGame(settingsFrom(fields), isStillWanted));
}
