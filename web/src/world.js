// One loaded world: the library's calls as methods.
import { Answers } from "./answers.js";
import { embeddedFiles, isEmbedded } from "./embedded.js";
import { Instance } from "./instance.js";

/** @typedef {import("../whirl.js").LogDetail} LogDetail */
/** @typedef {import("../whirl.js").Observer} Observer */
/** @typedef {{ url: string, isEmbedded: boolean, allowNetwork: boolean }} Address */
/**
 * @typedef {object} Listener
 * @property {(progress: import("./download.js").Progress) => void} onProgress
 * @property {(message: LogDetail) => void} onLog
 * @property {(link: import("../whirl.js").LinkDetail) => void} onLink
 * @property {() => void} onChange Something has come that a step or a new picture should show.
 */

/** @type {LogDetail["level"][]} */
const LEVELS = ["print", "note", "warning", "error"];
export const [NONE, EXAMINE, WALK, FLY] = [0, 1, 2, 3];
const GESTURE_FIT = 6;
const LINK_BY_CLICK = 2;
const FLIGHT_SECONDS = 1;
/** A script can go on naming new files for ever, so looking for them has an end. */
const [MOST_TRIALS, MOST_IDLE_STEPS, MOST_TRIAL_STEPS] = [8, 100, 5000];

/** @param {string} src @param {boolean} allowNetwork @returns {Address} */
export function addressOf(src, allowNetwork) {
  const embedded = isEmbedded(src);
  return {
    url: embedded ? src : new URL(src, document.baseURI).href,
    isEmbedded: embedded,
    allowNetwork,
  };
}

export class World {
  /** Whether the picture is out of date for a reason that the revision does not show. */
  isStale = true;
  hasBegun = false;
  /**
   * Callbacks wait until the library has returned, so that they may do anything.
   * @type {(() => void)[]}
   */
  #outbox = [];
  /** @type {Map<number, Observer>} */
  #observers = new Map();
  #lastObserver = 0;
  #hasNewAnswers = false;
  #samples = { pointer: 0, frames: 0 };

  /**
   * @param {Instance} instance
   * @param {WebGL2RenderingContext} gl
   * @param {Address} address
   * @param {Listener} listener
   */
  constructor(instance, gl, address, listener) {
    this.instance = instance;
    this.c = instance.c;
    this.address = address;
    this.answers = new Answers(instance, {
      onProgress: listener.onProgress,
      onAnswer: () => {
        this.#hasNewAnswers = true;
        listener.onChange();
      },
      onFrame: () => {
        this.isStale = true;
        listener.onChange();
      },
    });
    instance.drawWith(gl);
    this.c.page = {
      ...this.answers.imports(gl),
      on_log: (level, text, formatted) =>
        this.#post(listener.onLog, {
          level: LEVELS[level],
          text: instance.text(text),
          formatted: instance.text(formatted),
        }),
      on_link: (urls, urlCount, parameters, parameterCount, cause) =>
        this.#post(listener.onLink, {
          urls: instance.texts(urls, urlCount),
          parameters: instance.texts(parameters, parameterCount),
          byClick: cause >= LINK_BY_CLICK,
        }),
      on_event: (id, value, time) =>
        this.#post((text) => this.#observers.get(id)?.(text, time), instance.text(value)),
    };
  }

  /**
   * @param {Address} address
   * @param {WebGL2RenderingContext} gl
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  static async load(address, gl, listener, signal) {
    const world = new World(await Instance.create(), gl, address, listener);
    const close = () => world.close();
    signal.addEventListener("abort", close);
    try {
      await world.#load(await world.#place(), signal);
      return world;
    } catch (error) {
      close();
      throw error;
    } finally {
      signal.removeEventListener("abort", close);
    }
  }

  /** The name by which the library reads the world's file. */
  async #place() {
    const { url } = this.address;
    if (this.address.isEmbedded) this.instance.addFiles(embeddedFiles());
    if (url.startsWith("file:")) {
      throw new Error(
        "a page that is opened from disk cannot read files; serve its folder, or publish it as one file",
      );
    }
    if (!url.startsWith("blob:")) return url;
    this.instance.addFiles([["blob", new Uint8Array(await (await fetch(url)).arrayBuffer())]]);
    return `blob${new URL(url).hash}`;
  }

  /**
   * Frame 0 must find all its files there, as it does on a desktop, but the browser answers later.
   * So trial runs ask for them, and the load that lacks nothing is the one that is kept.
   * @param {string} name
   * @param {AbortSignal} signal
   */
  async #load(name, signal) {
    const { answers, c } = this;
    for (let trials = 0; ;) {
      signal.throwIfAborted();
      answers.missed = false;
      this.#outbox = [];
      const status = this.instance.call(c._wh_page_load, name, Number(this.address.allowNetwork));
      if (!answers.missed) {
        if (status !== 0) throw this.#error();
        if (trials >= MOST_TRIALS || !c._wh_page_names_files()) break;
        await this.#runTrial(signal);
        trials = answers.missed ? trials + 1 : MOST_TRIALS;
      }
      if (answers.missed) await Promise.all(answers.pending.values());
    }
    answers.isLoading = false;
    this.#deliver();
  }

  /** @param {AbortSignal} signal */
  async #runTrial(signal) {
    const now = Date.now() / 1000;
    const { pending } = this.answers;
    for (let steps = 0, idle = 0; steps < MOST_TRIAL_STEPS && idle < MOST_IDLE_STEPS; steps++) {
      this.#takeAnswers();
      if (!this.c._wh_page_trial_step(now)) return;
      if (pending.size === 0) idle++;
      else await Promise.race(pending.values());
      signal.throwIfAborted();
    }
  }

  #takeAnswers() {
    if (this.#hasNewAnswers) this.c._wh_workers_resume();
    this.#hasNewAnswers = false;
  }

  /**
   * @template T
   * @param {(value: T) => void} callback
   * @param {T} value
   */
  #post(callback, value) {
    this.#outbox.push(() => callback(value));
  }

  #deliver() {
    for (const callback of this.#outbox.splice(0)) {
      try {
        callback();
      } catch (error) {
        reportError(error);
      }
    }
  }

  get handle() {
    return this.c._wh_page_world();
  }

  #error() {
    return new Error(
      this.handle ? this.instance.text(this.c._whirl_world_error(this.handle)) : "out of memory",
    );
  }

  /**
   * A frame that passes a limit has been logged, and the world goes on.
   * @param {number} now
   * @param {number} seconds For which held keys act.
   */
  step(now, seconds) {
    this.#takeAnswers();
    this.c._wh_page_step(now, seconds);
    if (!this.hasBegun) this.answers.begin();
    this.hasBegun = true;
    this.#deliver();
  }

  /**
   * @param {[string, string][]} looks The view flags, by name.
   * @param {boolean} frames Whether `view` is to move the camera.
   */
  look(looks, frames) {
    this.c._wh_page_look(0, 0);
    for (const [name, value] of looks) this.instance.call(this.c._wh_page_look, name, value);
    this.c._wh_page_show_looks(Number(frames));
    this.#deliver();
  }

  get nextStep() {
    return this.#hasNewAnswers ? 0 : this.c._wh_page_next_step();
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} samples
   * @param {{ framebuffer: number, view: number, projection: Float32Array }} [eye]
   */
  draw(width, height, samples, eye) {
    const status = this.instance.call(
      this.c._wh_page_draw,
      width,
      height,
      samples,
      eye?.framebuffer ?? 0,
      eye?.view ?? 0,
      eye?.projection ?? 0,
    );
    this.isStale = false;
    if (status !== 0) throw this.#error();
    this.#deliver();
  }

  /**
   * The next pairs of samples, if any sound is playing.
   * @param {number} frames
   * @param {number} rate
   */
  mix(frames, rate) {
    if (this.#samples.frames < frames) {
      this.c._free(this.#samples.pointer);
      this.#samples = { pointer: this.instance.allocate(8 * frames), frames };
    }
    const { pointer } = this.#samples;
    if (!this.c._wh_page_mix(pointer, frames, rate)) return undefined;
    return this.c.HEAPF32.subarray(pointer / 4, pointer / 4 + 2 * frames);
  }

  /** @param {string} node @param {string} field */
  get(node, field) {
    const text = this.instance.call(this.c._wh_page_get, node, field);
    if (!text) throw this.#error();
    return this.instance.text(text);
  }

  /** @param {string} node @param {string} field @param {string} value */
  send(node, field, value) {
    if (this.instance.call(this.c._whirl_world_send, this.handle, node, field, value) !== 0) {
      throw this.#error();
    }
  }

  /** @param {string} node @param {string} field @param {Observer} observer */
  observe(node, field, observer) {
    const id = ++this.#lastObserver;
    if (this.instance.call(this.c._wh_page_observe, node, field, id, 1) !== 0) throw this.#error();
    this.#observers.set(id, observer);
    return stopperFor(new WeakRef(this), node, field, id);
  }

  /** @param {string} node @param {string} field @param {number} id */
  stopObserving(node, field, id) {
    if (this.#observers.delete(id)) this.instance.call(this.c._wh_page_observe, node, field, id, 0);
  }

  get title() {
    return this.instance.text(this.c._wh_page_title());
  }

  get description() {
    return this.instance.text(this.c._wh_page_description());
  }

  get navigation() {
    return this.c._wh_page_navigation();
  }

  set navigation(kind) {
    this.c._whirl_world_set_navigation(this.handle, kind);
  }

  /** The description of each viewpoint, in file order. */
  get viewpoints() {
    const descriptions = [];
    for (let text; (text = this.c._wh_page_viewpoint_description(descriptions.length));) {
      descriptions.push(this.instance.text(text));
    }
    return descriptions;
  }

  get #flight() {
    return matchMedia("(prefers-reduced-motion)").matches ? 0 : FLIGHT_SECONDS;
  }

  /** @param {number} index -1 is the bound viewpoint. */
  goTo(index) {
    this.c._wh_page_go_to(index, this.#flight);
  }

  viewAll() {
    this.c._whirl_world_gesture(this.handle, GESTURE_FIT, this.#flight, 0, 0);
  }

  /** The memory goes with the instance, so only what lies outside it is freed here. */
  close() {
    this.answers.close();
    this.#observers.clear();
    this.#outbox = [];
    this.c._wh_page_drop_renderer();
  }
}

/**
 * A page may keep this function for ever, so it must not keep the world's memory.
 * @param {WeakRef<World>} world
 * @param {string} node
 * @param {string} field
 * @param {number} id
 */
const stopperFor = (world, node, field, id) => () => world.deref()?.stopObserving(node, field, id);
