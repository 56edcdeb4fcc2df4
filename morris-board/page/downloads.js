// The progress of whatever the host has to fetch. A failure is told by whoever waits for it.

/** @param {Download | null} download */
export function showDownload(download) {
  for (const row of document.querySelectorAll(".loading")) {
    row.toggleAttribute("hidden", download === null);
    if (!download) continue;
    const [label, progress] = row.children;
    const text = `Downloading ${download.what}…`;
    if (label.textContent !== text) label.textContent = text;
    progress.setAttribute("value", String(download.loaded / download.total));
  }
}
