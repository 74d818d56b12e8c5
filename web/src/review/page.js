// The whole review page: it lays out the parts, and passes on what the visitor does.
import { labelled, make, update } from "../dom.js";
import { messageOf } from "../instance.js";
import { hasHeadset } from "../xr_display.js";
import { Composer } from "./composer.js";
import { iconButton, restyle, textButton } from "./controls.js";
import { makeHelp } from "./help.js";
import { Marks } from "./marks.js";
import { clipOf } from "./note.js";
import { NoteList, WHOLE_FILE } from "./note_list.js";
import { Player } from "./player.js";
import { ReviewHeadset } from "./headset.js";
import { TimelineBar } from "./timeline_bar.js";
import { Microphone, VoicePlayer } from "./voice.js";

/** @typedef {import("./note.js").Note} Note */

const MESSAGE_SECONDS = 10;
const ORBIT_PIXELS = 25;

export class ReviewPage {
  #chosen = "";
  #listedClip = "";
  #isShowDue = false;
  #usesPointer = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #messageTimer;
  /** @type {ReviewHeadset | undefined} */
  #session;
  /** It is open from the asking for a headset until that is left. @type {Microphone | undefined} */
  #microphone;
  #message = make("div", { class: "message", role: "alert", hidden: "" });
  #warning = make("p", { class: "warning", role: "alert", hidden: "" });
  #progress = make("progress", { "aria-label": "Loading", hidden: "" });
  #poster = make("img", { alt: "" });
  #clips = make("select", { ...labelled("Clip"), hidden: "" });
  #status = make("span", { class: "status", role: "status" });
  #help = makeHelp();
  #saveButton = textButton("Save notes", "save", () => this.#try(this.#save()), "Save your notes as a file to send back (Ctrl+S)");
  #headset = textButton("Enter VR", "headset", () => this.#try(this.#toggleHeadset()));
  #follow = iconButton("Follow the character (C)", "follow", () => this.player.follow(!this.player.state.follows));
  #grid = iconButton("Floor grid", "grid", () => this.player.showGrid(!this.player.state.hasGrid));

  /** @param {HTMLElement} host @param {import("./notebook.js").Notebook} book */
  constructor(host, book) {
    this.book = book;
    const player = (this.player = new Player(host, book, {
      onChange: () => this.#showSoon(),
      onClick: (x, y) => this.#click(x, y),
      onProgress: (share) => this.#showProgress(share),
      tell: (text) => this.#tell(text),
    }));
    this.voices = new VoicePlayer(() => this.#showNotes(), (text) => this.#tell(text));
    this.composer = new Composer(player, this.voices, (note) => this.#onPosted(note));
    this.marks = new Marks(player, (width) => this.composer.beginStroke(width));
    this.bar = new TimelineBar(player, (note) => this.#choose(note));
    this.list = new NoteList(player, {
      choose: (note) => this.#choose(note),
      loop: (note) => this.#try(player.loop(note)),
      listen: (name) => this.#listen(name),
      remove: (note, reply) => this.#remove(note, reply),
      write: (note, reply) => {
        if (!this.composer.isDirty) this.#choose(note, false);
        this.composer.open(note, reply);
      },
    });
    this.element = this.#layOut(host);
    book.onChange = () => this.#showNotes();
    this.#clips.onchange = () => this.#try(this.#chooseClip(this.#clips.value));
    this.#listenToPage(host);
  }

  /** @param {HTMLElement} host */
  #layOut(host) {
    const { player, marks, composer } = this;
    const { canvas } = player.screen;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", "The shot");
    const poster = host.getAttribute("poster");
    update(this.#poster, poster ? { src: poster } : { hidden: true });
    this.#headset.hidden = true;
    void hasHeadset().then((has) => (this.#headset.hidden = !has));
    const cameras = make("div", { class: "cameras", role: "group", "aria-label": "View" },
      iconButton("Back to the shot's camera (0)", "camera", () => player.resetCamera()),
      this.#follow,
      this.#grid,
      iconButton("How to review (?)", "help", () => this.#help.showModal()),
    );
    // WebXR's emulator borrows the canvas, and puts it back at the end of its parent.
    const stage = make("div", { class: "stage" }, make("div", {}, canvas), this.#poster, marks.canvas,
      marks.caption, cameras, composer.penBox, this.#progress, this.#message);
    new ResizeObserver(() => this.#showSoon()).observe(stage);
    return make("div", { class: "page" },
      make("header", {},
        make("div", { class: "row" }, make("h1", {}, document.title), this.#clips, this.#headset, this.#status, this.#saveButton),
        this.#warning),
      stage, this.bar.element, make("aside", {}, this.list.element, composer.element), this.#help,
    );
  }

  /** @param {HTMLElement} host */
  #listenToPage(host) {
    // The picture's canvas would take the arrows for its camera, and a page with no focus has keys too.
    addEventListener("keydown", (event) => {
      const [target] = event.composedPath();
      if ((target === document.body || event.target === host) && this.#runShortcut(event, target)) {
        event.preventDefault();
        event.stopPropagation();
      }
    }, true);
    for (const type of ["pointerdown", "pointerup", "keydown"])
      addEventListener(type, () => {
        this.#usesPointer = type !== "keydown";
        this.player.screen.speaker.unlock();
      }, true);
    // After a click on a control, Space must play, and not work that control again.
    for (const [type, tag] of [["click", "button"], ["change", "select"]])
      this.element.addEventListener(type, () => {
        if (this.#usesPointer && this.element.querySelector(`${tag}:focus`)) this.player.screen.canvas.focus();
      });
    addEventListener("beforeunload", (event) => {
      const { storing, storageFault, counts } = this.book;
      if (this.composer.isDirty || storing > 0 || (storageFault && counts.unsaved > 0)) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => document.hidden || void this.book.catchUp());
  }

  async open() {
    this.#showNotes();
    const opening = this.player.open(this.player.shot.clip);
    opening.catch((error) => this.#tell(`The shot cannot be shown: ${messageOf(error)}`, undefined, true));
    await opening;
    this.#poster.hidden = true;
    this.#showNotes();
    this.#show();
  }

  // ---- Showing ----

  /** @param {string} [text] None takes the message away. @param {HTMLElement} [action] */
  #tell(text, action, stays = false) {
    clearTimeout(this.#messageTimer);
    this.#message.hidden = !text;
    if (!text) return;
    this.#session?.tell(text);
    this.#message.replaceChildren(make("p", {}, text), ...(action ? [action] : []), iconButton("Close the message", "close", () => this.#tell()));
    if (!stays) this.#messageTimer = setTimeout(() => this.#tell(), 1000 * MESSAGE_SECONDS);
  }

  /** @param {Promise<unknown>} work */
  #try(work) {
    work.catch((error) => this.#tell(messageOf(error)));
  }

  /** @param {number} [share] */
  #showProgress(share) {
    this.#progress.hidden = share === undefined;
    if (Number.isFinite(share)) this.#progress.value = Number(share);
    else this.#progress.removeAttribute("value");
  }

  /** Once, after all that is happening now, and before the browser paints. */
  #showSoon() {
    if (!this.#isShowDue) queueMicrotask(() => this.#show());
    this.#isShowDue = true;
  }

  #show() {
    const { player, composer } = this;
    this.#isShowDue = false;
    if (!player.screen.world) return;
    if (this.#listedClip !== player.shot.clip) this.#showNotes();
    const notes = this.#notesHere.filter(({ note }) => note.id !== composer.editedId);
    composer.show();
    this.bar.show(notes, this.#chosen, composer.place);
    this.marks.show(notes, composer.isDrawing ? "" : this.#chosen, composer.place);
    this.marks.canvas.classList.toggle("drawing", composer.isDrawing);
    restyle(this.#follow, { pressed: player.state.follows });
    restyle(this.#grid, { pressed: player.state.hasGrid });
  }

  get #notesHere() {
    return this.book.notes.flatMap((note, i) => (clipOf(note) === this.player.shot.clip ? [{ note, number: i + 1 }] : []));
  }

  #showNotes() {
    const { book, player } = this;
    const { changed, unsaved } = book.counts;
    this.#listedClip = player.shot.clip;
    this.list.show(this.#chosen, this.voices.playing);
    this.#status.textContent = book.storing > 0 ? "Keeping…" : unsaved > 0 ? `${unsaved} not saved` : changed > 0 ? "All saved" : "";
    this.#status.classList.toggle("unsaved", unsaved > 0);
    this.#saveButton.classList.toggle("primary", unsaved > 0);
    update(this.#warning, {
      hidden: !book.storageFault,
      textContent: `This browser cannot keep your notes (${book.storageFault}). Save them before you close or reload the page.`,
    });
    const names = new Set([...book.shots.map(({ clip }) => clip), ...book.notes.map(clipOf)].filter((clip) => !player.clips.includes(clip)));
    const options = [...new Set([...names, ...player.clips])].map((clip) => {
      const count = book.notes.filter((note) => clipOf(note) === clip).length;
      return new Option(`${clip || WHOLE_FILE}${count > 0 ? ` (${count})` : ""}`, clip, false, clip === player.shot.clip);
    });
    this.#clips.replaceChildren(...options);
    // A file's only clip is what it plays anyway, and a choice would part the notes on one motion.
    const isPlain = player.clips.length < 2 && !player.shot.clip && !book.notes.some(clipOf);
    this.#clips.hidden = options.length < 2 || isPlain;
    this.#showSoon();
  }

  // ---- The visitor's actions ----

  /** @param {string} clip */
  async #chooseClip(clip) {
    try {
      await this.player.open(clip);
    } finally {
      this.#showNotes();
    }
  }

  /** @param {Note} note */
  #choose(note, plays = true) {
    this.#chosen = note.id;
    this.composer.isDrawing = false;
    this.#try(this.player.visit(note));
    this.voices.stop();
    if (plays && note.voice && this.book.hasSound(note.voice)) this.#listen(note.voice);
    this.#showNotes();
  }

  /** @param {number} way */
  #chooseNext(way) {
    const notes = this.#notesHere.map(({ note }) => note);
    const at = notes.findIndex(({ id }) => id === this.#chosen);
    const next = notes.at(at < 0 ? Math.min(way, 0) : (at + way) % notes.length);
    if (next) this.#choose(next);
  }

  /** @param {string} name */
  #listen(name) {
    if (this.voices.playing === name) this.voices.stop();
    else this.voices.play(name, this.book.sound(name));
  }

  /** @param {number} x @param {number} y */
  #click(x, y) {
    const note = this.marks.noteAt(x, y);
    if (note) return this.#choose(note);
    this.composer.pin(x, y);
    // A phone's keyboard would cover the picture, and the note may be drawn or spoken.
    if (!matchMedia("(pointer: coarse)").matches) this.composer.focus();
  }

  /** @param {Note} note */
  #onPosted(note) {
    this.#chosen = note.id;
    this.#tell();
    this.#showNotes();
    this.player.screen.canvas.focus();
  }

  /** @param {Note} note @param {import("./note.js").Reply} [reply] */
  #remove(note, reply) {
    if (!reply && this.composer.editedId === note.id) this.composer.cancel();
    const undo = this.book.delete(note.id, reply);
    this.#tell(`The ${reply ? "reply" : "note"} is deleted.`, textButton("Undo", "undo", () => (undo(), this.#tell())));
  }

  async #save() {
    const { book, composer } = this;
    if (composer.isDirty && !(await composer.post())) return;
    if (book.counts.changed === 0) return this.#tell("You have made no notes or replies yet.");
    const author = book.author.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40);
    const link = make("a", { download: [book.file, author, "notes.json"].filter(Boolean).join(".") });
    link.href = URL.createObjectURL(await book.save());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    this.#tell(`Saved as ${link.download}, among your downloads. Send that file to whoever sent you this page.`, undefined, true);
  }

  async #toggleHeadset() {
    const { player, voices } = this;
    if (this.#session) return this.#session.leave();
    if (!player.screen.world || !this.composer.needName()) return;
    // A headset shows no prompt of the browser's once its session has begun.
    this.#microphone ??= await Microphone.open().catch((error) => {
      this.#tell(`${messageOf(error)} In the headset you can still mark points, and type their notes here later.`, undefined, true);
      return undefined;
    });
    try {
      this.#session = await ReviewHeadset.enter({ player, voices, microphone: this.#microphone }, () => {
        this.#session = this.#microphone = undefined;
        restyle(this.#headset, { text: "Enter VR" });
      });
      restyle(this.#headset, { text: "Leave VR" });
    } catch (error) {
      // The click has worn off while the visitor answered about the microphone.
      if (error instanceof DOMException && error.name === "SecurityError" && !navigator.userActivation?.isActive)
        return this.#tell("Now press Enter VR again.");
      this.#microphone?.close();
      this.#microphone = undefined;
      this.#tell(`Cannot enter VR: ${messageOf(error)}`);
    }
  }

  /** Returns whether the key was one. @param {KeyboardEvent} event @param {EventTarget} target */
  #runShortcut({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }, target) {
    const { player, composer } = this;
    const { canvas, world } = player.screen;
    if (!world || this.#help.open) return false;
    if ((ctrlKey || metaKey) && key === "s") return (this.#try(this.#save()), true);
    if ((ctrlKey || metaKey) && key === "Enter") return (void composer.post(), true);
    if (key === "Escape") {
      // What has been typed, drawn or spoken goes only by the Cancel button.
      if (!composer.isDirty) composer.cancel();
      else if (composer.isDrawing) composer.toggleDrawing();
      return (this.#tell(), canvas.focus(), true);
    }
    const isTyping = target instanceof Element && target.matches("input, textarea, select");
    // AltGr, which some keyboards need for brackets, comes as Control with Alt.
    if (isTyping || metaKey || (ctrlKey && !altKey) || (key === " " && target instanceof HTMLButtonElement)) return false;
    const stride = shiftKey ? 10 : 1;
    /** @type {Record<string, () => unknown>} */
    const repeating = altKey
      ? {
          ArrowLeft: () => player.orbit(-ORBIT_PIXELS, 0),
          ArrowRight: () => player.orbit(ORBIT_PIXELS, 0),
          ArrowUp: () => player.orbit(0, -ORBIT_PIXELS),
          ArrowDown: () => player.orbit(0, ORBIT_PIXELS),
        }
      : {
          ArrowLeft: () => player.step(-stride),
          ArrowRight: () => player.step(stride),
          ArrowUp: () => this.#chooseNext(-1),
          ArrowDown: () => this.#chooseNext(1),
        };
    /** @type {Record<string, () => unknown>} */
    const single = {
      " ": () => player.play(player.state.direction ? 0 : 1),
      j: () => player.shuttle(-1),
      k: () => player.play(0),
      l: () => player.shuttle(1),
      Home: () => player.scrub(0),
      End: () => player.scrub(player.state.end),
      "-": () => player.changeSpeed(0.5),
      "+": () => player.changeSpeed(2),
      "=": () => player.changeSpeed(2),
      "[": () => player.mark(-1),
      "]": () => player.mark(1),
      "\\": () => player.mark(0),
      u: () => (player.muted = !player.muted),
      0: () => player.resetCamera(),
      c: () => this.#follow.click(),
      n: () => (player.play(0), composer.focus()),
      p: () => (player.play(0), composer.pin(canvas.clientWidth / 2, canvas.clientHeight / 2), composer.focus()),
      b: () => composer.toggleDrawing(),
      m: () => composer.toggleSpeaking(),
      "?": () => this.#help.showModal(),
    };
    const action = repeating[key] ?? single[key.length === 1 ? key.toLowerCase() : key];
    if (action && (!repeat || repeating[key])) action();
    return Boolean(action);
  }
}
