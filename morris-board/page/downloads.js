// The progress of whatever the host has to fetch, or why it failed.

import { byId, byIdAs, sentence, setText } from "./dom.js";

/** @param {Download | null} download */
export function showDownload(download) {
  byId("loading").hidden = download === null;
  if (!download) return;
  const { what, loaded, total, error } = download;
  const progress = byIdAs("loading-progress", HTMLProgressElement);
  progress.hidden = Boolean(error);
  if (total) progress.value = (loaded ?? 0) / total;
  else progress.removeAttribute("value");
  byId("loading").classList.toggle("failed", Boolean(error));
  setText(
    "loading-text",
    error ? sentence(`${what} could not be downloaded: ${error}`) : `Downloading ${what}…`,
  );
}
