// The user's files, in localStorage. A file's key is PREFIX and its path, and its value has a character for each byte.

import { download, showAlert } from "./dom.js";

/** @import { Result } from "./protocol.js" */

/** The number is the version of this format. */
const PREFIX = "corelife.1:";
/** In sessionStorage, which outlasts a reload but is this tab's own: the path of the draft that it was editing. */
const DRAFT_KEY = `${PREFIX}draft`;
export const RECOVERY = "/recovery/";

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * What an action on storage gives, or `otherwise` if the browser refuses storage to this page.
 * @template T
 * @param {() => T} action
 * @param {T} otherwise
 */
function unlessRefused(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export class FileStore {
  /**
   * Files from the device for which storage had no room. They last as long as the page.
   * @type {Map<string, string>}
   */
  #unstored = new Map();
  /**
   * The recovery copy of this tab's draft: the path that the program knows, and where the copy really is.
   * Another tab is offered it too, and if that one changes or deletes it, it moves.
   * @type {{ path: string, place: string, bytes: string } | null}
   */
  #copy = null;
  /** Whether the draft has changes that are in no recovery copy. */
  draftIsAtRisk = false;

  /** @param {(path: string) => void} onChange Hears of what other tabs change. */
  constructor(onChange) {
    addEventListener("storage", ({ key }) => {
      this.#defendCopy();
      if (key?.startsWith(PREFIX)) onChange(key.slice(PREFIX.length));
    });
  }

  paths() {
    const keys = unlessRefused(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...this.#unstored.keys()])].sort();
  }

  /** @param {string} path */
  read(path) {
    return this.#unstored.get(path) ?? unlessRefused(() => localStorage.getItem(PREFIX + path), null);
  }

  /**
   * Replaces a file. If it cannot, it says so and offers the bytes as a download.
   * @param {string} path
   * @param {string} bytes
   * @returns {Result<null>}
   */
  write(path, bytes) {
    const isCopy = path.startsWith(RECOVERY);
    this.#defendCopy();
    const place = this.#copy?.path === path ? this.#copy.place : path;
    const reason = this.#put(place, bytes);
    if (isCopy) this.draftIsAtRisk = reason !== null;
    if (reason === null) {
      if (isCopy) this.#copy = { path, place, bytes };
      return { Ok: null };
    }
    const [what, name] = isCopy ? ["Your draft", "draft.cl"] : [fileName(path), fileName(path)];
    showAlert(`${what} is not kept, because ${reason}.`, () => download(name, bytes));
    return { Err: reason };
  }

  /** @param {string} path */
  remove(path) {
    this.#defendCopy();
    const own = this.#copy?.path === path ? this.#copy : null;
    if (own) this.#copy = null;
    if (path.startsWith(RECOVERY) && !this.#copy) this.draftIsAtRisk = false;
    this.#unstored.delete(path);
    unlessRefused(() => localStorage.removeItem(PREFIX + (own?.place ?? path)), undefined);
  }

  /**
   * Takes in a file from the device, under a name that replaces nothing, and returns its path.
   * @param {string} name
   * @param {string} bytes
   */
  add(name, bytes) {
    let path = `/files/${name}`;
    for (let number = 2; (this.read(path) ?? bytes) !== bytes; number++) {
      path = `/files/${name.replace(/(\.[^.]*)?(\.gz)?$/i, `-${number}$&`)}`;
    }
    const reason = this.#put(path, bytes);
    if (reason !== null) {
      this.#unstored.set(path, bytes);
      showAlert(`${name} is open, but will be gone after a reload, because ${reason}.`);
    }
    return path;
  }

  /** The draft that this tab had before it was reloaded. */
  lastDraft() {
    return unlessRefused(() => sessionStorage.getItem(DRAFT_KEY), null);
  }

  /**
   * Takes a recovery copy for this tab's own, once the editor has taken it up.
   * @param {string} path
   */
  adopt(path) {
    const bytes = this.read(path);
    if (path.startsWith(RECOVERY) && bytes !== null) this.#copy = { path, place: path, bytes };
  }

  /** @param {string | null} file The draft's file, for when it has no unsaved changes. */
  rememberDraft(file) {
    const path = this.#copy?.place ?? file;
    unlessRefused(() => (path ? sessionStorage.setItem(DRAFT_KEY, path) : sessionStorage.removeItem(DRAFT_KEY)), undefined);
  }

  /**
   * Returns why it failed, or null.
   * @param {string} path
   * @param {string} bytes
   */
  #put(path, bytes) {
    try {
      localStorage.setItem(PREFIX + path, bytes);
      this.#unstored.delete(path);
      return null;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? "this browser's storage for the page is full" : "this browser refuses storage to the page";
    }
  }

  #defendCopy() {
    const copy = this.#copy;
    if (!copy || this.read(copy.place) === copy.bytes) return;
    copy.place = `${RECOVERY}${crypto.getRandomValues(new BigUint64Array(1))[0].toString(16)}.cl`;
    this.draftIsAtRisk = this.#put(copy.place, copy.bytes) !== null;
  }
}
