// The timeline, with its waveform and markers, and the buttons that work the playhead.
import { labelled, make, update } from "../dom.js";
import { iconButton, restyle, textButton } from "./controls.js";
import { colorOf, COLORS, drawBadge, framesOf, freshPen } from "./note.js";

/** @typedef {import("./note.js").Note} Note */
/** @typedef {{ note: Note, number: number }} Numbered */

/** In pixels: the room at each end, the row of markers and the row of numbers. */
const [INSET, MARKERS, RULER, BADGE] = [14, 24, 15, 9];
const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8];
const LEAST_SPAN = 10;

export class TimelineBar {
  #canvas = make("canvas", { role: "slider", tabindex: "0", "aria-label": "Timeline", "aria-valuemin": "0" });
  #counter = make("output", { class: "counter", "aria-live": "off" });
  #speed = make("select", labelled("Speed"), ...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
  /** The frames in sight; a span of Infinity is all. */
  #view = { first: 0, span: Infinity, followed: 0 };
  /** @type {{ key: string, peaks: number[] }} */
  #waveform = { key: "", peaks: [] };
  /** @type {{ x: number, note: Note }[]} */
  #markers = [];

  /** @param {import("./player.js").Player} player @param {(note: Note) => void} choose */
  constructor(player, choose) {
    this.player = player;
    this.reverse = iconButton("Play backwards (J)", "reverse", () => player.toggle(-1));
    this.play = iconButton("Play (Space)", "play", () => player.toggle(1));
    this.mute = iconButton("Mute (U)", "mute", () => (player.muted = !player.muted));
    this.unloop = textButton("", "close", () => player.mark(0), "Loop over everything (\\)");
    this.play.classList.add("main");
    this.#speed.onchange = () => player.changeSpeed(Number(this.#speed.value) / player.state.speed);
    const buttons = make(
      "div",
      { class: "row" },
      iconButton("One frame back (Left)", "previous", () => player.step(-1)),
      this.reverse,
      this.play,
      iconButton("One frame on (Right)", "next", () => player.step(1)),
      this.#counter,
      this.unloop,
      iconButton("Loop from this frame ([)", "loopFrom", () => player.mark(-1)),
      iconButton("Loop to this frame (])", "loopTo", () => player.mark(1)),
      this.#speed,
      this.mute,
    );
    this.element = make("div", { class: "bar" }, this.#canvas, buttons);
    this.#listen(choose);
  }

  /** @param {(note: Note) => void} choose */
  #listen(choose) {
    const canvas = this.#canvas;
    const scrub = (/** @type {PointerEvent} */ event) => this.player.scrub(Math.round(this.#frameAt(event.offsetX)));
    canvas.onpointerdown = (event) => {
      const gap = (/** @type {{ x: number }} */ { x }) => Math.abs(x - event.offsetX);
      const [nearest] = [...this.#markers].sort((a, b) => gap(a) - gap(b));
      if (nearest && event.offsetY < MARKERS && gap(nearest) < 1.5 * BADGE) return choose(nearest.note);
      canvas.setPointerCapture(event.pointerId);
      scrub(event);
    };
    canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && scrub(event);
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const held = this.#frameAt(event.offsetX), before = this.#span;
        const span = Math.max(before * (event.deltaY > 0 ? 1.25 : 0.8), LEAST_SPAN);
        this.#view.first = held - ((held - this.#view.first) * span) / before;
        this.#view.span = span < this.player.state.end ? span : Infinity;
        this.player.owner.onChange();
      },
      { passive: false },
    );
  }

  get #span() {
    return Math.min(this.#view.span, this.player.state.end);
  }

  /** @param {number} x */
  #frameAt(x) {
    return this.#view.first + ((x - INSET) / (this.#canvas.clientWidth - 2 * INSET)) * this.#span;
  }

  /** @param {Numbered[]} notes @param {string} chosen @param {import("./note.js").Place | undefined} draft */
  show(notes, chosen, draft) {
    const { frame, end, direction, speed, loop, hasSound } = this.player.state;
    restyle(this.play, { icon: direction > 0 ? "pause" : "play", pressed: direction > 0 });
    restyle(this.reverse, { icon: direction < 0 ? "pause" : "reverse", pressed: direction < 0 });
    restyle(this.mute, { icon: this.player.muted ? "mute" : "sound", pressed: this.player.muted });
    restyle(this.unloop, { text: `Loop ${loop?.join("–")}` });
    update(this.unloop, { hidden: !loop });
    update(this.mute, { hidden: !hasSound });
    update(this.#speed, { value: String(speed) });
    update(this.#counter, { textContent: `${frame} / ${end}`, title: `at ${this.player.shot.fps} frames a second` });
    this.#canvas.setAttribute("aria-valuenow", String(frame));
    this.#canvas.setAttribute("aria-valuemax", String(end));

    const view = this.#view, span = this.#span;
    if (frame !== view.followed && (frame < view.first || frame > view.first + span)) view.first = frame - span / 2;
    view.first = Math.max(Math.min(view.first, end - span), 0);
    view.followed = frame;
    this.#draw(notes, chosen, draft);
  }

  /** @param {Numbered[]} notes @param {string} chosen @param {import("./note.js").Place | undefined} draft */
  #draw(notes, chosen, draft) {
    const { pen, width, height } = freshPen(this.#canvas);
    const { state, shot } = this.player;
    const scale = (width - 2 * INSET) / this.#span, bottom = height - RULER;
    const xOf = (/** @type {number} */ frame) => INSET + (frame - this.#view.first) * scale;
    /** @param {number[]} frames @param {string} color */
    const band = ([first, last], color, top = MARKERS, until = bottom) => {
      pen.fillStyle = color;
      pen.fillRect(xOf(first) - 1, top, xOf(last) - xOf(first) + 2, until - top);
    };
    if (!(scale > 0)) return;
    band([0, state.end], "#2a2e36");
    if (state.loop) band(state.loop, "#7ab8ff38");
    this.#drawWaveform(pen, width, (MARKERS + bottom) / 2, (bottom - MARKERS) / 2);

    const step = [1, 2, 5, 10].map((n) => n * 10 ** Math.max(Math.floor(Math.log10(48 / scale)), 0))
      .find((frames) => frames * scale >= 48) ?? 1;
    Object.assign(pen, { font: "11px system-ui, sans-serif", textAlign: "center", textBaseline: "bottom" });
    pen.fillStyle = "#98a0ad";
    const minor = scale >= 6 ? 1 : step;
    for (let frame = Math.ceil(this.#view.first / minor) * minor; frame <= state.end && xOf(frame) < width; frame += minor) {
      pen.fillRect(Math.round(xOf(frame)) - 0.5, bottom - (frame % step ? 3 : 7), 1, frame % step ? 3 : 7);
      if (frame % step === 0) pen.fillText(String(frame), xOf(frame), height - 1);
    }

    if (draft) band(framesOf(draft, shot.fps), `${COLORS.draft}90`, bottom - 9);
    for (const { note } of notes) band(framesOf(note, shot.fps), colorOf(note), MARKERS - 3, MARKERS + 2);
    band([state.frame, state.frame], "#fff", MARKERS - 4, bottom + 2);
    // Those of one frame stand side by side, so that each can be chosen.
    let last = { frame: -1, x: 0 };
    this.#markers = notes.map(({ note, number }) => {
      const [frame] = framesOf(note, shot.fps);
      last = { frame, x: frame === last.frame ? last.x + 1.6 * BADGE : xOf(frame) };
      const radius = note.id === chosen ? BADGE + 2 : BADGE;
      drawBadge(pen, { x: last.x, y: MARKERS / 2, radius, color: colorOf(note), text: String(number) });
      return { x: last.x, note };
    });
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} middle @param {number} reach */
  #drawWaveform(pen, width, middle, reach) {
    const { state, shot } = this.player;
    if (!state.hasSound) return;
    const key = [width, this.#view.first, this.#span, state.soundRevision, shot.clip].join();
    if (key !== this.#waveform.key) {
      const peaks = Array.from({ length: (width - 2 * INSET) / 2 }, (_, i) =>
        this.player.peak(this.#frameAt(INSET + 2 * i), this.#frameAt(INSET + 2 * i + 2)),
      );
      this.#waveform = { key, peaks };
    }
    pen.fillStyle = "#6f93c4";
    this.#waveform.peaks.forEach((peak, i) => pen.fillRect(INSET + 2 * i, middle - peak * reach, 2, 2 * peak * reach));
  }
}
