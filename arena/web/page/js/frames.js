// When the program runs: a frame after input or when it asks for one, and background work in between.
// With neither, nothing runs at all.

/** @import { Drawn, Input } from "./protocol.js" */

/** @param {Input} input */
const isPress = (input) => "button" in input && input.button.is_down;

export class Frames {
  /** @type {Input[]} */
  #input = [];
  #frame = 0;
  #timer = 0;
  #isWorking = false;
  #isStopped = true;
  /** Unlike a timer, a message comes back at once, though only after input and drawing. */
  #turns = new MessageChannel();
  /** @type {(input: Input[]) => Drawn | undefined} */
  #draw = () => undefined;

  /**
   * @param {(input: Input[]) => Drawn | undefined} draw
   * @param {() => { has_result: boolean, has_work: boolean } | undefined} work
   */
  start(draw, work) {
    this.#draw = draw;
    this.#isStopped = false;
    this.#turns.port1.onmessage = () => {
      this.#isWorking = false;
      const worked = this.#isStopped ? undefined : work();
      if (worked?.has_result) this.request();
      if (worked?.has_work) this.work();
    };
    document.addEventListener("visibilitychange", () => this.request());
    this.request();
  }

  stop() {
    this.#isStopped = true;
  }

  /** @param {Input} input */
  send(input) {
    this.#input.push(input);
    this.request();
  }

  /** A hidden page gets no animation frames. */
  request() {
    this.#frame ||= requestAnimationFrame(() => this.drawNow());
  }

  drawNow() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    this.#frame = 0;
    // A drag must begin where the button went down, so what follows a press waits for the next frame.
    const count = this.#input.findIndex(isPress) + 1;
    const drawn = this.#isStopped ? undefined : this.#draw(this.#input.splice(0, count || Infinity));
    if (!drawn) return;
    if (drawn.wait === 0 || this.#input.length > 0) this.request();
    else if (drawn.wait !== null) this.#timer = setTimeout(() => this.request(), Math.min(drawn.wait, 60_000));
    if (drawn.has_work) this.work();
  }

  /** Gives background work a turn soon. */
  work() {
    if (!this.#isWorking) this.#turns.port2.postMessage(null);
    this.#isWorking = true;
  }
}
