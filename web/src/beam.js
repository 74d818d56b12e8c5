// Draws a controller's ray over an eye's picture, as two crossed strips.

const VERTEX = `#version 300 es
uniform mat4 projection, view, hand;
uniform float reach;
void main() {
  float side = float(gl_VertexID & 1) - 0.5, along = float(gl_VertexID >> 1) * reach;
  vec2 across = (gl_InstanceID == 0 ? vec2(side, 0) : vec2(0, side)) * (0.004 + 0.004 * along);
  gl_Position = projection * view * hand * vec4(across, -along, 1);
  gl_Position.z = 0.5 * gl_Position.w - 0.001;
}`;
const FRAGMENT = `#version 300 es
precision mediump float;
uniform vec4 tint;
out vec4 color;
void main() { color = tint; }`;

/** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
export function programOf(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const text of [vertex, fragment]) {
    const shader = gl.createShader(text === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) throw new Error("the WebGL context has been lost");
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  return program;
}

export class Beam {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = programOf(gl, VERTEX, FRAGMENT);
  }

  /**
   * @param {XRView} view
   * @param {XRRigidTransform} hand
   * @param {number} reach
   * @param {boolean} isOnSensor
   */
  draw(view, hand, reach, isOnSensor) {
    const { gl, program } = this;
    /** @param {string} name */
    const uniform = (name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.bindVertexArray(null);
    for (const test of [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND]) gl.disable(test);
    gl.uniformMatrix4fv(uniform("projection"), false, view.projectionMatrix);
    gl.uniformMatrix4fv(uniform("view"), false, view.transform.inverse.matrix);
    gl.uniformMatrix4fv(uniform("hand"), false, hand.matrix);
    gl.uniform1f(uniform("reach"), reach);
    gl.uniform4fv(uniform("tint"), isOnSensor ? [1, 0.8, 0.2, 1] : [0.6, 0.8, 1, 1]);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, 2);
  }

  close() {
    this.gl.deleteProgram(this.program);
  }
}
