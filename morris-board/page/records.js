// Records, positions and links on their way in. What was read is shown before it replaces anything.

import { ask } from "./api.js";
import { onSubmit, openReplacing } from "./dialogs.js";
import { byId, byIdAs, html, revealBoard, sentence, setText } from "./dom.js";
import { beginLesson } from "./exercises.js";
import { change, inOrder } from "./game.js";
import { openReview } from "./review.js";
import { line, state, update } from "./state.js";
import { describeRules } from "./words.js";

/** The dispatcher's own limit. Checking here spares the upload. */
const MAX_BYTES = 1 << 20;
const TYPING_PAUSE_MS = 300;

const form = byIdAs("import-form", HTMLFormElement);
const typed = byIdAs("import-text", HTMLTextAreaElement);
const picked = byIdAs("import-file", HTMLInputElement);
const opponent = byIdAs("import-opponent", HTMLSelectElement);

/** Counts the changes to the text, so that an answer about an older one is dropped. */
let edition = 0;
/** The edition whose warnings are on show. */
let warnedOf = -1;
let typing = 0;

async function recordText() {
  const fields = new FormData(form);
  // A file goes as bytes, since the reader knows more encodings than UTF-8.
  const text = picked.files?.[0] ?? new Blob([typed.value]);
  if (text.size > MAX_BYTES) throw new Error("a record can be at most 1 MiB");
  const bytes = [...new Uint8Array(await text.arrayBuffer())];
  return { bytes, game: Number(fields.get("game")), forcedRules: fields.get("rules") || null };
}

/** @param {Preview | null} preview */
function show(preview) {
  const { read = "", warnings = [] } = preview ?? {};
  byId("preview").hidden = preview === null;
  setText("preview-text", read);
  const items = warnings.map((warning) => html("li", {}, sentence(warning)));
  byId("preview-warnings").replaceChildren(...items);
  setText("import-load", warnings.length > 0 ? "Load anyway" : "Load");
  setText("import-error", "");
  warnedOf = warnings.length > 0 ? edition : -1;
}

/** @returns {Promise<Preview | null>} Null if the text has changed meanwhile. */
async function preview() {
  const asked = edition;
  try {
    /** @type {Preview} */
    const found = await ask("preview", { text: await recordText() });
    if (asked !== edition) return null;
    show(found);
    return found;
  } catch (error) {
    if (asked === edition) throw error;
    return null;
  }
}

/** @param {Error} error */
const showError = (error) => setText("import-error", sentence(error.message));

function forgetPreview() {
  edition++;
  clearTimeout(typing);
  show(null);
}

/**
 * Whichever was touched last holds: the text or the file.
 * @param {Event} event
 */
function onEdit({ target }) {
  if (target === opponent) return;
  if (target === typed) picked.value = "";
  if (target === picked) typed.value = "";
  forgetPreview();
  if (!typed.value.trim() && !picked.value) return;
  typing = setTimeout(() => preview().catch(showError), TYPING_PAUSE_MS);
}

async function load() {
  clearTimeout(typing);
  if (warnedOf !== edition && (await preview())?.warnings.length !== 0) {
    byId("preview").scrollIntoView({ block: "center" });
    return false;
  }
  await change("load", { text: await recordText(), opponent: opponent.value || null });
  if (line().frames.length > 1 && state.game.opponent === null) openReview();
  else update({ panel: "moves" });
  revealBoard();
  return true;
}

/** @param {string} text */
function fill(text) {
  const { choices, game } = state;
  const own = game.ownRules.houseRules.length > 0 ? [game.ownRules] : [];
  /** @param {Rules} rules */
  const option = (rules) => html("option", { value: rules.text }, `Force ${describeRules(rules)}`);
  byId("import-rules").replaceChildren(
    html("option", { value: "" }, "As the record says"),
    ...[...choices.variants, ...own].map(option),
  );
  setText("import-own-rules", describeRules(game.ownRules));
  form.reset();
  forgetPreview();
  typed.value = text;
}

/** @param {string} text */
function openImport(text) {
  fill(text);
  openReplacing("import");
  if (text) preview().catch(showError);
}

/** Opens what the address names. It asks first if that would cost a game. */
export function followLink() {
  const { hash, href, pathname, search } = location;
  if (hash !== "#lesson" && !hash.startsWith("#morris=")) return;
  // A reload must show the game as it has gone on.
  history.replaceState(null, "", pathname + search);
  if (hash === "#lesson") return void beginLesson();
  if (state.game.warning) return openImport(href);
  fill(href);
  inOrder(async () => (await load().catch(() => false)) || openImport(href));
}

export function listenToRecords() {
  byId("open-import").addEventListener("click", () => openImport(""));
  form.addEventListener("input", onEdit);
  onSubmit("import", load);
  addEventListener("hashchange", followLink);
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text").trim();
    if (!text || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    openImport(text);
  });
}
