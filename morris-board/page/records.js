// Records and positions, in and out.

import { tabPath } from "./api.js";
import { onSubmit, openReplacing } from "./dialogs.js";
import { byId, byIdAs } from "./dom.js";
import { change } from "./game.js";
import { shownPly, state, update } from "./state.js";

/** The server's own limit. Checking here spares the upload. */
const MAX_BYTES = 1 << 20;

/** @param {FormData} fields */
async function load(fields) {
  const file = fields.get("file");
  // A file goes as bytes, since the server knows more encodings than UTF-8.
  const bytes = file instanceof File && file.name ? file : new Blob([String(fields.get("text"))]);
  if (bytes.size > MAX_BYTES) throw new Error("a record can be at most 1 MiB");
  const query = new URLSearchParams({ game: String(fields.get("game")) });
  if (fields.get("level")) query.set("level", String(fields.get("level")));
  await change(`load?${query}`, bytes);
  scrollTo(0, 0);
  const { frames, settings } = state.table;
  update({ panel: frames.length > 1 && settings.level === null ? "analysis" : "moves" });
}

function openExport() {
  byIdAs("position-text", HTMLInputElement).value = state.table.frames[shownPly()].position;
  byIdAs("download-record", HTMLAnchorElement).href = tabPath("record");
  byIdAs("download-position", HTMLAnchorElement).href = tabPath(`position?ply=${shownPly()}`);
  byIdAs("export", HTMLDialogElement).showModal();
}

export function listenToRecords() {
  byId("open-import").addEventListener("click", () => {
    byIdAs("import-form", HTMLFormElement).reset();
    openReplacing("import");
  });
  onSubmit("import", load);
  byId("open-export").addEventListener("click", openExport);
  const position = byIdAs("position-text", HTMLInputElement);
  position.addEventListener("focus", () => position.select());
}
