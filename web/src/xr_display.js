// Lends a screen to a WebXR session, and draws its world for each eye.
import { Beam } from "./beam.js";

/** @typedef {import("./world.js").World} World */
/** @typedef {import("./screen.js").Screen} Screen */
/** @typedef {{ session: XRSession, layer: XRWebGLLayer, space: XRReferenceSpace }} Opened */

const [DEAD_ZONE, LONGEST_STRIDE] = [0.15, 0.1];
export const BEAM_INTO_NOTHING = 3;

export const hasHeadset = async () =>
  Boolean(await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false));

/** @param {XRRigidTransform} transform */
export const numbersOf = ({ position: p, orientation: q }) => [p.x, p.y, p.z, q.x, q.y, q.z, q.w];

/**
 * Right and ahead, from a thumbstick or else a touchpad.
 * @param {XRInputSource | undefined} source
 */
export function stickOf(source) {
  const [padX = 0, padY = 0, x = padX, y = padY] = source?.gamepad?.axes ?? [];
  return [x, -y].map((value) => (Math.abs(value) > DEAD_ZONE ? value : 0));
}

/** @param {Screen} screen @param {XRSessionInit} [options] @returns {Promise<Opened>} */
export async function openSession({ gl }, options) {
  const session = await navigator.xr?.requestSession("immersive-vr", options);
  if (!session) throw new Error("this browser has no WebXR");
  try {
    await gl.makeXRCompatible();
    const layer = new XRWebGLLayer(session, gl, { antialias: false, depth: false });
    await session.updateRenderState({ baseLayer: layer });
    return { session, layer, space: await session.requestReferenceSpace("local") };
  } catch (error) {
    await session.end();
    throw error;
  }
}

/**
 * What a subclass supplies.
 * @typedef {object} Hooks
 * @property {(world: World, head: number[]) => void} begin Places the room in a new world.
 * @property {(world: World, frame: XRFrame, viewer: XRViewerPose, seconds: number) => void} frame
 */

export class XrDisplay {
  /**
   * The world in which the room has been placed.
   * @type {World | undefined}
   */
  #placed;
  #lastTime = 0;
  #eyeSize = "";

  /** @param {Screen} screen @param {Opened} opened @param {() => void} onEnd */
  constructor(screen, { session, layer, space }, onEnd) {
    const { gl } = screen;
    this.screen = screen;
    this.session = session;
    this.layer = layer;
    this.space = space;
    this.beam = new Beam(gl);
    this.eye = { framebuffer: gl.createFramebuffer(), color: gl.createRenderbuffer(), handle: 0 };
    session.addEventListener("end", () => {
      gl.deleteFramebuffer(this.eye.framebuffer);
      gl.deleteRenderbuffer(this.eye.color);
      this.beam.close();
      screen.isLent = false;
      screen.redraw();
      onEnd();
    });
    screen.isLent = true;
    this.#awaitFrame();
  }

  #awaitFrame() {
    this.session.requestAnimationFrame((time, frame) => {
      this.#awaitFrame();
      const viewer = frame.getViewerPose(this.space);
      const { world } = this.screen;
      const seconds = Math.min((time - this.#lastTime) / 1000, LONGEST_STRIDE);
      const hooks = /** @type {this & Hooks} */ (this);
      this.#lastTime = time;
      if (!viewer || !world) return;
      try {
        if (this.#placed !== world) {
          const { GL } = world.c;
          this.#placed = world;
          this.eye.handle = GL.getNewId(GL.framebuffers);
          GL.framebuffers[this.eye.handle] = this.eye.framebuffer;
          hooks.begin(world, numbersOf(viewer.transform));
        }
        hooks.frame(world, frame, viewer, seconds);
      } catch (error) {
        this.screen.owner.onFailure(error);
      }
    });
  }

  /**
   * The library fills a framebuffer from its corner, so each eye is copied to its place.
   * @param {World} world
   * @param {XRView} view
   * @param {() => void} [drawBehind] Draws what the world is laid over.
   */
  drawEye(world, view, drawBehind) {
    const { gl } = this.screen;
    const { x = 0, y = 0, width = 0, height = 0 } = this.layer.getViewport(view) ?? {};
    gl.viewport(x, y, width, height);
    if (width < 1 || height < 1) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.eye.framebuffer);
    if (this.#eyeSize !== `${width} ${height}`) {
      this.#eyeSize = `${width} ${height}`;
      gl.bindRenderbuffer(gl.RENDERBUFFER, this.eye.color);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, height);
      gl.framebufferRenderbuffer(
        gl.FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0,
        gl.RENDERBUFFER,
        this.eye.color,
      );
    }
    gl.viewport(0, 0, width, height);
    drawBehind?.();
    world.draw(width, height, this.screen.owner.samples(), {
      framebuffer: this.eye.handle,
      view: world.instance.call(world.c._wh_headset_view, numbersOf(view.transform)),
      projection: view.projectionMatrix,
    });
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.eye.framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.layer.framebuffer ?? null);
    gl.blitFramebuffer(
      0,
      0,
      width,
      height,
      x,
      y,
      x + width,
      y + height,
      gl.COLOR_BUFFER_BIT,
      gl.NEAREST,
    );
    gl.viewport(x, y, width, height);
  }

  leave() {
    this.session.end().catch(() => {});
  }
}
