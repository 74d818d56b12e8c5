// Visits a screen's world in a headset. c/headset.c places the headset's room in the world.
import { EXAMINE } from "./world.js";
import { BEAM_INTO_NOTHING, numbersOf, stickOf, XrDisplay } from "./xr_display.js";

/** @typedef {import("./world.js").World} World */

/** Turning smoothly is sickening, so a push of the stick turns by this many radians at once. */
const SNAP_TURN = Math.PI / 6;

export class Headset extends XrDisplay {
  /**
   * The controller that points: the one that was used last.
   * @type {XRInputSource | undefined}
   */
  #hand;
  /**
   * Presses and releases, of which a step takes one.
   * @type {number[]}
   */
  #buttons = [];
  #wantsTeleport = false;
  #isTurning = false;

  /**
   * @param {import("./screen.js").Screen} screen
   * @param {import("./xr_display.js").Opened} opened
   * @param {() => void} onEnd
   */
  constructor(screen, opened, onEnd) {
    super(screen, opened, onEnd);
    const { session } = opened;
    session.addEventListener("selectstart", ({ inputSource }) => {
      this.#hand = inputSource;
      this.#buttons.push(1);
    });
    session.addEventListener("selectend", () => this.#buttons.push(0));
    session.addEventListener("squeezestart", ({ inputSource }) => {
      this.#hand = inputSource;
      this.#wantsTeleport = true;
    });
    session.addEventListener("end", () => screen.world?.c._whirl_world_button(screen.world.handle, 0));
  }

  /** @param {World} world @param {number[]} head */
  begin(world, head) {
    world.instance.call(world.c._wh_headset_begin, head);
  }

  /**
   * @param {World} world
   * @param {XRFrame} frame
   * @param {XRViewerPose} viewer
   * @param {number} seconds
   */
  frame(world, frame, viewer, seconds) {
    const { c, instance } = world;
    const head = numbersOf(viewer.transform);
    const sources = [...this.session.inputSources];
    const right = sources.find((source) => source.handedness === "right") ?? sources[0];
    this.#move(
      world,
      head,
      stickOf(sources.find((source) => source !== right)),
      stickOf(right),
      seconds,
    );
    const hand = this.#hand && sources.includes(this.#hand) ? this.#hand : right;
    const aim = hand && frame.getPose(hand.targetRaySpace, this.space)?.transform;
    const reach = aim ? instance.call(c._wh_headset_aim, numbersOf(aim)) : 0;
    if (aim && this.#wantsTeleport) instance.call(c._wh_headset_teleport, numbersOf(aim));
    this.#wantsTeleport = false;
    const button = this.#buttons.shift();
    if (button !== undefined) c._whirl_world_button(world.handle, button);

    this.screen.advance();
    if (world !== this.screen.world) return;
    instance.call(c._wh_headset_follow, head);
    this.screen.speaker.feed(world);
    for (const view of viewer.views) {
      this.drawEye(world, view);
      if (aim)
        this.beam.draw(view, aim, reach || BEAM_INTO_NOTHING, Boolean(c._wh_page_is_over_sensor()));
    }
  }

  /**
   * The left stick walks. The right one turns, and goes ahead too, since it may be the only one.
   * @param {World} world
   * @param {number[]} head
   * @param {number[]} left
   * @param {number[]} right
   * @param {number} seconds
   */
  #move(world, head, left, right, seconds) {
    const examines = world.navigation === EXAMINE;
    const turns = !examines && Math.abs(right[0]) > 0.6;
    if (turns && !this.#isTurning)
      world.instance.call(world.c._wh_headset_turn, head, -Math.sign(right[0]) * SNAP_TURN);
    this.#isTurning = turns;
    world.instance.call(
      world.c._wh_headset_move,
      head,
      left[0] + (examines ? right[0] : 0),
      left[1] || (turns ? 0 : right[1]),
      seconds,
    );
  }
}
