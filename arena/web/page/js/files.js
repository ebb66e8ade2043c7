// The ways in for a file from the device: the chooser, and dropping.

import { element } from "./dom.js";

/** @import { Send } from "./protocol.js" */
/** @import { FileStore } from "./storage.js" */

const LARGEST_FILE_MIB = 32;
/** The most bytes to pass as the arguments of one call. */
const STEP = 8192;

const chooser = element("chooser", HTMLInputElement);

/**
 * A file's bytes, with a character for each.
 * @param {File} file
 */
async function bytesOf(file) {
  if (file.size > LARGEST_FILE_MIB << 20) throw new Error(`it is larger than the page's limit of ${LARGEST_FILE_MIB} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text = "";
  for (let at = 0; at < bytes.length; at += STEP) text += String.fromCharCode(...bytes.subarray(at, at + STEP));
  return text;
}

export function chooseFiles() {
  chooser.click();
}

/**
 * @param {FileStore} store
 * @param {Send} send
 */
export function acceptFiles(store, send) {
  /** @param {File[]} files */
  const takeIn = async (files) => {
    const paths = [];
    for (const file of files) {
      try {
        const { path, problem } = store.add(file.name, await bytesOf(file));
        paths.push(path);
        if (problem) send({ failed: { message: `${file.name} is open, but will be gone after a reload: ${problem}.` } });
      } catch (error) {
        send({ failed: { message: `Cannot open ${file.name}: ${error instanceof Error ? error.message : error}.` } });
      }
    }
    send({ opened: { paths } });
  };

  chooser.addEventListener("change", () => {
    takeIn([...(chooser.files ?? [])]);
    // Choosing the same file again must count as a change.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    takeIn([...(event.dataTransfer?.files ?? [])]);
  });
}
