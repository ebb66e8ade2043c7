// The mouse and the fingers. One finger is the left button. Two are the middle button, which pans on every screen,
// and the wheel, which zooms. Over text, one finger scrolls.

import { sendModifiers, takeKeyboard } from "./keyboard.js";

/** @import { Pair, Send } from "./protocol.js" */

const LEFT = 0;
const MIDDLE = 1;
/** The scrolling that doubles the zoom, in points, as in the window's stage.rs. */
const SCROLL_TO_DOUBLE = 100;
/** Points to a pixel, a line and a page of the wheel. Browsers make a notch about 100 pixels, and the window 40. */
const WHEEL_UNITS = [0.4, 13, 400];
/** A finger presses only once it has moved this far or lifts, so that the first of two draws nothing. */
const FINGER_SLACK = 6;

/** @type {(a: Pair, b: Pair) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

class Fingers {
  /** @type {Map<number, Pair>} */
  #places = new Map();
  /** @type {"waiting" | "dragging" | "scrolling" | "pinching" | "done"} */
  #state = "done";
  /** @type {Pair} */
  #pointer = [0, 0];
  #spread = 0;
  #send;
  #isOverText;

  /**
   * @param {Send} send
   * @param {() => boolean} isOverText
   */
  constructor(send, isOverText) {
    this.#send = send;
    this.#isOverText = isOverText;
  }

  /** @type {(id: number, at: Pair) => void} */
  down(id, at) {
    this.#release();
    this.#places.set(id, at);
    if (this.#places.size === 1) {
      this.#state = "waiting";
      this.#moveTo(at);
    } else if (this.#places.size === 2) {
      this.#state = "pinching";
      this.#spread = 0;
      this.#pinch();
      this.#button(MIDDLE, true);
    }
  }

  /** @type {(id: number, at: Pair) => void} */
  move(id, at) {
    const last = this.#places.get(id);
    if (!last) return;
    this.#places.set(id, at);
    if (this.#state === "waiting" && distance(at, this.#pointer) > FINGER_SLACK) {
      if (this.#isOverText()) this.#state = "scrolling";
      else this.#press();
    }
    if (this.#state === "scrolling") this.#send({ wheel: { by: [at[0] - last[0], at[1] - last[1]] } });
    if (this.#state === "dragging") this.#moveTo(at);
    if (this.#state === "pinching") this.#pinch();
  }

  /** @type {(id: number, isCancelled: boolean) => void} */
  up(id, isCancelled) {
    this.#places.delete(id);
    if (this.#state === "waiting" && !isCancelled) this.#press();
    this.#release();
    this.#send({ leave: {} });
  }

  #press() {
    this.#state = "dragging";
    this.#button(LEFT, true);
  }

  #release() {
    if (this.#state === "dragging") this.#button(LEFT, false);
    if (this.#state === "pinching") this.#button(MIDDLE, false);
    this.#state = "done";
  }

  #pinch() {
    const [a, b] = this.#places.values();
    const spread = Math.max(1, distance(a, b));
    this.#moveTo([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
    if (this.#spread) {
      // With Ctrl the wheel zooms even where it would scroll, as in the editor's grid.
      this.#send({ modifiers: { shift: false, alt: false, command: true } });
      this.#send({ wheel: { by: [0, SCROLL_TO_DOUBLE * Math.log2(spread / this.#spread)] } });
      this.#send({ modifiers: { shift: false, alt: false, command: false } });
    }
    this.#spread = spread;
  }

  /** @param {Pair} at */
  #moveTo(at) {
    this.#pointer = at;
    this.#send({ move: { at } });
  }

  /** @type {(button: number, isDown: boolean) => void} */
  #button(button, isDown) {
    this.#send({ button: { at: this.#pointer, button, is_down: isDown } });
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 * @param {() => void} flush Acts on the input now: Safari allows the clipboard and the keyboard only within a click.
 */
export function listenToPointer(canvas, send, flush) {
  const fingers = new Fingers(send, () => canvas.style.cursor === "text");
  /** @type {(event: MouseEvent) => Pair} */
  const place = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  /** @param {PointerEvent} event */
  const onPointer = (event) => {
    const at = place(event);
    const ends = event.type === "pointerup" || event.type === "pointercancel";
    if (event.type === "pointerdown") {
      canvas.setPointerCapture(event.pointerId);
      takeKeyboard();
    }
    if (event.pointerType !== "touch") {
      sendModifiers(event, send);
      send({ move: { at } });
      // A second button comes as a move. `buttons` has the middle and the right one the other way round.
      const isDown = Boolean(event.buttons & [1, 4, 2][event.button]);
      if (event.button >= 0) send({ button: { at, button: event.button, is_down: isDown } });
    } else if (event.type === "pointerdown") fingers.down(event.pointerId, at);
    else if (ends) fingers.up(event.pointerId, event.type === "pointercancel");
    else fingers.move(event.pointerId, at);
    // A tap is a press and a release, which take a frame each.
    if (ends) for (let frame = 0; frame < 2; frame++) flush();
    // The window must say what is under a finger before that moves.
    else if (event.type === "pointerdown" && event.pointerType === "touch") flush();
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, onPointer);
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && send({ leave: {} }));
  // The one would take the focus from the text area, and the other would cover a drag with the right button.
  for (const type of ["mousedown", "contextmenu"]) canvas.addEventListener(type, (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    event.preventDefault();
    sendModifiers(event, send);
    // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
    const isPinch = event.ctrlKey && event.deltaMode === 0 && Math.abs(event.deltaY) < 50;
    const unit = isPinch ? SCROLL_TO_DOUBLE / 70 : WHEEL_UNITS[event.deltaMode];
    send({ wheel: { by: [-event.deltaX * unit, -event.deltaY * unit] } });
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}
