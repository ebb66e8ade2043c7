// The WebAssembly program: loading it, and the messages to and from it. bridge.rs is the other side.

/** @import { Calls, Requests } from "./protocol.js" */
/** @import { Painter } from "./painter.js" */

const VERTEX_BYTES = 20;

/**
 * Fetches the program, or unpacks it if it is in the page, as it is in standalone.html.
 * @param {(fraction: number) => void} onProgress
 */
export async function loadProgram(onProgress) {
  const packed = document.getElementById("packed-program")?.textContent;
  const response = await fetch(packed ? `data:application/gzip;base64,${packed}` : "corelife.wasm");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for corelife.wasm`);
  const body = packed ? response.body.pipeThrough(new DecompressionStream("gzip")) : response.body;
  // Content-Length would be that of the compressed file, if the server compresses it.
  const total = Number(document.body.dataset.programBytes);
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      loaded += chunk.length;
      onProgress(loaded / total);
      stream.enqueue(chunk);
    },
  });
  // Not every file server knows this type, which is needed to compile while loading.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body.pipeThrough(counter), { headers }));
}

/**
 * Starts the program, and returns the function through which it is asked for things.
 * @param {WebAssembly.Module} module
 * @param {Partial<Calls>} calls
 * @param {Painter | null} painter A worker has none.
 */
export async function connect(module, calls, painter) {
  let waiting = new Uint8Array();
  /** @type {any} */
  let answer;
  /** @type {Record<string, (details: any) => unknown>} */
  const handlers = {
    ...calls,
    answer: ({ value }) => void (answer = value),
    panic: ({ message }) => {
      throw new Error(message);
    },
  };

  /** @param {unknown} message */
  const post = (message) => {
    // JSON can hold half a character, as when a name is cut short, but Rust cannot.
    const json = JSON.stringify(message ?? null, (_, value) => value?.toWellFormed?.() ?? value);
    waiting = new TextEncoder().encode(json);
    return waiting.length;
  };
  /** @type {(address: number, length: number) => Uint8Array} */
  const bytes = (address, length) => new Uint8Array(memory.buffer, address >>> 0, length);

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const imports = {
    now: () => performance.now(),
    call(address, length) {
      const [[name, details]] = Object.entries(JSON.parse(new TextDecoder().decode(bytes(address, length))));
      return post(handlers[name](details));
    },
    take_message: (address) => bytes(address, waiting.length).set(waiting),
    fill_texture: (address, length) => painter?.fillTexture(bytes(address, length)),
    select: (texture, left, top, right, bottom) => painter?.select(texture, [left, top, right, bottom]),
    draw_triangles: (vertices, vertexCount, indices, indexCount) =>
      painter?.draw(bytes(vertices, vertexCount * VERTEX_BYTES), bytes(indices, indexCount * 4)),
  };
  const { exports } = await WebAssembly.instantiate(module, { page: imports });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const request = /** @type {(length: number) => void} */ (exports.corelife_request);

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name][0]} details
   * @returns {Requests[Name][1]}
   */
  return function ask(name, details) {
    request(post({ [name]: details }));
    return answer;
  };
}

/** @typedef {Awaited<ReturnType<typeof connect>>} Ask */
