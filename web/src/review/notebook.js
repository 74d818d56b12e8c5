// The notes that were published, with the visitor's changes. It sets a note's members, and leaves
// its "edits" to c/review/notes.c.
import { embeddedFile } from "../embedded.js";
import { Instance, messageOf, unpacked } from "../instance.js";
import { Storage } from "./storage.js";

/** @typedef {import("./note.js").Note} Note */
/** @typedef {import("./note.js").Reply} Reply */
/** @typedef {{ clip: string, fps: number, track: string | null, seconds: number | null }} Shot */
/**
 * @typedef {{ file: string, key: string, shots: Shot[], chooses_clip: boolean, notes: Note[],
 *   files: Record<string, string> }} Published
 */
/**
 * A note that the visitor has made or changed.
 * @typedef {object} Change
 * @property {Note} note
 * @property {boolean} deleted
 * @property {Record<string, true>} files Those that it names.
 * @property {string[]} own The ids of the note and replies that the visitor made.
 * @property {boolean} isUnsaved It has changed since it was last saved in a file.
 * @property {boolean} wasSaved
 */

const [DELETE, KEEP, RESTORE] = [-1, 0, 1];

/** JSON readers refuse half a surrogate pair, and a null character. @param {string} text */
const wellFormed = (text) => new TextDecoder().decode(new TextEncoder().encode(text)).replaceAll("\0", "");

/** @param {Uint8Array} bytes */
function base64Of(bytes) {
  const parts = [];
  for (let at = 0; at < bytes.length; at += 3 * 8192)
    parts.push(btoa(String.fromCharCode(...bytes.subarray(at, at + 3 * 8192))));
  return parts.join("");
}

/** One that was deleted before it was ever saved is nobody else's business. @param {Change} change */
const isToSend = ({ deleted, wasSaved }) => !deleted || wasSaved;

export class Notebook {
  /** The notes that are not deleted, in order of time. @type {Note[]} */
  notes = [];
  /** Why the browser keeps nothing, or "". */
  storageFault = "";
  /** How many notes are on their way into its storage. */
  storing = 0;
  onChange = () => {};
  #author = "";
  /** @type {Map<string, Change>} */
  #changes = new Map();
  /** The visitor's recordings. @type {Map<string, Uint8Array<ArrayBuffer>>} */
  #recordings = new Map();
  #instance;
  #storage;
  #published;

  /** @param {Instance} instance @param {Published} published */
  constructor(instance, published) {
    this.#instance = instance;
    this.#published = published;
    this.#storage = new Storage(`${published.key} ${published.file}`);
    this.file = published.file;
    this.shots = published.shots;
    /** Whether the first shot's clip is left to the page. */
    this.choosesClip = published.chooses_clip;
  }

  static async open() {
    const packed = embeddedFile("review", "notes.json");
    if (!packed) throw new Error("this page holds no notes; write it with whirl publish --review");
    const published = JSON.parse(new TextDecoder().decode(await unpacked(packed.buffer)));
    const book = new Notebook(await Instance.create(), published);
    book.#author = (await book.#stored(book.#storage.author())) ?? "";
    await book.catchUp();
    return book;
  }

  /** @template T @param {Promise<T>} work */
  async #stored(work) {
    try {
      return await work;
    } catch (error) {
      this.storageFault = messageOf(error);
      this.onChange();
    }
  }

  /**
   * @param {Note} note
   * @param {Note | undefined} other
   * @returns {Pick<Change, "note" | "deleted" | "files">}
   */
  #record(note, other, fate = KEEP) {
    const instance = this.#instance;
    const texts = [JSON.stringify(note), other ? JSON.stringify(other) : 0];
    const answer = instance.call(instance.c._wh_notes_record, ...texts, Date.now() / 1000, fate);
    const result = answer ? JSON.parse(instance.text(answer)) : { error: "out of memory" };
    if (result.error) throw new Error(`the note cannot be kept: ${result.error}`);
    return result;
  }

  /** Merges in what was stored at an earlier visit, or by another tab. @param {Change} stored */
  #adopt(stored) {
    const { id } = stored.note;
    const own = this.#changes.get(id);
    const known = own?.note ?? this.#published.notes.find((note) => note.id === id);
    const merged = known ? this.#record(known, stored.note) : stored;
    const isNews = JSON.stringify(merged.note.edits) !== JSON.stringify(known?.edits);
    this.#changes.set(id, {
      ...merged,
      own: [...new Set([...stored.own, ...(own?.own ?? [])])],
      isUnsaved: Boolean(own?.isUnsaved) || (isNews && stored.isUnsaved),
      wasSaved: stored.wasSaved || Boolean(own?.wasSaved),
    });
  }

  async catchUp() {
    await this.#stored(
      (async () => {
        const changes = await this.#storage.all("note");
        for (const [name, bytes] of await this.#storage.all("file")) this.#recordings.set(name, bytes);
        for (const stored of changes.values()) this.#adopt(stored);
      })(),
    );
    this.#list();
  }

  #list() {
    this.notes = [
      ...this.#published.notes.filter(({ id }) => !this.#changes.has(id)),
      ...[...this.#changes.values()].flatMap(({ note, deleted }) => (deleted ? [] : [note])),
    ].sort((a, b) => a.time - b.time || (a.id < b.id ? -1 : 1));
    this.onChange();
  }

  /** @param {string} id @param {string[]} names Of recordings that are new. */
  async #store(id, names) {
    /** @type {[string, Uint8Array][]} */
    const files = [...this.#recordings].filter(([name]) => names.includes(name));
    const update = (/** @type {Change | undefined} */ stored) => {
      if (stored) this.#adopt(stored);
      return /** @type {Change} */ (this.#changes.get(id));
    };
    this.storing++;
    await this.#stored(this.#storage.put(id, update, files));
    if (--this.storing === 0) this.#list();
  }

  /** @param {Note} changed @param {string[]} [made] The ids of what is new in it. */
  #keep(changed, made = [], fate = KEEP) {
    const before = this.#changes.get(changed.id);
    const recorded = this.#record(changed, undefined, fate);
    this.#changes.set(changed.id, {
      ...recorded,
      own: [...(before?.own ?? []), ...made],
      isUnsaved: true,
      wasSaved: before?.wasSaved ?? false,
    });
    void this.#store(changed.id, Object.keys(recorded.files).filter((name) => !before?.files[name]));
    this.#list();
    return recorded.note;
  }

  // ---- Reading ----

  get author() {
    return this.#author;
  }

  set author(name) {
    this.#author = wellFormed(name).trim();
    void this.#stored(this.#storage.setAuthor(this.#author));
  }

  /** Even a deleted one. @param {string} id */
  #find(id) {
    const note = this.#changes.get(id)?.note ?? this.#published.notes.find((one) => one.id === id);
    if (!note) throw new Error("that note is gone");
    return note;
  }

  /** Whether the visitor made this note, or this reply to it. @param {Note} note @param {Reply} remark */
  isOwn(note, remark = note) {
    return Boolean(this.#changes.get(note.id)?.own.includes(remark.id ?? ""));
  }

  /** @param {Note} note */
  isUnsaved(note) {
    return Boolean(this.#changes.get(note.id)?.isUnsaved);
  }

  get #toSend() {
    return [...this.#changes.values()].filter(isToSend);
  }

  /** How many notes the visitor has made or changed, and how many of those since the last saving. */
  get counts() {
    const all = this.#toSend;
    return { changed: all.length, unsaved: all.filter(({ isUnsaved }) => isUnsaved).length };
  }

  /** @param {string} name */
  hasSound(name) {
    return this.#recordings.has(name) || Object.hasOwn(this.#published.files, name);
  }

  /** A copy of a WAV file that it has. @param {string} name */
  sound(name) {
    const own = this.#recordings.get(name);
    if (own) return own.slice();
    const text = atob(this.#published.files[name]);
    return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  }

  // ---- Changing ----

  /** @returns {Note} */
  #begin() {
    const instance = this.#instance;
    return JSON.parse(instance.text(instance.call(instance.c._wh_notes_begin, this.#author)));
  }

  /**
   * @typedef {object} Words
   * @property {string} text
   * @property {Uint8Array<ArrayBuffer> | string | null} voice A new recording, or the name of one.
   */

  /** @param {string} id @param {Words} words */
  #members(id, { text, voice }) {
    if (!(voice instanceof Uint8Array)) return { text: wellFormed(text), voice };
    const random = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(16).padStart(8, "0"));
    const name = `${id}-${random.join("")}.wav`;
    this.#recordings.set(name, voice);
    return { text: wellFormed(text), voice: name };
  }

  /** @param {import("./note.js").Place} place @param {Words} words @param {string} [id] Of a note to change. */
  write(place, words, id) {
    const note = id ? this.#find(id) : this.#begin();
    return this.#keep({ ...note, ...place, ...this.#members(note.id, words) }, id ? [] : [note.id], RESTORE);
  }

  /** @param {string} id @param {Words} words @param {string} [replyId] Of a reply to change. */
  reply(id, words, replyId) {
    const note = this.#find(id);
    const replies = [...(note.replies ?? [])];
    const at = replyId ? replies.findIndex((reply) => reply.id === replyId) : -1;
    const { id: newId, author, created } = this.#begin();
    if (at >= 0) replies[at] = { ...replies[at], ...this.#members(newId, words) };
    else replies.push({ id: newId, author, created, ...this.#members(newId, words) });
    return this.#keep({ ...note, replies }, at >= 0 ? [] : [newId]);
  }

  /** @param {string} id @param {boolean} resolved */
  resolve(id, resolved) {
    this.#keep({ ...this.#find(id), resolved });
  }

  /**
   * Deletes a note, or one of its replies, and returns the function that brings it back.
   * @param {string} id
   * @param {Reply} [reply]
   */
  delete(id, reply) {
    const note = this.#find(id);
    if (!reply) {
      this.#keep(note, [], DELETE);
      return () => void this.#keep(this.#find(id), [], RESTORE);
    }
    this.#keep({ ...note, replies: note.replies?.filter((other) => other.id !== reply.id) });
    return () => {
      const now = this.#find(id);
      this.#keep({ ...now, replies: [...(now.replies ?? []), reply] });
    };
  }

  // ---- Saving ----

  /** The file for `whirl review --import`. All that it holds then counts as saved. */
  async save() {
    await this.catchUp();
    const changes = this.#toSend;
    const named = new Set(changes.flatMap(({ files }) => Object.keys(files)));
    // The notes' folder has a voice track only if a note there names it.
    const isNewTrack = (/** @type {string} */ name) =>
      this.shots.some(({ track }) => track === name) && !this.#published.notes.some(({ track }) => track === name);
    const files = [...named].filter((name) => this.#recordings.has(name) || (isNewTrack(name) && this.hasSound(name)));
    const content = JSON.stringify({
      format: "whirl notes",
      version: 1,
      file: this.file,
      notes: changes.filter(({ deleted }) => !deleted).map(({ note }) => note),
      deleted: changes.filter(({ deleted }) => deleted).map(({ note }) => note),
      files: Object.fromEntries(files.map((name) => [name, base64Of(this.sound(name))])),
    });
    for (const change of changes) {
      Object.assign(change, { isUnsaved: false, wasSaved: true });
      void this.#store(change.note.id, []);
    }
    this.onChange();
    return new Blob([content], { type: "application/json" });
  }
}
