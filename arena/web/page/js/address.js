// The page's address. Its fragment is a link, or the name of a screen, so that the back button works.

import { hideAlert, sentence, showAlert } from "./dom.js";

/** @import { Ask } from "./program.js" */

export class Address {
  #ask;
  /** The screen that the address stands for, or null until a frame has told. */
  #screen = /** @type {string | null} */ (null);
  /** The link that was opened last, and the screen that it led to. */
  #opened = { link: "", screen: "" };
  /** Why the link in the address cannot be opened. */
  problem = /** @type {string | null} */ (null);

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /**
   * Shows what the address asks for.
   * @param {boolean} isReturn Whether it was reached by the back or forward button.
   */
  follow(isReturn) {
    const fragment = location.hash || document.body.dataset.link || "#arena";
    if (this.problem) hideAlert();
    [this.#screen, this.problem] = [null, null];
    // Going back to a link must not undo what has been done since.
    const name = isReturn && fragment === this.#opened.link ? this.#opened.screen : fragment.slice(1);
    if (this.#ask("show_screen", { name })) return;
    const problem = this.#ask("open_link", { link: fragment });
    if (problem === null) this.#opened = { link: fragment, screen: fragment.startsWith("#pattern") ? "laboratory" : "arena" };
    else showAlert((this.problem = sentence(problem)));
  }

  /**
   * Adds a step to the history if the user has gone to another screen.
   * @param {string} screen
   */
  record(screen) {
    if (this.#screen === screen) return;
    if (this.#screen === null) {
      history.replaceState("seen", "");
    } else {
      history.pushState("seen", "", `#${screen}`);
      this.problem = null;
    }
    this.#screen = screen;
  }
}
