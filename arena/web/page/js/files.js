// The list of the user's files, and the ways in and out for a file: the chooser, dropping, and downloads.

import { download, element, showAlert } from "./dom.js";
import { takeKeyboard } from "./keyboard.js";
import { RECOVERY, fileName } from "./storage.js";

/** @import { Send } from "./protocol.js" */
/** @import { FileStore } from "./storage.js" */

const LARGEST_FILE_MIB = 32;

/**
 * A file's bytes, with a character for each.
 * @param {File} file
 */
async function bytesOf(file) {
  if (file.size > LARGEST_FILE_MIB << 20) throw new Error(`it is larger than the page's limit of ${LARGEST_FILE_MIB} MiB`);
  const [bytes, step] = [new Uint8Array(await file.arrayBuffer()), 8192];
  let text = "";
  for (let at = 0; at < bytes.length; at += step) text += String.fromCharCode(...bytes.subarray(at, at + step));
  return text;
}

/**
 * @param {FileStore} store
 * @param {Send} send
 */
export function offerFiles(store, send) {
  const dialog = element("files", HTMLDialogElement);
  const chooser = element("chooser", HTMLInputElement);

  /** @param {string[]} paths */
  const open = (paths) => {
    dialog.close();
    send({ opened: { paths } });
    takeKeyboard();
  };

  /** @param {File[]} files */
  const takeIn = async (files) => {
    const paths = [];
    for (const file of files) {
      try {
        paths.push(store.add(file.name, await bytesOf(file)));
      } catch (error) {
        showAlert(`Cannot open ${file.name}: ${error instanceof Error ? error.message : error}.`);
      }
    }
    open(paths);
  };

  /** @param {string} path */
  const remove = (path) => {
    if (!confirm(`Delete ${fileName(path)} from this browser?`)) return;
    store.remove(path);
    send({ changed: { path } });
    list();
  };

  /** @param {string} path */
  const row = (path) => {
    const [item, label] = [document.createElement("li"), document.createElement("span")];
    label.textContent = path.replace(/^\/(files\/)?/, "");
    const save = () => download(fileName(path), store.read(path) ?? "");
    const actions = { Open: () => open([path]), Download: save, Delete: () => remove(path) };
    const buttons = Object.entries(actions).map(([textContent, onclick]) => {
      const ariaLabel = `${textContent} ${label.textContent}`;
      return Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick });
    });
    item.append(label, ...buttons);
    return item;
  };

  const list = () => {
    const paths = store.paths().filter((path) => !path.startsWith(RECOVERY));
    element("file-list", HTMLElement).replaceChildren(...paths.map(row));
    element("no-files", HTMLElement).hidden = paths.length > 0;
  };

  const button = element("show-files", HTMLButtonElement);
  button.disabled = false;
  button.addEventListener("click", () => {
    list();
    dialog.showModal();
  });
  dialog.addEventListener("close", takeKeyboard);
  element("choose", HTMLElement).addEventListener("click", () => chooser.click());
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
