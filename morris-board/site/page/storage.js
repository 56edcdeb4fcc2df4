// Named texts in the browser's local storage, for `src/storage.rs`.

/** Sites on one host share their storage. The number is the version of this layout. */
const SITE = `morris 1 ${new URL(".", location.href).pathname}`;

/** An item is the time of writing, in milliseconds, then a line break and the text. */
const HEADER = /^\d*\n/;

/** @param {string} key */
const writtenAt = (key) => parseInt(localStorage.getItem(key) ?? "") || 0;

export class BrowserStorage {
  #lastWritten = 0;

  /** @param {string} name */
  read(name) {
    return localStorage.getItem(SITE + name)?.replace(HEADER, "");
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    this.#lastWritten = Math.max(Date.now(), this.#lastWritten + 1);
    try {
      localStorage.setItem(SITE + name, `${this.#lastWritten}\n${text}`);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      throw isFull ? new Error("it is full") : error;
    }
  }

  /** @param {string} name */
  writtenAt(name) {
    return writtenAt(SITE + name);
  }

  /** @param {string} name */
  remove(name) {
    localStorage.removeItem(SITE + name);
  }

  /**
   * The names within a folder, the latest written first.
   * @param {string} folder
   */
  list(folder) {
    const prefix = `${SITE}${folder}/`;
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .sort((one, other) => writtenAt(other) - writtenAt(one))
      .map((key) => key.slice(prefix.length));
  }
}
