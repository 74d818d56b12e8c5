// Decodes sound for the library, and plays what its mixer makes.

const RATE = 48_000;
const CHUNK = 1024;
/** Seconds of sound that are queued ahead, at least and at most. */
const [LEAST_LEAD, MOST_LEAD] = [0.1, 0.6];

/**
 * A browser resamples what it decodes to its context's rate. At a WAV file's own rate, the samples
 * and the duration are the same as elsewhere.
 * @param {Uint8Array} file
 */
function rateOf(file) {
  const isWave = new TextDecoder().decode(file.subarray(8, 16)) === "WAVEfmt " && file.length > 28;
  const rate = isWave ? new DataView(file.buffer).getUint32(24, true) : 0;
  return rate >= 8000 && rate <= 96_000 ? rate : RATE;
}

/** @param {Uint8Array<ArrayBuffer>} file It is used up. */
export async function decodeSound(file, rate = rateOf(file)) {
  const sound = await new OfflineAudioContext(1, 1, rate)
    .decodeAudioData(file.buffer)
    .catch(() => {
      throw new Error("this browser cannot decode it");
    });
  const channels = Math.min(sound.numberOfChannels, 2);
  const levels = new Float32Array(sound.length * channels);
  for (let channel = 0; channel < channels; channel++) {
    sound.getChannelData(channel).forEach((level, i) => (levels[i * channels + channel] = level));
  }
  return { rate: sound.sampleRate, channels, levels };
}

export class Speaker {
  muted = false;
  /** Whether the world has had anything to play. */
  isWanted = false;
  /** @type {AudioContext | undefined} */
  #context;
  #queuedUntil = 0;
  #lastFed = 0;
  #lead = LEAST_LEAD;
  #mayPlay = false;
  /** @type {Set<AudioBufferSourceNode>} */
  #sources = new Set();

  /** A browser lets sound begin only from a click, a touch or a key. */
  unlock() {
    this.#mayPlay = true;
    if (this.isWanted) void (this.#context ??= new AudioContext()).resume();
  }

  /**
   * Tops up the queue, and returns whether it must be called again soon.
   * @param {import("./world.js").World} world
   */
  feed(world) {
    if (!this.#context) {
      this.isWanted ||= Boolean(world.mix(1, RATE));
      if (this.isWanted && this.#mayPlay) this.unlock();
    }
    const context = this.#context;
    if (!context || this.muted) return false;
    const now = context.currentTime;
    // Slow frames need a longer queue; it shrinks again little by little.
    const gap = this.#lastFed ? now - this.#lastFed : 0;
    this.#lead = Math.min(Math.max(2 * gap, 0.99 * this.#lead, LEAST_LEAD), MOST_LEAD);
    this.#lastFed = now;
    this.#queuedUntil = Math.max(this.#queuedUntil, now);
    while (this.#queuedUntil < now + this.#lead) {
      const pairs = world.mix(CHUNK, context.sampleRate);
      if (!pairs) {
        this.#lastFed = 0;
        return false;
      }
      this.#queue(context, pairs);
    }
    return true;
  }

  /** @param {AudioContext} context @param {Float32Array} pairs */
  #queue(context, pairs) {
    const buffer = context.createBuffer(2, CHUNK, context.sampleRate);
    for (const side of [0, 1]) {
      const levels = buffer.getChannelData(side);
      for (let i = 0; i < CHUNK; i++) levels[i] = pairs[2 * i + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#queuedUntil);
    source.onended = () => this.#sources.delete(source);
    this.#sources.add(source);
    this.#queuedUntil += buffer.duration;
  }

  /** Seconds of sound that have yet to be heard. */
  get queued() {
    return Math.max(this.#queuedUntil - (this.#context?.currentTime ?? 0), 0);
  }

  /** Drops them. */
  clear() {
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
    this.#queuedUntil = 0;
  }

  close() {
    this.clear();
    void this.#context?.close();
    this.#context = undefined;
    this.#lastFed = 0;
    this.isWanted = false;
  }
}
