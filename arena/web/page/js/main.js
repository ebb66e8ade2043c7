// Starts the page, and joins its parts to the program.

import { followAddress, isReload, recordSteps } from "./address.js";
import { download, element, setText, showFailure } from "./dom.js";
import { acceptFiles, chooseFiles } from "./files.js";
import { Frames } from "./frames.js";
import { challenge, findHill } from "./hill.js";
import { copy, followCaret, listenToKeys, paste, takeKeyboard } from "./keyboard.js";
import { Painter } from "./painter.js";
import { listenToPointer } from "./pointer.js";
import { connect, loadProgram } from "./program.js";
import { FileStore, keepTabSession, tabSession } from "./storage.js";
import { Workers } from "./workers.js";

/** @import { Calls, Hill, Input, Send, Step } from "./protocol.js" */
/** @import { Ask } from "./program.js" */

const NO_WEBGL =
  "CoreLife draws with WebGL, which this browser lacks or has turned off. " +
  "Turn on hardware acceleration in its settings, or try another browser.";

const canvas = element("canvas", HTMLCanvasElement);
const frames = new Frames();
/** @type {Send} */
const send = (input) => frames.send(input);
const store = new FileStore((path) => send({ changed: { path } }));
const isSingleFile = Boolean(document.getElementById("packed-program"));
let hasFailed = false;

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {Painter} painter
 * @param {Workers} workers
 * @param {Hill | null} hill
 * @returns {Calls}
 */
function calls(painter, workers, hill) {
  return {
    read({ path, limit }) {
      const bytes = store.read(path);
      const isTooLarge = bytes !== null && bytes.length > limit;
      return isTooLarge ? { Err: `it is larger than the limit of ${limit.toLocaleString("en")} bytes` } : { Ok: bytes };
    },
    write: ({ path, bytes }) => store.write(path, bytes),
    remove: ({ path }) => ({ Ok: store.remove(path) ?? null }),
    paths: () => store.paths(),
    download: ({ name, bytes }) => download(name, bytes),
    choose_files: chooseFiles,
    date: () => Date.now(),
    copy: ({ text }) => void copy(text, send),
    paste: () => void paste(send),
    challenge: (draft) => void (hill && challenge(hill, draft)),
    send_errand: ({ worker, json }) => workers.send(worker, json),
    end_worker: ({ worker }) => workers.end(worker),
    texture: (change) => painter.changeTexture(change),
    free_texture: ({ id }) => painter.freeTexture(id),
  };
}

/**
 * An action that asks the program for something. After a panic the program cannot go on, and the page says so.
 * @template {unknown[]} Arguments
 * @template Answer
 * @param {(...values: Arguments) => Answer} action
 * @returns {(...values: Arguments) => Answer | undefined}
 */
function guarded(action) {
  return (...values) => {
    try {
      return hasFailed ? undefined : action(...values);
    } catch (error) {
      hasFailed = true;
      frames.stop();
      console.error(error);
      showFailure(`CoreLife has stopped: ${reasonOf(error)}. Reload the page to go on from where you were.`);
      return undefined;
    }
  };
}

/**
 * @param {Ask} ask
 * @param {Painter} painter
 * @param {Workers} workers
 */
function run(ask, painter, workers) {
  if (!isReload() || !tabSession().session) followAddress(ask);
  /** @type {Step[]} */
  const waitingSteps = [];
  const onStep = () => {
    waitingSteps.length = 0;
    followAddress(ask);
    frames.request();
  };
  addEventListener("popstate", guarded(onStep));

  /** @param {Input[]} input */
  const draw = (input) => {
    const { width, height } = canvas.getBoundingClientRect();
    const size = painter.begin([width, height], devicePixelRatio);
    const drawn = ask("frame", { size, scale: devicePixelRatio, input });
    canvas.style.cursor = drawn.cursor;
    followCaret(drawn.caret);
    recordSteps([...waitingSteps.splice(0), ...drawn.steps]);
    setText("result", drawn.result_text);
    setText("screen", drawn.screen_text);
    element("cover", HTMLElement).hidden = true;
    return drawn;
  };
  frames.start(guarded(draw), guarded(() => ask("work", { is_hidden: document.hidden })));
  workers.onAnswer = guarded((worker, json) => {
    ask("from_worker", { worker, json });
    frames.work();
  });

  /** Returns whether leaving now would lose something. */
  const prepareToLeave = guarded(() => {
    const stored = ask("keep_work", {});
    // Changing the address now could cancel the way out, so that waits for a frame.
    stored.steps.forEach((step) => keepTabSession(step.session));
    waitingSteps.push(...stored.steps);
    frames.request();
    return !stored.is_safe;
  });
  // A phone may close a hidden page with no further word, and iOS has no beforeunload.
  document.addEventListener("visibilitychange", prepareToLeave);
  addEventListener("pagehide", prepareToLeave);
  addEventListener("beforeunload", (event) => prepareToLeave() && event.preventDefault());

  // Resizing clears the canvas, so it is drawn again before it is seen.
  new ResizeObserver(() => frames.drawNow()).observe(canvas);
  const watchScale = () => {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchScale, { once: true });
    frames.request();
  };
  watchScale();
  listenToKeys(send);
  listenToPointer(canvas, send, () => frames.drawNow());
  acceptFiles(store, send);
  takeKeyboard();
}

async function start() {
  element("manual", HTMLElement).hidden = isSingleFile;
  const painter = Painter.of(canvas, () => frames.request());
  if (!painter) return showFailure(NO_WEBGL);
  const progress = element("progress", HTMLProgressElement);
  const loading = loadProgram((fraction) => (progress.value = fraction));
  const [module, hill] = await Promise.all([loading, isSingleFile ? null : findHill()]);
  const workers = new Workers(module);
  const ask = await connect(module, calls(painter, workers, hill), painter);
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const opening = { seed, site: location.href, workers: workers.count, hill_settings: hill?.settings ?? null };
  ask("start", { ...opening, ...tabSession() });
  run(ask, painter, workers);
  // A browser allows this only over https or from localhost. Elsewhere the page just needs its server.
  if (!isSingleFile) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((error) => showFailure(`CoreLife could not start: ${reasonOf(error)}.`));
