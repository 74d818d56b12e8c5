// Small pictures that face the head in a headset: labels, markers and cards. They have no depth.
import { programOf } from "../beam.js";

const VERTEX = `#version 300 es
uniform mat4 projection, view;
uniform vec3 spot, head;
uniform vec4 box;
uniform vec3 facing;
out vec2 place;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), at = box.xy + corner * box.zw;
  vec3 back = facing == vec3(0) ? normalize(head - spot) : facing;
  vec3 right = normalize(vec3(back.z, 0, -back.x) + vec3(1e-5, 0, 0));
  place = vec2(corner.x, 1.0 - corner.y);
  gl_Position = projection * view * vec4(spot + at.x * right + at.y * cross(back, right), 1);
  gl_Position.z = 0.5 * gl_Position.w - 0.001;
}`;
const FRAGMENT = `#version 300 es
precision mediump float;
uniform sampler2D picture;
uniform float opacity;
in vec2 place;
out vec4 color;
void main() { color = texture(picture, place, -0.5) * vec4(1, 1, 1, opacity); }`;

/**
 * @typedef {object} Billboard
 * @property {string} slot It keeps one texture, which is painted again when `key` changes.
 * @property {string} key
 * @property {(pen: CanvasRenderingContext2D) => void} paint It sets the canvas's size first.
 * @property {number[]} spot In the room.
 * @property {number} width In metres.
 * @property {number[]} anchor Where the spot is on it, in its widths and heights from bottom left.
 * @property {number[]} [facing] A direction, in place of that to the head.
 * @property {number} [opacity]
 */

/** @typedef {{ text: string, color?: string, isBold?: boolean, heading?: string }} Line */

const [WIDTH, PADDING, LINE_HEIGHT, HEADING_WIDTH, MOST_LINES] = [560, 20, 42, 170, 12];

/** @param {boolean} [isBold] */
const fontOf = (isBold) => `${isBold ? "bold " : ""}30px system-ui, sans-serif`;

/** @param {CanvasRenderingContext2D} pen @param {Line} line @returns {Line[]} */
function wrapped(pen, line) {
  const room = WIDTH - 2 * PADDING - (line.heading ? HEADING_WIDTH : 0);
  const rows = [""];
  pen.font = fontOf(line.isBold);
  // A long run with no spaces, as in Chinese, may break anywhere.
  for (const word of line.text.slice(0, 1000).match(/\n|[^\S\n]*\S{1,14}/gu) ?? []) {
    if (word === "\n" || pen.measureText(rows.at(-1) + word).width > room) rows.push(word.trim());
    else rows[rows.length - 1] += word;
  }
  return rows.map((text, i) => ({ ...line, text, heading: line.heading && (i === 0 ? line.heading : " ") }));
}

/** The members of a billboard with lines of text. @param {Line[]} lines @returns {Pick<Billboard, "key" | "paint">} */
export const panelOf = (lines) => ({
  key: JSON.stringify(lines),
  paint(pen) {
    const rows = lines.flatMap((line) => wrapped(pen, line));
    if (rows.length > MOST_LINES) rows.splice(MOST_LINES - 1, Infinity, { text: "… the rest is on the page" });
    const height = rows.length * LINE_HEIGHT + 2 * PADDING;
    Object.assign(pen.canvas, { width: WIDTH, height });
    pen.fillStyle = "#14161aee";
    pen.roundRect(0, 0, WIDTH, height, PADDING);
    pen.fill();
    pen.textBaseline = "middle";
    rows.forEach(({ text, color, isBold, heading }, i) => {
      const y = PADDING + (i + 0.5) * LINE_HEIGHT, indent = heading ? HEADING_WIDTH : 0;
      Object.assign(pen, { font: fontOf(true), fillStyle: "#7ab8ff" });
      pen.fillText(heading ?? "", PADDING, y, HEADING_WIDTH - 10);
      Object.assign(pen, { font: fontOf(isBold), fillStyle: color ?? "#f2f4f7" });
      pen.fillText(text, PADDING + indent, y, WIDTH - 2 * PADDING - indent);
    });
  },
});

export class Billboards {
  /** @type {Map<string, { key: string, texture: WebGLTexture, shape: number }>} */
  #slots = new Map();
  #pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = programOf(gl, VERTEX, FRAGMENT);
  }

  /** Binds its texture, and returns its height over its width. @param {Billboard} billboard */
  #bind({ slot, key, paint }) {
    const { gl } = this;
    const known = this.#slots.get(slot), { canvas } = this.#pen;
    const texture = known?.texture ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known?.key === key) return known.shape;
    paint(this.#pen);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    this.#slots.set(slot, { key, texture, shape: canvas.height / canvas.width });
    return canvas.height / canvas.width;
  }

  /** @param {XRView} view @param {number[]} head @param {Billboard[]} billboards */
  draw(view, head, billboards) {
    const { gl, program } = this;
    /** @param {string} name */
    const uniform = (name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.bindVertexArray(null);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindSampler(0, null);
    for (const test of [gl.DEPTH_TEST, gl.CULL_FACE]) gl.disable(test);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    gl.uniformMatrix4fv(uniform("projection"), false, view.projectionMatrix);
    gl.uniformMatrix4fv(uniform("view"), false, view.transform.inverse.matrix);
    gl.uniform3fv(uniform("head"), head.slice(0, 3));
    for (const billboard of billboards) {
      const { spot, width, anchor, facing = [0, 0, 0], opacity = 1 } = billboard;
      const height = width * this.#bind(billboard);
      gl.uniform3fv(uniform("spot"), spot);
      gl.uniform3fv(uniform("facing"), facing);
      gl.uniform4f(uniform("box"), -anchor[0] * width, -anchor[1] * height, width, height);
      gl.uniform1f(uniform("opacity"), opacity);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    gl.disable(gl.BLEND);
  }

  close() {
    this.gl.deleteProgram(this.program);
    for (const { texture } of this.#slots.values()) this.gl.deleteTexture(texture);
  }
}
