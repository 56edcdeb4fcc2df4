// A game or a position on its way out, as a file or as a link.

import { ask } from "./api.js";
import { byId, byIdAs, html, setText } from "./dom.js";
import { inOrder } from "./game.js";
import { line, shownPly } from "./state.js";

/** Long enough for a browser to have begun the download. */
const FILE_LIFE_MS = 60_000;
const COPIED = ["game-link", "position-link", "position-text"];

let record = "";

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), FILE_LIFE_MS);
}

/** @param {string} id */
const field = (id) => byIdAs(id, HTMLInputElement);

async function open() {
  const { position } = line().frames[shownPly()];
  const exported = await ask("export", { ply: shownPly() });
  const page = location.origin + location.pathname;
  record = exported.record;
  field("game-link").value = page + exported.gameLink;
  field("position-link").value = page + exported.positionLink;
  field("position-text").value = position;
  for (const id of COPIED) setText(`copy-${id}`, "Copy");
  byId("local-link").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);
  byIdAs("export", HTMLDialogElement).showModal();
}

/**
 * Only secure origins have a clipboard. Elsewhere the text is left selected.
 * @param {string} id
 */
async function copy(id) {
  field(id).select();
  const isCopied = await navigator.clipboard?.writeText(field(id).value).then(
    () => true,
    () => false,
  );
  for (const other of COPIED)
    setText(`copy-${other}`, isCopied && other === id ? "Copied" : "Copy");
}

export function listenToSharing() {
  byId("open-export").addEventListener("click", () => inOrder(open));
  byId("download-record").addEventListener("click", () => download("morris.pgn", record));
  byId("download-position").addEventListener("click", () =>
    download("morris-position.txt", `${field("position-text").value}\n`),
  );
  for (const id of COPIED) {
    field(id).addEventListener("focus", () => field(id).select());
    byId(`copy-${id}`).addEventListener("click", () => copy(id));
  }
}
