// The page's own elements: finding them, the cover, and downloads.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Sets an element's text, unless it has it already: a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Covers the window with the reason that it cannot go on.
 * @param {string} message
 */
export function showFailure(message) {
  element("cover", HTMLElement).hidden = false;
  element("progress", HTMLElement).hidden = true;
  setText("cover-text", message);
  setText("result", message);
}

/**
 * @param {string} name
 * @param {string} bytes One character for each.
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
