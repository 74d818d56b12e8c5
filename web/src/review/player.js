// A screen that shows one clip of the shot on a timeline. c/review/ has the playhead and the camera.
import { messageOf } from "../instance.js";
import { looksOf, samplesOf } from "../looks.js";
import { Screen } from "../screen.js";
import { decodeSound } from "../sound.js";
import { addressOf, World } from "../world.js";
import { clipOf, framesOf } from "./note.js";

/** @typedef {import("./note.js").Place} Place */
/**
 * @typedef {object} Owner
 * @property {() => void} onChange The playhead, the camera or the clip has changed.
 * @property {(x: number, y: number) => void} onClick
 * @property {(share?: number) => void} onProgress NaN if it is not known; none when it is over.
 * @property {(text: string) => void} tell
 */

const GESTURE_ORBIT = 1;

/** @param {World} world @param {number} pointer */
export const jsonAt = (world, pointer) => JSON.parse(world.instance.text(pointer));

/** @param {World} world @param {number} pointer @param {number} count */
export const doublesAt = (world, pointer, count) => [...world.c.HEAPF64.subarray(pointer / 8, pointer / 8 + count)];

/** The least note that has these. @param {Place["camera"]} camera @param {Place["drawing"]} drawing */
const viewOf = (camera, drawing) => JSON.stringify({ version: 1, time: 0, fps: 1, camera, drawing });

export class Player {
  state = {
    frame: 0,
    /** It lags `frame` while the world catches up. */
    shown: 0,
    end: 1,
    direction: 0,
    speed: 1,
    /** @type {number[] | null} */
    loop: null,
    follows: false,
    hasGrid: false,
    hasSound: false,
    soundRevision: 0,
    isForgotten: false,
  };
  /** @type {string[]} */
  clips = [];
  /** @type {AbortController | undefined} */
  #loading;

  /** @param {HTMLElement} element @param {import("./notebook.js").Notebook} book @param {Owner} owner */
  constructor(element, book, owner) {
    this.element = element;
    this.book = book;
    this.owner = owner;
    this.shot = book.shots[0];
    this.screen = new Screen({
      isManual: () => false,
      samples: () => samplesOf(element),
      onFrame: () => this.#refresh(),
      onFailure: (error) => owner.tell(messageOf(error)),
    });
    // If a click waited for the next frame, what is typed after it would be taken for shortcuts.
    this.screen.canvas.addEventListener("pointerup", () => this.screen.advance());
  }

  /**
   * Loads the world afresh, since a clip leaves its pose behind. Returns whether it is on show.
   * @param {string} clip
   * @param {boolean} resumes Whether it takes over the playhead and camera, as they are by then.
   */
  async open(clip, resumes = false) {
    const { screen, owner, book, element } = this;
    const shot = book.shots.find((one) => one.clip === clip) ?? { ...book.shots[0], clip, track: null, seconds: null };
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    owner.onProgress(NaN);
    try {
      const address = addressOf(element.getAttribute("src") ?? "", element.hasAttribute("allow-network"));
      const [world, voice] = await Promise.all([
        World.load(address, screen.gl, this.#listener(), signal),
        shot.track && book.hasSound(shot.track) ? decodeSound(book.sound(shot.track)) : undefined,
      ]);
      if (signal.aborted) return (world.close(), false);
      if (book.choosesClip) clip = shot.clip = world.instance.text(world.c._wh_review_opening_clip());
      book.choosesClip = false;
      const lastNote = Math.max(0, ...book.notes.filter((note) => clipOf(note) === clip).map(({ time, duration }) => time + (duration ?? 0)));
      world.c._wh_review_prepare(shot.fps, shot.seconds ?? NaN, lastNote);
      if (voice) this.#setVoice(world, voice);
      const looks = looksOf(element).filter(([name]) => name !== "clip");
      world.look(clip ? [...looks, ["clip", clip]] : looks, true);
      const before = screen.world && this.state;
      const place = resumes && this.placeAt();
      this.shot = shot;
      this.#loading = undefined;
      screen.speaker.clear();
      screen.show(world);
      this.clips = jsonAt(world, world.c._wh_review_clips());
      if (before) this.#carryOn(before, place || undefined);
      this.#refresh();
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      this.#loading = undefined;
      throw error;
    } finally {
      if (!this.#loading) owner.onProgress();
    }
  }

  /** @param {Player["state"]} before @param {Place} [place] */
  #carryOn({ hasGrid, speed, follows, loop, direction }, place) {
    this.showGrid(hasGrid);
    this.changeSpeed(speed);
    if (place && loop) this.#loopOver(loop);
    if (place) void this.visit(place);
    if (follows) this.follow(true);
    this.play(direction);
  }

  /** @returns {import("../world.js").Listener} */
  #listener() {
    return {
      onChange: () => this.screen.wake(),
      onLink() {},
      onProgress: ({ loaded, total }) => this.owner.onProgress(loaded / total),
      onLog: ({ level, text, formatted }) => {
        console[level === "error" ? "error" : "log"]("%s", formatted.trimEnd());
        if (level === "error") this.owner.tell(text);
      },
    };
  }

  /** @param {World} world @param {Awaited<ReturnType<typeof decodeSound>>} voice */
  #setVoice({ instance, c }, { rate, channels, levels }) {
    const pointer = instance.allocate(levels.byteLength);
    c.HEAPF32.set(levels, pointer / 4);
    if (!c._wh_review_set_voice(rate, channels, pointer, levels.length / channels))
      this.owner.tell("The voice track is too long to be played.");
    c._free(pointer);
  }

  #refresh() {
    const { world, speaker } = this.screen;
    if (!world) return;
    const { click, ...state } = jsonAt(world, world.c._wh_review_state());
    this.state = state;
    speaker.isWanted ||= state.hasSound;
    if (world.c._wh_review_sound_restarts(speaker.queued)) speaker.clear();
    speaker.feed(world);
    if (state.isForgotten && !this.#loading) void this.#replay();
    this.owner.onChange();
    if (click) this.owner.onClick(click[0], click[1]);
  }

  /** The history no longer has the playhead's frame, so a fresh world runs up to it. */
  async #replay() {
    try {
      await this.open(this.shot.clip, true);
    } catch (error) {
      this.scrub(this.state.shown, false);
      this.owner.tell(messageOf(error));
    }
  }

  /** @param {(c: World["c"], world: World) => unknown} action */
  #act(action, refreshes = true) {
    const { world } = this.screen;
    if (!world) return;
    action(world.c, world);
    if (refreshes) this.#refresh();
    this.screen.wake();
  }

  // ---- The playhead ----

  /** @param {number} direction 0 pauses. */
  play(direction) {
    this.#act((c) => c._wh_review_play(direction));
  }

  /** @param {number} direction */
  toggle(direction) {
    this.play(this.state.direction === direction ? 0 : direction);
  }

  /** @param {number} direction */
  shuttle(direction) {
    this.#act((c) => c._wh_review_shuttle(direction));
  }

  /** @param {number} factor */
  changeSpeed(factor) {
    this.#act((c) => c._wh_review_change_speed(factor));
  }

  /** @param {number} frame */
  scrub(frame, isHeard = true) {
    this.#act((c) => c._wh_review_go(frame, Number(isHeard)));
  }

  /** @param {number} frames */
  step(frames) {
    this.scrub((this.state.direction ? this.state.shown : this.state.frame) + frames);
  }

  /** Loops from this frame for -1, to it for 1, and over everything for 0. @param {number} end */
  mark(end) {
    this.#act((c) => c._wh_review_mark(end));
  }

  /** @param {boolean} muted */
  set muted(muted) {
    this.screen.speaker.muted = muted;
    this.screen.speaker.clear();
    this.#refresh();
  }

  get muted() {
    return this.screen.speaker.muted;
  }

  /** About the loudest sample between two frames. @param {number} from @param {number} until */
  peak(from, until) {
    return this.screen.world?.c._wh_review_peak(from / this.shot.fps, until / this.shot.fps) ?? 0;
  }

  // ---- The camera ----

  resetCamera() {
    this.#act((c) => c._wh_review_reset_eye());
  }

  /** As a drag of so many pixels would. @param {number} x @param {number} y */
  orbit(x, y) {
    this.#act((c, world) => c._whirl_world_gesture(world.handle, GESTURE_ORBIT, x, y, 0));
  }

  /** @param {boolean} follows */
  follow(follows) {
    this.#act((c) => c._wh_review_follow_character(Number(follows)) || this.owner.tell("Nothing here travels."));
  }

  /** @param {boolean} shown */
  showGrid(shown) {
    this.#act((c) => c._wh_review_show_grid(Number(shown)));
  }

  /** Where a point is in the picture, unless it is behind the camera. @param {number[]} point */
  project([x, y, z]) {
    const { world } = this.screen;
    const pointer = world?.c._wh_review_project(x, y, z);
    return world && pointer ? doublesAt(world, pointer, 2) : undefined;
  }

  /** Left, bottom, right and top of the picture, in the units of a drawing. */
  get window() {
    const { world } = this.screen;
    return world ? doublesAt(world, world.c._wh_review_window(), 4) : [-1, -1, 1, 1];
  }

  /** Likewise, of the frame of the shot's own camera, if it has one and is in use. */
  get gate() {
    const { world } = this.screen;
    const pointer = world?.c._wh_review_gate();
    return world && pointer ? doublesAt(world, pointer, 4) : undefined;
  }

  // ---- Notes ----

  /** Whether a note's drawing would lie right in the picture. @param {Place} place */
  seesAs({ camera }) {
    const { world } = this.screen;
    return Boolean(world?.instance.call(world.c._wh_review_sees_as, viewOf(camera, [])));
  }

  /** The place of a note on this shot, from one that C has made. @param {Place} made @returns {Place} */
  placeOf({ time, fps, frame, point, node, camera }) {
    return { time, fps, frame, point, node, camera, picture: null, clip: this.shot.clip || null, track: this.shot.track };
  }

  /** What is under a position in the picture; with none, the playhead's frame as a whole. */
  placeAt(x = -1, y = -1) {
    const world = /** @type {World} */ (this.screen.world);
    const place = this.placeOf(jsonAt(world, world.c._wh_review_note_at(x, y)));
    return x >= 0 ? place : { ...place, frame: this.state.frame, time: this.state.frame / place.fps };
  }

  /** Pauses on a note's clip and frame, as its camera saw it. @param {Place} place */
  async visit(place) {
    if (clipOf(place) !== this.shot.clip && !(await this.open(clipOf(place)))) return;
    const note = viewOf(place.camera, place.drawing);
    this.#act((c, { instance }) => instance.call(c._wh_review_look_as, note), false);
    this.scrub(framesOf(place, this.shot.fps)[0], false);
  }

  /** Plays a note's range, round and round. @param {Place} place */
  async loop(place) {
    await this.visit(place);
    this.#loopOver(framesOf(place, this.shot.fps));
    this.play(1);
  }

  /** @param {number[]} frames */
  #loopOver([first, last]) {
    for (const [frame, end] of [[last, 1], [first, -1]]) {
      this.scrub(frame, false);
      this.mark(end);
    }
  }
}
