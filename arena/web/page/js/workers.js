// The web workers that Score and Tune run on. The program decides who does what: see pool.rs.

/** @import { Result } from "./protocol.js" */

/** Each has a copy of the program's memory, and the page's thread could keep no more of them busy. */
const MOST_WORKERS = 16;

export class Workers {
  count = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
  /** @type {(worker: number, json: Result<string>) => void} */
  onAnswer = () => {};
  /** @type {Map<number, Worker>} */
  #running = new Map();
  #module;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** @type {(number: number, errand: string) => void} */
  send(number, errand) {
    (this.#running.get(number) ?? this.#start(number)).postMessage(errand);
  }

  /** @param {number} number */
  end(number) {
    this.#running.get(number)?.terminate();
    this.#running.delete(number);
  }

  /** @param {number} number */
  #start(number) {
    const worker = new Worker(import.meta.resolve("./worker.js"), { type: "module" });
    // What a worker sent before it was ended may still arrive.
    const isCurrent = () => this.#running.get(number) === worker;
    worker.onmessage = ({ data }) => isCurrent() && this.onAnswer(number, { Ok: data });
    worker.onerror = ({ message }) => {
      if (!isCurrent()) return;
      this.end(number);
      this.onAnswer(number, { Err: `a web worker has failed: ${message ?? "its script did not load"}` });
    };
    worker.postMessage(this.#module);
    this.#running.set(number, worker);
    return worker;
  }
}
