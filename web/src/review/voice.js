// Spoken notes: recording them, and playing them.
import { decodeSound } from "../sound.js";

/** Ample for speech, and half the size of a browser's usual rate. */
const RATE = 24_000;
export const LONGEST_RECORDING = 600;

/** A WAV file of 16-bit samples, in one channel. @param {{ channels: number, levels: Float32Array }} sound */
function wavOf({ channels, levels }) {
  const count = levels.length / channels;
  const file = new Uint8Array(44 + 2 * count);
  const view = new DataView(file.buffer);
  file.set(new TextEncoder().encode("RIFF....WAVEfmt ....................data"));
  const header = { 4: file.length - 8, 16: 16, 20: 0x1_0001, 24: RATE, 28: 2 * RATE, 32: 0x10_0002, 40: 2 * count };
  for (const [at, value] of Object.entries(header)) view.setUint32(Number(at), value, true);
  for (let i = 0; i < count; i++) {
    const level = (levels[i * channels] + levels[(i + 1) * channels - 1]) / 2;
    view.setInt16(44 + 2 * i, Math.round(Math.max(Math.min(level, 1), -1) * 32767), true);
  }
  return file;
}

export class Microphone {
  #stream;

  /** @param {MediaStream} stream */
  constructor(stream) {
    this.#stream = stream;
  }

  /** It rejects with a sentence for the visitor. */
  static async open() {
    if (!navigator.mediaDevices || !globalThis.MediaRecorder)
      throw new Error("This browser gives a microphone only to a page on https, or one opened from disk.");
    // Nothing plays while a note is spoken, and these filters would eat a hummed or clapped timing.
    const audio = { echoCancellation: false, noiseSuppression: false };
    return new Microphone(
      await navigator.mediaDevices.getUserMedia({ audio }).catch((cause) => {
        const sentence =
          cause.name === "NotAllowedError" ? "The microphone was refused; allow it in the browser's settings for this page."
          : cause.name === "NotFoundError" ? "There is no microphone."
          : `The microphone cannot be used: ${cause.message}.`;
        throw new Error(sentence, { cause });
      }),
    );
  }

  /** The browser records apart from the page, so slow pictures leave no gaps. */
  record() {
    const recorder = new MediaRecorder(this.#stream, { audioBitsPerSecond: 96_000 });
    const began = performance.now();
    /** @type {Blob[]} */
    const parts = [];
    const stopped = new Promise((resolve) => (recorder.onstop = resolve));
    recorder.ondataavailable = ({ data }) => parts.push(data);
    recorder.start();
    return {
      seconds: () => (performance.now() - began) / 1000,
      async finish() {
        if (recorder.state !== "inactive") recorder.stop();
        await stopped;
        const file = new Uint8Array(await new Blob(parts).arrayBuffer());
        return wavOf(
          await decodeSound(file, RATE).catch((cause) => {
            throw new Error("Nothing was recorded.", { cause });
          }),
        );
      },
    };
  }

  close() {
    for (const track of this.#stream.getTracks()) track.stop();
  }
}

/** @typedef {ReturnType<Microphone["record"]>} Recording */

/** @param {number} seconds */
export const clockOf = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** Plays one recording at a time. */
export class VoicePlayer {
  /** What was given to play(), while it is heard. @type {unknown} */
  playing;
  #audio = new Audio();

  /** @param {() => void} onChange @param {(text: string) => void} tell */
  constructor(onChange, tell) {
    this.onChange = onChange;
    this.#audio.onended = () => this.stop();
    this.#audio.onerror = () => {
      this.stop();
      tell("This browser cannot play that recording.");
    };
  }

  /** @param {unknown} key @param {Uint8Array<ArrayBuffer>} wav */
  play(key, wav) {
    URL.revokeObjectURL(this.#audio.src);
    this.#audio.src = URL.createObjectURL(new Blob([wav], { type: "audio/wav" }));
    this.playing = key;
    this.#audio.play().catch((error) => error.name === "NotAllowedError" && this.stop());
    this.onChange();
  }

  stop() {
    if (this.playing === undefined) return;
    this.#audio.pause();
    this.playing = undefined;
    this.onChange();
  }
}
