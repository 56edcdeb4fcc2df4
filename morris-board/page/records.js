// Records and positions, in and out.

import { ask } from "./api.js";
import { onSubmit, openReplacing } from "./dialogs.js";
import { byId, byIdAs, html, revealBoard, setText } from "./dom.js";
import { change, inOrder } from "./game.js";
import { openReview } from "./review.js";
import { line, shownPly, state, update } from "./state.js";
import { describeRules } from "./words.js";

/** The dispatcher's own limit. Checking here spares the upload. */
const MAX_BYTES = 1 << 20;

/** @param {FormData} fields */
async function load(fields) {
  const file = fields.get("file");
  // A file goes as bytes, since the reader knows more encodings than UTF-8.
  const text = file instanceof File && file.name ? file : new Blob([String(fields.get("text"))]);
  if (text.size > MAX_BYTES) throw new Error("a record can be at most 1 MiB");
  await change("load", {
    bytes: [...new Uint8Array(await text.arrayBuffer())],
    game: Number(fields.get("game")),
    opponent: fields.get("level") || null,
    forcedRules: fields.get("rules") || null,
  });
  if (line().frames.length > 1 && state.game.opponent === null) openReview();
  else update({ panel: "moves" });
  revealBoard();
}

function openImport() {
  const { choices, game } = state;
  const own = game.ownRules.houseRules.length > 0 ? [game.ownRules] : [];
  /** @param {Rules} rules */
  const option = (rules) => html("option", { value: rules.text }, `Force ${describeRules(rules)}`);
  byId("import-rules").replaceChildren(
    html("option", { value: "" }, "As the record says"),
    ...[...choices.variants, ...own].map(option),
  );
  setText("import-own-rules", describeRules(game.ownRules));
  byIdAs("import-form", HTMLFormElement).reset();
  openReplacing("import");
}

/**
 * @param {string} id
 * @param {string} text
 */
function offer(id, text) {
  const link = byIdAs(id, HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
}

async function openExport() {
  const { position } = line().frames[shownPly()];
  offer("download-record", await ask("record"));
  offer("download-position", `${position}\n`);
  byIdAs("position-text", HTMLInputElement).value = position;
  byIdAs("export", HTMLDialogElement).showModal();
}

export function listenToRecords() {
  byId("open-import").addEventListener("click", openImport);
  onSubmit("import", load);
  byId("open-export").addEventListener("click", () => inOrder(openExport));
  const position = byIdAs("position-text", HTMLInputElement);
  position.addEventListener("focus", () => position.select());
}
