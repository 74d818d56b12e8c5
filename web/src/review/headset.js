// Review in a headset. c/review/headset.c sets the character in the room.
import { messageOf } from "../instance.js";
import { BEAM_INTO_NOTHING, numbersOf, openSession, stickOf, XrDisplay } from "../xr_display.js";
import { authorOf, clipOf, colorOf, COLORS, describeFrames, drawBadge, framesOf } from "./note.js";
import { panelOf, Billboards } from "./billboards.js";
import { doublesAt, jsonAt } from "./player.js";
import { tableAt } from "./table.js";
import { clockOf, LONGEST_RECORDING } from "./voice.js";

/** @typedef {import("../world.js").World} World */
/** @typedef {import("./note.js").Note} Note */
/** @typedef {import("./billboards.js").Billboard} Billboard */
/** @typedef {{ note: Note, number: number, spot: number[] }} Marker */
/**
 * @typedef {object} Means
 * @property {import("./player.js").Player} player
 * @property {import("./voice.js").VoicePlayer} voices
 * @property {import("./voice.js").Microphone | undefined} microphone
 */

/** The buttons of WebXR's standard gamepad. */
const [GRIP, LOWER_BUTTON, UPPER_BUTTON] = [1, 4, 5];
/** Metres, where a headset does not know its floor. */
const USUAL_EYE_HEIGHT = 1.6;
/** A marker's width, for each metre that it is away. */
const MARKER_SIZE = 0.045;
const LABEL_WIDTH = 0.17;
const ROOM_COLOR = [0.24, 0.255, 0.28, 1];
/** A press that is shorter was a slip; a stick that is held longer goes on scrubbing. */
const [SHORTEST_SPEECH, SCRUB_DELAY, NEWS_SECONDS] = [0.4, 0.35, 4];
const UNITS = new Map([[100, "centimetres"], [1000, "millimetres"], [0.01, "units of 100 m"]]);

/** @param {number[]} a @param {number[]} b */
const distanceOf = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

export class ReviewHeadset extends XrDisplay {
  #isOnTable = false;
  #metre = 1;
  #billboards;
  /** The controller that points: the one whose trigger was used last. @type {XRInputSource | undefined} */
  #hand;
  /** Presses and releases of a trigger, of which a frame takes one. @type {boolean[]} */
  #triggers = [];
  /** The buttons that were down in the last frame. @type {Set<string>} */
  #down = new Set();
  /** How the right stick is held, and for how long. */
  #stick = { way: "", seconds: 0, owed: 0 };
  /** @type {{ place: import("./note.js").Place, recording?: import("./voice.js").Recording } | undefined} */
  #speaking;
  /** The ids of the notes that were made here. @type {string[]} */
  #made = [];
  /** The note whose marker was pressed last. */
  #chosen = "";
  #news = { text: "", until: 0 };

  /** @param {Means} means @param {() => void} onEnd */
  static async enter(means, onEnd) {
    const opened = await openSession(means.player.screen, { optionalFeatures: ["local-floor"] });
    const floor = await opened.session.requestReferenceSpace("local-floor").catch(() => undefined);
    return new ReviewHeadset(means, { ...opened, space: floor ?? opened.space }, floor ? 0 : -USUAL_EYE_HEIGHT, onEnd);
  }

  /** @param {Means} means @param {import("../xr_display.js").Opened} opened @param {number} floor @param {() => void} onEnd */
  constructor({ player, voices, microphone }, opened, floor, onEnd) {
    super(player.screen, opened, onEnd);
    this.player = player;
    this.voices = voices;
    this.microphone = microphone;
    this.floor = floor;
    this.#billboards = new Billboards(player.screen.gl);
    const { session } = opened, { hasGrid } = player.state;
    session.addEventListener("selectstart", ({ inputSource }) => {
      if (!this.#speaking) this.#hand = inputSource;
      if (inputSource === this.#hand) this.#triggers.push(true);
    });
    session.addEventListener("selectend", ({ inputSource }) => inputSource === this.#hand && this.#triggers.push(false));
    session.addEventListener("end", () => {
      void this.#stopSpeaking().finally(() => microphone?.close());
      this.#billboards.close();
      player.showGrid(hasGrid);
    });
  }

  /** @param {World} world @param {number[]} head */
  begin(world, head) {
    this.#metre = world.instance.call(world.c._wh_review_headset_place, head, this.floor, Number(this.#isOnTable));
    this.player.showGrid(!this.#isOnTable);
  }

  /** @param {World} world @param {XRFrame} frame @param {XRViewerPose} viewer @param {number} seconds */
  frame(world, frame, viewer, seconds) {
    const { c, instance } = world;
    const head = numbersOf(viewer.transform);
    const sources = [...this.session.inputSources];
    const right = sources.find((source) => source.handedness === "right") ?? sources[0];
    const left = sources.find((source) => source !== right);
    const poseOf = (/** @type {XRInputSource | undefined} */ source) =>
      source && frame.getPose(source.targetRaySpace, this.space)?.transform;
    const aim = poseOf(this.#hand && sources.includes(this.#hand) ? this.#hand : right);
    const hand = aim && numbersOf(aim);

    // A press comes first, so that it meets the frame that was last seen.
    const trigger = this.#triggers.shift();
    const pointedAt = aim && this.#markerOn(aim, this.#markers(world), head);
    if (trigger && pointedAt) this.#choose(pointedAt.note);
    else if (trigger && hand) this.#startSpeaking(jsonAt(world, instance.call(c._wh_review_headset_note, head, hand)));
    if (trigger === false || (this.#speaking?.recording?.seconds() ?? 0) > LONGEST_RECORDING) void this.#stopSpeaking();
    if (!this.#speaking) {
      this.#takeButtons(world, head, sources);
      this.#takeStick(stickOf(right), seconds);
      instance.call(c._wh_review_headset_handle, head, ...stickOf(left), seconds);
    }
    this.screen.advance();

    const reach = !hand ? 0 : pointedAt ? distanceOf(hand, pointedAt.spot) : instance.call(c._wh_review_headset_reach, hand);
    const billboards = [
      ...this.#markerBillboards(world, head, pointedAt?.note.id ?? ""),
      ...this.#labels(poseOf(right), poseOf(left)),
    ];
    for (const view of viewer.views) {
      this.drawEye(world, view, () => this.#isOnTable && this.#drawTable(world, view, head));
      if (aim) this.beam.draw(view, aim, reach || BEAM_INTO_NOTHING, Boolean(pointedAt));
      this.#billboards.draw(view, head, billboards);
    }
  }

  /** @param {string} text */
  tell(text) {
    this.#news = { text, until: performance.now() + 1000 * NEWS_SECONDS };
  }

  // ---- The controls ----

  /** @param {World} world @param {number[]} head @param {XRInputSource[]} sources */
  #takeButtons(world, head, sources) {
    const before = this.#down;
    const isDown = (/** @type {XRInputSource} */ source, /** @type {number} */ index) => source.gamepad?.buttons[index]?.pressed;
    // A controller with no buttons under the thumb uses its grip.
    const switches = sources.some((source) => isDown(source, source.gamepad?.buttons[LOWER_BUTTON] ? LOWER_BUTTON : GRIP));
    const undoes = sources.some((source) => isDown(source, UPPER_BUTTON));
    this.#down = new Set([switches ? "switch" : "", undoes ? "undo" : ""]);
    if (switches && !before.has("switch")) {
      this.#isOnTable = !this.#isOnTable;
      this.begin(world, head);
    }
    if (undoes && !before.has("undo")) {
      const id = this.#made.pop();
      if (id) this.player.book.delete(id);
      this.tell(id ? "Your last note is deleted" : "You have made no note here");
    }
  }

  /** Ahead plays and back reverses, or either pauses. Sideways steps, and then scrubs. @param {number[]} stick @param {number} seconds */
  #takeStick([x, y], seconds) {
    const { player } = this;
    const held = this.#stick;
    const most = Math.max(Math.abs(x), Math.abs(y));
    // A push keeps its meaning until the stick is let go, however the thumb rolls.
    if (most === 0) held.way = "";
    if (held.way === "scrub") {
      held.seconds += seconds;
      if (held.seconds > SCRUB_DELAY) held.owed += x * Math.abs(x) * player.shot.fps * seconds;
      const frames = Math.trunc(held.owed);
      held.owed -= frames;
      if (frames) player.step(frames);
    } else if (!held.way && most > 0.5) {
      this.#stick = { way: Math.abs(x) > Math.abs(y) ? "scrub" : "play", seconds: 0, owed: 0 };
      this.#news.until = 0;
      if (this.#stick.way === "scrub") player.step(Math.sign(x));
      else player.toggle(Math.sign(y));
    }
  }

  // ---- Notes ----

  /** @param {import("./note.js").Place} made */
  #startSpeaking(made) {
    this.voices.stop();
    this.player.scrub(made.frame, false);
    this.#chosen = "";
    try {
      this.#speaking = { place: this.player.placeOf(made), recording: this.microphone?.record() };
    } catch (error) {
      this.player.owner.tell(`The microphone cannot be used: ${messageOf(error)}`);
    }
  }

  async #stopSpeaking() {
    if (!this.#speaking) return;
    const { place, recording } = this.#speaking;
    this.#speaking = undefined;
    const isSlip = recording && recording.seconds() < SHORTEST_SPEECH;
    try {
      const voice = (await recording?.finish()) ?? null;
      if (isSlip) throw new Error("too short");
      const note = this.player.book.write(place, { text: voice ? "" : "Marked in a headset, with no microphone.", voice });
      this.#made.push(note.id);
      this.tell(`Pinned on frame ${place.frame}`);
    } catch (error) {
      if (isSlip) this.tell("Hold the trigger while you speak");
      else this.player.owner.tell(messageOf(error));
    }
  }

  /** Goes to its frame and plays it. Another press plays the next spoken reply. @param {Note} note */
  #choose(note) {
    const { book, shot } = this.player;
    const names = [note, ...(note.replies ?? [])].flatMap(({ voice }) => (voice && book.hasSound(voice) ? [voice] : []));
    const next = names[names.findIndex((name) => name === this.voices.playing) + 1];
    this.#chosen = note.id;
    this.player.scrub(framesOf(note, shot.fps)[0], false);
    if (next) this.voices.play(next, book.sound(next));
    else this.voices.stop();
  }

  /** Those with no point stand in rows above the character. @param {World} world @returns {Marker[]} */
  #markers(world) {
    let loose = 0;
    return this.player.book.notes.flatMap((note, i) => {
      if (clipOf(note) !== this.player.shot.clip) return [];
      const spot = doublesAt(world, world.c._wh_review_headset_locate(...(note.point ?? [NaN, 1, 0])), 3);
      if (!note.point) {
        const gap = this.#isOnTable ? 0.045 : 0.11, column = loose % 7;
        spot[0] += gap * Math.ceil(column / 2) * (column % 2 ? 1 : -1);
        spot[1] += gap * (1.5 + Math.floor(loose++ / 7));
      }
      return [{ note, number: i + 1, spot }];
    });
  }

  /** The marker that is nearest to a ray, if the ray meets it. @param {XRRigidTransform} aim @param {Marker[]} markers @param {number[]} head */
  #markerOn(aim, markers, head) {
    const m = aim.inverse.matrix;
    const misses = markers.map(({ spot }) => {
      const [x, y, z] = [0, 1, 2].map((row) => m[row] * spot[0] + m[row + 4] * spot[1] + m[row + 8] * spot[2] + m[row + 12]);
      return z < 0 ? Math.hypot(x, y) / (0.5 * MARKER_SIZE * distanceOf(spot, head)) : Infinity;
    });
    const least = Math.min(...misses);
    return least <= 1 && !this.#speaking ? markers[misses.indexOf(least)] : undefined;
  }

  // ---- What is drawn ----

  /** @param {World} world @param {XRView} view @param {number[]} head */
  #drawTable(world, view, head) {
    const { gl } = this.screen;
    const spot = doublesAt(world, world.c._wh_review_headset_locate(NaN, 0, 0), 3);
    gl.clearBufferfv(gl.COLOR, 0, ROOM_COLOR);
    this.#billboards.draw(view, head, tableAt(spot, this.floor, head));
  }

  /** @param {World} world @param {number[]} head @param {string} pointedAt @returns {Billboard[]} */
  #markerBillboards(world, head, pointedAt) {
    const { state, shot } = this.player;
    /** @param {string} slot @param {number[]} spot @param {string} color @param {string} text @returns {Billboard} */
    const disc = (slot, spot, color, text) => ({
      slot, spot, key: color + text, anchor: [0.5, 0.5], width: MARKER_SIZE * distanceOf(spot, head),
      paint(pen) {
        Object.assign(pen.canvas, { width: 96, height: 96 });
        drawBadge(pen, { x: 48, y: 48, radius: 43, color, text });
      },
    });
    const isNow = (/** @type {Note} */ note) => {
      const [first, last] = framesOf(note, shot.fps);
      return state.shown >= first && state.shown <= last;
    };
    const markers = this.#markers(world);
    /** @type {Billboard[]} */
    const billboards = markers.map(({ note, number, spot }) => ({
      ...disc(note.id, spot, colorOf(note), String(number)),
      opacity: isNow(note) || note.id === pointedAt ? 1 : 0.5,
    }));
    const point = this.#speaking?.place.point;
    if (point) billboards.push(disc("draft", doublesAt(world, world.c._wh_review_headset_locate(...point), 3), COLORS.recording, "●"));
    const open = markers.find(({ note }) => (pointedAt ? note.id === pointedAt : note.id === this.#chosen && isNow(note)));
    if (open) billboards.push({ slot: "card", spot: open.spot, anchor: [-0.12, 0.3], width: 0.42 * distanceOf(open.spot, head), ...this.#card(open.note) });
    return billboards;
  }

  /** @param {Note} note */
  #card(note) {
    const lines = [note, ...(note.replies ?? [])].flatMap((remark) => [
      { text: authorOf(remark), isBold: true },
      ...(remark.text ? [{ text: remark.text }] : []),
      ...(remark.voice ? [{ text: this.voices.playing === remark.voice ? "Playing…" : "Spoken: pull the trigger", color: COLORS.draft }] : []),
    ]);
    const facts = [describeFrames(note, this.player.shot.fps), note.drawing?.length ? "drawn on the page" : "", note.resolved ? "resolved" : ""];
    return panelOf([{ text: facts.filter(Boolean).join(" · "), color: colorOf(note), isBold: true }, ...lines]);
  }

  /** @param {XRRigidTransform | undefined} right @param {XRRigidTransform | undefined} left @returns {Billboard[]} */
  #labels(right, left) {
    const { frame, end, direction } = this.player.state;
    const recording = this.#speaking?.recording;
    const doing = recording ? { text: `● Recording ${clockOf(recording.seconds())}; let go to pin`, color: COLORS.recording }
      : performance.now() < this.#news.until ? { text: this.#news.text, color: COLORS.open }
      : { text: ["Playing backwards", "Paused", "Playing"][direction + 1] };
    const status = panelOf([{ text: `Frame ${frame} / ${end}`, isBold: true }, doing]);
    const other = this.#isOnTable ? "stand beside it" : "put it on a table";
    const units = UNITS.has(this.#metre) ? `, read as ${UNITS.get(this.#metre)}` : "";
    const rightHelp = panelOf([
      { heading: "Trigger", text: this.microphone ? "hold, and speak a note" : "mark (no microphone)" },
      { heading: " ", text: "on a marker: play it" },
      { heading: "Stick ↑ ↓", text: "play, reverse; or pause" },
      { heading: "Stick ← →", text: "step; hold to scrub" },
      { heading: "A", text: other },
      { heading: "B", text: "delete your last note" },
    ]);
    const leftHelp = panelOf([
      { text: this.#isOnTable ? "On the table" : `Full size${units}`, isBold: true },
      { heading: "Stick ← →", text: "turn the character" },
      { heading: "Stick ↑ ↓", text: this.#isOnTable ? "larger, smaller" : "nearer, further" },
      { heading: "X", text: other },
    ]);
    /** They stand outside each hand, clear of its ray. @type {[string, XRRigidTransform | undefined, number[], ReturnType<typeof panelOf>][]} */
    const labels = [
      ["status", right, [-0.15, -0.04], status],
      ["right", right, [-0.15, 1], rightHelp],
      ["left", left, [1.15, 0.7], leftHelp],
    ];
    return labels.flatMap(([slot, pose, anchor, panel]) =>
      pose ? [{ slot, anchor, ...panel, width: LABEL_WIDTH, spot: [pose.position.x, pose.position.y + 0.07, pose.position.z] }] : [],
    );
  }
}
