// Draws the program's triangles with WebGL.

/** @import { Pair, TextureChange } from "./protocol.js" */
/** @typedef {{ size: Pair, isSmooth: boolean, pixels: Uint8Array, onCard: WebGLTexture | null }} Texture */

const VERTEX_SHADER = `
  uniform vec2 size;
  attribute vec2 point, place; attribute vec4 colour;
  varying highp vec2 texel; varying mediump vec4 tint;
  void main() { gl_Position = vec4((point / size - 0.5) * vec2(2, -2), 0, 1); texel = place; tint = colour; }`;
const FRAGMENT_SHADER = `
  uniform sampler2D image;
  varying highp vec2 texel; varying mediump vec4 tint;
  void main() { gl_FragColor = tint * texture2D(image, texel); }`;

export class Painter {
  /**
   * Their pixels are kept, since a phone takes the graphics card away from a page in the background.
   * @type {Map<number, Texture>}
   */
  #textures = new Map();
  /** @type {TextureChange | undefined} */
  #change;
  /** @type {WebGLUniformLocation | null} */
  #size = null;
  #scale = 1;
  #gl;

  /**
   * A painter for this canvas, or null if the browser has no WebGL.
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} redraw
   */
  static of(canvas, redraw) {
    const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
    if (!gl) return null;
    const painter = new Painter(gl);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      painter.#setUp();
      redraw();
    });
    return painter;
  }

  /** @param {WebGLRenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#setUp();
  }

  #setUp() {
    const gl = this.#gl;
    gl.getExtension("OES_element_index_uint");
    const program = gl.createProgram();
    for (const source of [VERTEX_SHADER, FRAGMENT_SHADER]) {
      const shader = gl.createShader(source === VERTEX_SHADER ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      if (!shader) return;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.#size = gl.getUniformLocation(program, "size");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    ["point", "place", "colour"].forEach((name, index) => {
      const location = gl.getAttribLocation(program, name);
      const isColour = name === "colour";
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, isColour ? 4 : 2, isColour ? gl.UNSIGNED_BYTE : gl.FLOAT, isColour, 20, 8 * index);
    });
    // The colours are already multiplied by their opacity.
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
    for (const texture of this.#textures.values()) texture.onCard = null;
  }

  /**
   * Begins a frame on a canvas of about this many points, and returns its exact size in points.
   * @param {Pair} points
   * @param {number} scale Pixels to a point.
   * @returns {Pair}
   */
  begin(points, scale) {
    const gl = this.#gl;
    const [width, height] = points.map((side) => Math.max(1, Math.round(side * scale)));
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    this.#scale = scale;
    gl.viewport(0, 0, width, height);
    gl.uniform2f(this.#size, width / scale, height / scale);
    return [width / scale, height / scale];
  }

  /** @param {TextureChange} change */
  changeTexture(change) {
    this.#change = change;
  }

  /** @param {Uint8Array} pixels Those of the last change. */
  fillTexture(pixels) {
    if (!this.#change) return;
    const { id, position, size, is_smooth: isSmooth } = this.#change;
    const old = this.#textures.get(id);
    this.freeTexture(id);
    if (!old || !position) return void this.#textures.set(id, { size, isSmooth, pixels: pixels.slice(), onCard: null });
    const [left, top] = position;
    const [width, height] = size;
    for (let y = 0; y < height; y++) {
      old.pixels.set(pixels.subarray(4 * y * width, 4 * (y + 1) * width), 4 * ((top + y) * old.size[0] + left));
    }
    this.#textures.set(id, { ...old, onCard: null });
  }

  /** @param {number} id */
  freeTexture(id) {
    this.#gl.deleteTexture(this.#textures.get(id)?.onCard ?? null);
    this.#textures.delete(id);
  }

  /**
   * Chooses the texture of the next triangles, and the rectangle that they must stay in.
   * @param {number} id
   * @param {number[]} edges Left, top, right and bottom, in points.
   */
  select(id, edges) {
    const gl = this.#gl;
    const [left, top, right, bottom] = edges.map((edge) => Math.round(Math.min(Math.max(edge * this.#scale, 0), 1e5)));
    gl.scissor(left, gl.canvas.height - bottom, Math.max(0, right - left), Math.max(0, bottom - top));
    const texture = this.#textures.get(id);
    if (!texture || texture.onCard) return gl.bindTexture(gl.TEXTURE_2D, texture?.onCard ?? null);
    texture.onCard = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture.onCard);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, ...texture.size, 0, gl.RGBA, gl.UNSIGNED_BYTE, texture.pixels);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D, filter, texture.isSmooth ? gl.LINEAR : gl.NEAREST);
    }
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
  }

  /**
   * @param {Uint8Array} vertices
   * @param {Uint8Array} indices Of four bytes each.
   */
  draw(vertices, indices) {
    const gl = this.#gl;
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW);
    gl.drawElements(gl.TRIANGLES, indices.length / 4, gl.UNSIGNED_INT, 0);
  }
}
