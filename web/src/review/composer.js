// Where a note or a reply is typed, drawn and spoken, until it is posted.
import { labelled, make, update } from "../dom.js";
import { messageOf } from "../instance.js";
import { iconButton, restyle, textButton } from "./controls.js";
import { authorOf, clipOf, framesOf } from "./note.js";
import { clockOf, LONGEST_RECORDING, Microphone } from "./voice.js";

/** @typedef {import("./note.js").Note} Note */
/** @typedef {import("./note.js").Place} Place */
/**
 * @typedef {object} Draft
 * @property {Note} [note] The one that is edited, or replied to.
 * @property {import("./note.js").Reply} [reply] The one that is edited, or {} for a new one.
 * @property {Place} [place] Until it has one, the note is on the playhead's frame.
 * @property {Uint8Array<ArrayBuffer> | string | null} voice
 * @property {boolean} [hasRange]
 * @property {boolean} [isTouched] There is something to lose.
 */

const PENS = { Red: "#ff5252", Yellow: "#ffd84a", Green: "#5fe08a", Blue: "#5cb0ff", White: "#ffffff" };

export class Composer {
  isDrawing = false;
  /** @type {Draft} */
  #draft = { voice: null };
  #color = PENS.Red;
  #lastFrame = 0;
  #isPosting = false;
  /** @type {{ microphone: Microphone, recording: import("./voice.js").Recording, timer: ReturnType<typeof setInterval> } | undefined} */
  #speaking;
  /** The opening of the microphone, or the end of a recording. @type {Promise<void> | undefined} */
  #pending;
  #name = make("input", { ...labelled("Your name"), placeholder: "Your name", autocomplete: "name", maxlength: "100" });
  #where = make("span", { class: "where" });
  #until = make("input", { type: "number", ...labelled("Last frame") });
  #text = make("textarea", { rows: "2", "aria-label": "Note" });
  #draw = textButton("Draw", "pen", () => this.toggleDrawing(), "Draw over this frame (B)");
  #speak = textButton("Speak", "microphone", () => void this.toggleSpeaking(), "Record your voice (M)");
  #range = textButton("Range", "range", () => this.#toggleRange(), "Make it a note on a range of frames");
  #post = textButton("Post", null, () => void this.post(), "Ctrl+Enter");
  #cancel = iconButton("Cancel", "close", () => this.cancel());
  #listen = textButton("Your recording", "play", () => this.#playRecording());
  #recorded = make("div", { class: "row" }, this.#listen, iconButton("Remove the recording", "close", () => this.#change({ voice: null })));
  #pens = Object.entries(PENS).map(([name, color]) => {
    const pen = make("button", { type: "button", class: "pen", ...labelled(`${name} pen`) });
    pen.style.color = color;
    pen.onclick = () => ((this.#color = color), this.show());
    return pen;
  });

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./voice.js").VoicePlayer} voices
   * @param {(note: Note) => void} onPosted
   */
  constructor(player, voices, onPosted) {
    this.player = player;
    this.book = player.book;
    this.voices = voices;
    this.onPosted = onPosted;
    this.#name.value = this.book.author;
    this.#name.oninput = () => (this.book.author = this.#name.value);
    this.#name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (this.#hasContent) void this.post();
      else this.focus();
    });
    this.#text.oninput = () => {
      player.play(0);
      this.#change({});
    };
    this.#until.onchange = () => this.#endAt(Math.min(Math.round(Number(this.#until.value)), player.state.end));
    this.#post.classList.add("primary");
    this.penBox = make("div", { class: "pens", role: "group", "aria-label": "Pen", hidden: "" }, ...this.#pens,
      iconButton("Undo the last stroke", "undo", () => this.#undoStroke()));
    this.element = make(
      "div",
      { class: "composer", role: "group", "aria-label": "New note" },
      make("div", { class: "row" }, this.#where, this.#until, this.#name, this.#cancel),
      this.#text,
      this.#recorded,
      make("div", { class: "row tools" }, this.#draw, this.#speak, this.#range, this.#post),
    );
  }

  get #hasContent() {
    const { voice, place } = this.#draft;
    return Boolean(this.#text.value.trim() || voice || this.#speaking || this.#pending || place?.drawing?.length);
  }

  /** Whether something would be lost. */
  get isDirty() {
    return Boolean(this.#draft.isTouched) && this.#hasContent;
  }

  /** The place of the note that is being made, if it is on the clip on show. */
  get place() {
    const { place } = this.#draft;
    return place && clipOf(place) === this.player.shot.clip ? place : undefined;
  }

  /** The id of the note that the draft stands in for. */
  get editedId() {
    return this.#draft.reply ? undefined : this.#draft.note?.id;
  }

  focus() {
    this.#text.focus();
  }

  /** Whether the visitor has given a name; if not, it asks for one. */
  needName() {
    if (this.book.author) return true;
    this.player.owner.tell("Give your name first, so that the team knows whose notes these are.");
    this.#name.focus();
    return false;
  }

  /** @param {Partial<Draft>} members */
  #change(members) {
    Object.assign(this.#draft, members, { isTouched: true });
    this.player.owner.onChange();
  }

  /** Keeps the draft on the frame on show, wherever the playhead goes. */
  #anchor() {
    this.player.play(0);
    return (this.#draft.place ??= this.player.placeAt());
  }

  // ---- Beginning and ending ----

  /** @param {Draft} draft @param {string} text */
  #begin(draft, text) {
    this.#stopSpeaking()?.catch(() => {});
    this.#draft = draft;
    this.#text.value = text;
    this.isDrawing = false;
    this.player.owner.onChange();
  }

  cancel() {
    this.#begin({ voice: null }, "");
  }

  /** @param {Note} note @param {import("./note.js").Reply} [reply] One to edit, or {} for a new one. */
  open(note, reply) {
    if (this.isDirty) {
      this.player.owner.tell("Post or cancel what you have begun first.");
    } else {
      const { time, fps, frame, duration, clip, track, point, node, camera, picture, drawing } = structuredClone(note);
      const place = reply ? undefined : { time, fps, frame, duration, clip, track, point, node, camera, picture, drawing };
      const { voice, text } = reply ?? note;
      this.#begin({ note, reply, place, voice: voice ?? null, hasRange: Boolean(place?.duration) }, text ?? "");
    }
    this.focus();
  }

  /** Returns whether it was posted. */
  async post() {
    const draft = this.#draft;
    if (this.#isPosting) return false;
    this.#isPosting = true;
    try {
      await this.#pending;
      if (this.#speaking) await this.toggleSpeaking();
      if (draft !== this.#draft) return false;
      if (!this.#hasContent) throw new Error(draft.reply ? "Type or speak the reply first." : "Type, draw or speak the note first.");
      if (!this.needName()) return false;
      const words = { text: this.#text.value.trim(), voice: draft.voice };
      const note = draft.note && draft.reply
        ? this.book.reply(draft.note.id, words, draft.reply.id)
        : this.book.write(this.#anchor(), words, draft.note?.id);
      this.cancel();
      this.onPosted(note);
      return true;
    } catch (error) {
      this.player.owner.tell(messageOf(error));
      return false;
    } finally {
      this.#isPosting = false;
    }
  }

  // ---- Its point, drawing and range ----

  /** Pins the note at a position in the picture, or on the whole frame if nothing is there. */
  pin(x = -1, y = -1) {
    if (this.#draft.reply && this.isDirty) return;
    if (this.#draft.reply) this.cancel();
    const [old, fresh] = [this.#draft.place, this.player.placeAt(x, y)];
    // A drawing keeps its frame and camera, and a range its frames.
    const keeps = old && clipOf(old) === clipOf(fresh) && (old.drawing?.length || this.#draft.hasRange);
    if (keeps && old.frame !== fresh.frame) {
      this.player.scrub(framesOf(old, fresh.fps)[0], false);
      return this.player.owner.tell(`The note begins on frame ${this.player.state.frame}: click its point there.`);
    }
    const kept = keeps ? { duration: old.duration, ...(old.drawing?.length && { drawing: old.drawing, camera: old.camera }) } : {};
    this.#change({ place: { ...fresh, duration: 0, drawing: [], ...kept }, hasRange: Boolean(keeps && this.#draft.hasRange) });
  }

  toggleDrawing() {
    if (this.#draft.reply) return;
    this.isDrawing = !this.isDrawing;
    this.player.play(0);
    const { place } = this.#draft;
    if (this.isDrawing && place) void this.player.visit(place.drawing?.length ? place : { ...place, camera: null });
  }

  /** @param {number} width @returns {import("./note.js").Stroke | undefined} */
  beginStroke(width) {
    const place = this.#anchor();
    if (!this.place) return;
    // The first stroke settles the camera, and later ones go back to it.
    if (!place.drawing?.length) Object.assign(place, { camera: this.player.placeAt().camera, picture: null });
    void this.player.visit(this.player.seesAs(place) ? { ...place, camera: null } : place);
    const stroke = { color: this.#color, width, points: [] };
    place.drawing = [...(place.drawing ?? []), stroke];
    this.#change({});
    return stroke;
  }

  #undoStroke() {
    this.#draft.place?.drawing?.pop();
    this.#change({});
  }

  #toggleRange() {
    const place = this.#anchor();
    const { loop, end } = this.player.state;
    this.#change({ hasRange: !this.#draft.hasRange });
    const [first] = framesOf(place, this.player.shot.fps);
    const next = loop && loop[1] > first ? loop[1] : Math.min(first + 1, end);
    this.#endAt(this.#draft.hasRange ? next : 0);
    if (this.#draft.hasRange) this.player.owner.tell("Now scrub to the range's last frame, or type its number.");
  }

  /** @param {number} frame */
  #endAt(frame) {
    const { place } = this;
    if (!place) return;
    const { fps } = this.player.shot;
    place.duration = Math.max(frame - framesOf(place, fps)[0], 0) / fps;
    this.#until.value = String(framesOf(place, fps)[1]);
    this.#change({});
  }

  // ---- Its recording ----

  #stopSpeaking() {
    if (!this.#speaking) return;
    const { microphone, recording, timer } = this.#speaking;
    this.#speaking = undefined;
    clearInterval(timer);
    return recording.finish().finally(() => microphone.close());
  }

  async #startSpeaking() {
    const draft = this.#draft;
    this.voices.stop();
    this.player.play(0);
    const microphone = await Microphone.open();
    if (draft !== this.#draft) return microphone.close();
    if (!draft.reply) this.#anchor();
    const recording = microphone.record();
    const timer = setInterval(() => (recording.seconds() < LONGEST_RECORDING ? this.show() : void this.toggleSpeaking()), 250);
    this.#speaking = { microphone, recording, timer };
  }

  toggleSpeaking() {
    const draft = this.#draft;
    const work = async () => {
      if (!this.#speaking) return this.#startSpeaking();
      draft.voice = (await this.#stopSpeaking()) ?? null;
    };
    return (this.#pending ??= work()
      .catch((error) => this.player.owner.tell(`${messageOf(error)} You can still type.`))
      .finally(() => {
        this.#pending = undefined;
        this.#change({});
      }));
  }

  #playRecording() {
    const { voice } = this.#draft;
    if (!voice || this.voices.playing === voice) this.voices.stop();
    else if (typeof voice !== "string") this.voices.play(voice, voice);
    else if (this.book.hasSound(voice)) this.voices.play(voice, this.book.sound(voice));
  }

  // ---- Showing it ----

  show() {
    const { note, reply, place, voice, hasRange } = this.#draft;
    const { state, shot } = this.player;
    const hasMoved = state.frame !== this.#lastFrame && state.direction === 0;
    this.#lastFrame = state.frame;
    if (hasRange && hasMoved && this.place && state.frame > framesOf(this.place, shot.fps)[0]) return this.#endAt(state.frame);

    const fps = this.place || !place ? shot.fps : place.fps;
    const [first, last] = place ? framesOf(place, fps) : [state.frame, state.frame];
    const where = note && reply ? `Reply to ${authorOf(note)}`
      : `${note ? "Edit: f" : "F"}rame${hasRange ? `s ${first} to` : ` ${first}${place?.node ? ` · ${place.node}` : ""}`}`;
    update(this.#where, { textContent: where });
    update(this.#until, { hidden: !hasRange, min: String(first), max: String(state.end) });
    if (!this.#until.matches(":focus")) update(this.#until, { value: String(last) });
    update(this.#text, { placeholder: reply ? "Write a reply" : "Pin a spot, or just write" });
    update(this.#cancel, { hidden: !note && !place && !this.#hasContent });
    update(this.#recorded, { hidden: !voice || Boolean(this.#speaking) });
    update(this.penBox, { hidden: !this.isDrawing });
    for (const control of [this.#draw, this.#range]) update(control, { hidden: Boolean(reply) });
    restyle(this.#draw, { pressed: this.isDrawing });
    restyle(this.#range, { pressed: Boolean(hasRange) });
    restyle(this.#listen, { icon: voice && this.voices.playing === voice ? "stop" : "play" });
    restyle(this.#speak, this.#speaking
      ? { icon: "stop", text: `Stop ${clockOf(this.#speaking.recording.seconds())}` }
      : { icon: "microphone", text: "Speak" });
    this.#speak.classList.toggle("recording", Boolean(this.#speaking));
    Object.values(PENS).forEach((color, i) => restyle(this.#pens[i], { pressed: color === this.#color }));
  }
}
