// The user's files, in localStorage. A file's key is PREFIX and its path, and its value has a character for each byte.

/** @import { Result } from "./protocol.js" */

/** The number is the version of this format. */
const PREFIX = "corelife.1:";
/** In sessionStorage, which outlasts a reload but is this tab's own. Release 0.2.0 kept only a draft's path there. */
const SESSION_KEY = `${PREFIX}session`;
const DRAFT_KEY = `${PREFIX}draft`;
/** Every visitor has one, so it is no sign of work. */
const SHARED_SESSION = "/workspace/session.json";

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

/** What this tab had open before it was reloaded. */
export function tabSession() {
  return {
    session: unlessRefused(() => sessionStorage.getItem(SESSION_KEY), null),
    draft_path: unlessRefused(() => sessionStorage.getItem(DRAFT_KEY), null),
  };
}

/** @param {string} session */
export function keepTabSession(session) {
  unlessRefused(() => sessionStorage.setItem(SESSION_KEY, session), undefined);
}

export class FileStore {
  /**
   * Files from the device that are not in storage. They last as long as the page.
   * @type {Map<string, string>}
   */
  #unstored = new Map();
  #hasAskedToLast = false;

  /** @param {(path: string) => void} onChange Hears of what other tabs change. */
  constructor(onChange) {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(PREFIX) && key !== PREFIX + SHARED_SESSION) onChange(key.slice(PREFIX.length));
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
   * @param {string} path
   * @param {string} bytes
   * @returns {Result<null>}
   */
  write(path, bytes) {
    try {
      localStorage.setItem(PREFIX + path, bytes);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return { Err: isFull ? "this browser's storage for the page is full" : "this browser refuses storage to the page" };
    }
    this.#unstored.delete(path);
    if (path !== SHARED_SESSION) this.#askToLast();
    return { Ok: null };
  }

  /** @param {string} path */
  remove(path) {
    this.#unstored.delete(path);
    unlessRefused(() => localStorage.removeItem(PREFIX + path), undefined);
  }

  /**
   * Takes in a file from the device, under a name that replaces nothing. `problem` says why it is not stored, if so.
   * @param {string} name
   * @param {string} bytes
   * @returns {{ path: string, problem?: string }}
   */
  add(name, bytes) {
    // A backup is only read. Storing it would take the room that its contents need.
    if (/\.json$/i.test(name)) {
      this.#unstored.set(`/backups/${name}`, bytes);
      return { path: `/backups/${name}` };
    }
    let path = `/files/${name}`;
    for (let number = 2; (this.read(path) ?? bytes) !== bytes; number++) {
      path = `/files/${name.replace(/(\.[^.]*)?(\.gz)?$/i, `-${number}$&`)}`;
    }
    const written = this.write(path, bytes);
    if ("Ok" in written) return { path };
    this.#unstored.set(path, bytes);
    return { path, problem: written.Err };
  }

  /** Firefox puts the question to the user, so it waits until there is work to keep. */
  #askToLast() {
    if (!this.#hasAskedToLast) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToLast = true;
  }
}
