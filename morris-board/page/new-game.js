// The dialog that starts a game.

import { onSubmit, openReplacing } from "./dialogs.js";
import { byId, byIdAs, setText } from "./dom.js";
import { change } from "./game.js";
import { state } from "./state.js";
import { SIDE_NAMES, other } from "./words.js";

const form = byIdAs("new-form", HTMLFormElement);

/** @param {Record<string, string>} values */
function fill(values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox")
      field.checked = value === "on";
    else if (field && "value" in field) field.value = value === "none" ? "" : value;
  }
}

/** @param {FormData} fields */
const sideOf = (fields) => (fields.get("side") === "black" ? "black" : "white");

/** The labels and the samples of colour follow the side and the opponent. */
function relabel() {
  const fields = new FormData(form);
  const side = sideOf(fields);
  const twoPeople = fields.get("level") === "";
  setText("first-own", twoPeople ? SIDE_NAMES[side] : "You");
  setText("first-other", twoPeople ? SIDE_NAMES[other(side)] : "Computer");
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
  const rules = Object.keys(state.table.rules).map((name) => {
    const unticked = fields.get(name) === null;
    return `${name}=${unticked ? "off" : fields.get(name) || "none"}`;
  });
  const first = fields.get("first");
  return {
    rules: [fields.get("variant"), ...rules].join(" "),
    level: String(fields.get("level")) || null,
    side,
    first: first === "die" ? "die" : first === "own" ? side : other(side),
    tint: String(fields.get("tint")),
  };
}

function open() {
  const { settings, rules } = state.table;
  const { side, tint } = settings;
  const [variant, ...houseRules] = settings.rules.split(" ");
  const first = settings.first === "die" ? "die" : settings.first === side ? "own" : "other";
  fill({ ...rules, variant, level: settings.level ?? "", side, first, tint });
  byIdAs("house-rules", HTMLDetailsElement).open = houseRules.length > 0;
  relabel();
  openReplacing("new");
}

/** @param {Record<string, RuleSheet>} variants */
export function listenToNewGame(variants) {
  const variant = byIdAs("variant", HTMLSelectElement);
  variant.addEventListener("change", () => fill(variants[variant.value]));
  form.addEventListener("change", relabel);
  byId("new-game").addEventListener("click", open);
  onSubmit("new", (fields) => change("act", { action: "new", settings: settingsFrom(fields) }));
}
