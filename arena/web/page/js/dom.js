// The page's own elements: finding them, the alert, and downloads.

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
 * A message as a sentence of its own.
 * @param {string} message
 */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (message.endsWith(".") ? "" : ".");
}

/**
 * Shows a message above the window until it is dismissed.
 * @param {string} message
 * @param {() => void} [onDownload] Offers a download beside it.
 */
export function showAlert(message, onDownload) {
  const offer = element("alert-download", HTMLButtonElement);
  offer.hidden = !onDownload;
  offer.onclick = onDownload ?? null;
  element("alert-dismiss", HTMLButtonElement).onclick = () => {
    hideAlert();
    element("keyboard", HTMLElement).focus();
  };
  element("alert", HTMLElement).hidden = false;
  setText("alert-text", message);
}

export function hideAlert() {
  element("alert", HTMLElement).hidden = true;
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
