// Keys, text and the clipboard. They all go through one unseen text area, so that the browser composes dead keys
// and a phone brings up its keyboard.

import { element } from "./dom.js";

/** @import { Pair, Send } from "./protocol.js" */

/** Keys that the browser keeps: with Ctrl for its tabs, zoom, reloading and clipboard, and alone for its own tools. */
const BROWSER_COMMANDS = /^([cvxlnqrtwij0-9=+-]|Tab|PageUp|PageDown)$/;
const BROWSER_KEYS = /^(F[5-7]|F1[12]|Browser.*)$/;

/** On Linux a dead `^` raises a digit, a bracket or a sign. These are the raised ones. */
const RAISED = /[⁰¹²³⁴-⁾]/g;

const area = element("keyboard", HTMLTextAreaElement);

/**
 * @param {KeyboardEvent | MouseEvent} event
 * @param {Send} send
 */
export function sendModifiers(event, send) {
  // Windows reports AltGr as Ctrl and Alt, and it only types a character.
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  send({ modifiers: { shift: event.shiftKey, alt: event.altKey, command } });
  return command;
}

/**
 * A key's name, with a letter in lower case. A shortcut in another alphabet goes by the key's place, as the browser's do.
 * @param {KeyboardEvent} event
 * @param {boolean} isShortcut
 */
function nameOf({ key, code }, isShortcut) {
  const isOtherAlphabet = /^[^ -~]$/u.test(key) && /^Key[A-Z]$/.test(code);
  const name = isShortcut && isOtherAlphabet ? code.slice(-1) : key;
  return name.length === 1 ? name.toLowerCase() : name;
}

/** @param {string} raised */
const lowered = (raised) => `^${raised.normalize("NFKC").replace("\u2212", "-")}`;

/** @param {Send} send */
export function listenToKeys(send) {
  let previous = "";
  /** Whether a dead key or an input method made the text that is coming. `²` may have a key of its own. */
  let isComposed = false;
  /** @param {string} name */
  const press = (name) => {
    send({ key: { name, is_down: true } });
    // A Mac reports no release of a key while Command is down, and the window heeds only presses.
    send({ key: { name, is_down: false } });
  };
  area.addEventListener("keydown", (event) => {
    const command = sendModifiers(event, send);
    const name = nameOf(event, command);
    isComposed ||= name === "Dead";
    const leaves = name === "Tab" && previous === "Escape";
    if (name !== "Shift") previous = name;
    if (event.isComposing || leaves || BROWSER_KEYS.test(name) || (event.altKey && name.startsWith("Arrow"))) return;
    if (command && (name === "c" || name === "x")) send(name === "c" ? { copy: {} } : { cut: {} });
    // The space bar presses a button too.
    if (name === " " && !command) press(name);
    // A key that types does so by the text that follows.
    const types = name.length === 1 || ["Dead", "Process", "Unidentified"].includes(name);
    if (command ? BROWSER_COMMANDS.test(name) : types) return;
    if (name === "Insert" || (name === "Delete" && event.shiftKey)) return;
    event.preventDefault();
    press(name);
  });
  area.addEventListener("keyup", (event) => sendModifiers(event, send));
  area.addEventListener("blur", () => send({ modifiers: { shift: false, alt: false, command: false } }));

  const sendText = () => {
    area.classList.remove("composing");
    if (!area.value) return;
    const text = area.value.replace(isComposed ? RAISED : /⁽/g, lowered);
    // A phone's keyboard may type its Enter, which must end a cell as the key does.
    if (text === "\n") press("Enter");
    else send({ text: { text } });
    area.value = "";
    isComposed = false;
  };
  area.addEventListener("compositionstart", () => {
    isComposed = true;
    area.classList.add("composing");
  });
  // A phone's keyboard may not name its keys.
  area.addEventListener("beforeinput", ({ inputType }) => {
    if (inputType === "deleteContentBackward" && !area.value) press("Backspace");
  });
  element("copy", HTMLDialogElement).addEventListener("close", () => {
    // The browser gives the focus back but not the caret, and with no caret nothing is typed.
    area.blur();
    takeKeyboard();
  });
  area.addEventListener("compositionend", sendText);
  area.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) sendText();
  });
  area.addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain");
    if (text) send({ paste: { text } });
  });
}

export function takeKeyboard() {
  area.focus({ preventScroll: true });
}

/**
 * Follows the window's text fields. A phone shows its keyboard only while one of them has the caret.
 * @param {Pair | null} caret
 */
export function followCaret(caret) {
  if (caret) Object.assign(area.style, { left: `${caret[0]}px`, top: `${caret[1]}px` });
  const mode = caret ? "text" : "none";
  if (area.inputMode === mode) return;
  area.inputMode = mode;
  if (document.activeElement === area && matchMedia("(pointer: coarse)").matches) {
    // The mode is read only when the focus arrives.
    area.blur();
    takeKeyboard();
  }
}

/**
 * Puts text on the clipboard, or shows it to be copied by hand: a page from a plain http server may not do it.
 * @param {string} text
 * @param {Send} send
 */
export async function copy(text, send) {
  try {
    await navigator.clipboard.writeText(text);
    send({ copied: {} });
  } catch {
    const shown = element("copy-text", HTMLTextAreaElement);
    shown.value = text;
    element("copy", HTMLDialogElement).showModal();
    shown.select();
  }
}

/** @param {Send} send */
export async function paste(send) {
  try {
    send({ clipboard: { text: { Ok: await navigator.clipboard.readText() } } });
  } catch {
    send({ clipboard: { text: { Err: "the browser does not let this button read the clipboard, so press Ctrl+V" } } });
  }
}
