// Answers what the library asks of the browser (src/platform/web/browser.h), now or later.
import { download, downloadNow } from "./download.js";
import { embeddedFile, hasEmbeddedRuntime } from "./embedded.js";
import { messageOf, runtimeUrl } from "./instance.js";
import { Movie, probeMovie } from "./movie.js";
import { shaperImports } from "./shaper.js";
import { decodeSound } from "./sound.js";

/** @typedef {import("./download.js").Download} Download */
/** @typedef {import("./download.js").Progress} Progress */
/**
 * @template T
 * @typedef {object} Question
 * @property {() => Promise<T>} later
 * @property {() => T} [now] Blocks the page.
 * @property {(value: T) => void} use
 * @property {boolean} [isElsewhere] It concerns another server than the world's.
 */

const [DONE, FAILED, LATER] = [0, 1, 2];
/** How long an answer is kept once the world runs, so that memory does not fill with old ones. */
const KEPT_MS = 10_000;
const FONT_BOUNDS = { mostBytes: Infinity, seconds: 60 };

export class Answers {
  /** While it is true, a load is done again if it lacked an answer, so nothing need block. */
  isLoading = true;
  /** Whether work that cannot be put off has lacked an answer. */
  missed = false;
  /** @type {Map<string, Promise<void>>} */
  pending = new Map();
  /** @type {Map<string, { value?: any, error?: string }>} */
  #known = new Map();
  /** @type {Map<string, Progress>} */
  #downloads = new Map();
  /** @type {Map<number, Movie>} */
  #movies = new Map();
  #lastMovie = 0;
  /** Of the first file, which is the world's own. */
  #origin = "";
  #closed = new AbortController();

  /**
   * @param {import("./instance.js").Instance} instance
   * @param {{ onAnswer(): void, onFrame(): void, onProgress(progress: Progress): void }} listener
   */
  constructor(instance, listener) {
    this.instance = instance;
    this.listener = listener;
  }

  /** @param {WebGL2RenderingContext} gl @returns {import("whirl-wasm").Imports} */
  imports(gl) {
    const { instance } = this;
    /** @type {any} */
    let clipControl;
    return {
      ...shaperImports(instance),
      fetch: (url, mostBytes, seconds, bytes, foundAt, reason) =>
        this.#fetch(instance.text(url), { mostBytes, seconds }, reason, (file) => {
          instance.append(bytes, file.bytes);
          instance.append(foundAt, new TextEncoder().encode(file.url));
        }),
      runtime_file: (name, bytes, reason) => this.#runtimeFile(instance.text(name), bytes, reason),
      decode_sound: (key, file, size, layout, samples, reason) =>
        this.#ask(`sound ${key}`, reason, {
          later: () => decodeSound(instance.copyOut(file, size)),
          use: ({ rate, channels, levels }) => {
            instance.setDoubles(layout, [rate, channels]);
            instance.append(samples, new Uint8Array(levels.buffer));
          },
        }),
      open_movie: (key, file, size, facts, reason) =>
        this.#ask(`movie ${key}`, reason, {
          later: () => probeMovie(instance.copyOut(file, size)),
          use: (probe) => {
            const { width, height } = probe.first;
            this.#movies.set(++this.#lastMovie, new Movie(probe, this.listener.onFrame));
            instance.setDoubles(facts, [this.#lastMovie, width, height, probe.seconds]);
          },
        }),
      movie_frame: (movie, seconds, rgba) => {
        const frame = this.#movies.get(movie)?.frameAt(seconds);
        if (frame) instance.c.HEAPU8.set(frame.data, rgba);
        return Boolean(frame);
      },
      close_movie: (movie) => {
        this.#movies.get(movie)?.close();
        this.#movies.delete(movie);
      },
      enable_extension: (pointer) => {
        const name = instance.text(pointer);
        const extension = gl.getExtension(name);
        if (name === "EXT_clip_control") clipControl = extension;
        return Boolean(extension);
      },
      clip_control: (origin, depth) => clipControl?.clipControlEXT(origin, depth),
    };
  }

  /** Frame 0 has run, and has used the answers that were gathered for it. */
  begin() {
    for (const key of this.#known.keys()) this.#expire(key);
  }

  close() {
    this.#closed.abort();
    this.#known.clear();
    for (const movie of this.#movies.values()) movie.close();
  }

  /** @param {string} key */
  #expire(key) {
    // These are asked for again when they are first shown, which may be much later.
    if (key.startsWith("movie ") || /\.(ttf|wasm)$/.test(key)) return;
    // A closure would keep the whole instance until then.
    setTimeout(Map.prototype.delete.bind(this.#known, key), KEPT_MS);
  }

  /**
   * @template T
   * @param {string} key
   * @param {number} reason
   * @param {Question<T>} question
   */
  #ask(key, reason, { later, now, use, isElsewhere }) {
    let answer = this.#known.get(key);
    if (!answer) {
      const putOff = this.instance.c._wh_workers_put_off();
      if (putOff || this.isLoading || !now) {
        // After a miss the library goes on to spare URLs, for which no stranger should be troubled.
        const maybeSpare = !putOff && this.missed && isElsewhere;
        this.missed ||= !putOff;
        if (!maybeSpare && !this.pending.has(key)) this.pending.set(key, this.#await(key, later()));
        this.instance.setReason(reason, "the browser has not finished with it yet");
        return LATER;
      }
      try {
        answer = { value: now() };
      } catch (error) {
        answer = { error: messageOf(error) };
      }
      this.#known.set(key, answer);
      this.#expire(key);
    }
    if (answer.error === undefined) use(answer.value);
    else this.instance.setReason(reason, answer.error);
    return answer.error === undefined ? DONE : FAILED;
  }

  /** @param {string} key @param {Promise<unknown>} work */
  async #await(key, work) {
    const answer = await work.then(
      (value) => ({ value }),
      (error) => ({ error: messageOf(error) }),
    );
    this.pending.delete(key);
    if (this.#closed.signal.aborted) return;
    this.#known.set(key, answer);
    if (!this.isLoading) this.#expire(key);
    this.listener.onAnswer();
  }

  /**
   * @param {string} url
   * @param {{ mostBytes: number, seconds: number }} bounds
   * @param {number} reason
   * @param {(file: Download) => void} use
   */
  #fetch(url, bounds, reason, use) {
    const origin = url.split("/", 3).join("/");
    this.#origin ||= origin;
    return this.#ask(url, reason, {
      later: () =>
        download(url, { ...bounds, signal: this.#closed.signal }, (own) => this.#report(url, own)),
      now: () => downloadNow(url),
      isElsewhere: origin !== this.#origin && !url.startsWith(runtimeUrl("fonts/")),
      use,
    });
  }

  /** @param {string} name @param {number} bytes @param {number} reason */
  #runtimeFile(name, bytes, reason) {
    if (!hasEmbeddedRuntime()) {
      return this.#fetch(runtimeUrl(name), FONT_BOUNDS, reason, (file) =>
        this.instance.append(bytes, file.bytes),
      );
    }
    const file = embeddedFile("runtime", name);
    if (file) this.instance.append(bytes, file);
    else this.instance.setReason(reason, "the page does not hold it");
    return file ? DONE : FAILED;
  }

  /** @param {string} url @param {Progress} progress */
  #report(url, progress) {
    if (!this.isLoading) return;
    const sum = { loaded: 0, total: 0 };
    for (const { loaded, total } of this.#downloads.set(url, progress).values()) {
      sum.loaded += loaded;
      sum.total += total;
    }
    this.listener.onProgress(sum);
  }
}
