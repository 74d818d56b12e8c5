// The notes and their replies, as a list.
import { make } from "../dom.js";
import { textButton } from "./controls.js";
import { authorOf, clipOf, describeFrames } from "./note.js";

/** @typedef {import("./note.js").Note} Note */
/** @typedef {import("./note.js").Reply} Reply */
/**
 * @typedef {object} Actions
 * @property {(note: Note) => void} choose
 * @property {(note: Note) => void} loop
 * @property {(note: Note, reply?: Reply) => void} write Edits it or that reply; {} is a new reply.
 * @property {(note: Note, reply?: Reply) => void} remove
 * @property {(name: string) => void} listen
 */

export const WHOLE_FILE = "The file as it plays";

/** @param {Reply} remark */
function dateOf({ created }) {
  const date = new Date(created ?? NaN);
  return isNaN(date.getTime()) ? "" : date.toLocaleDateString(undefined, { month: "short", day: "numeric" });
}

export class NoteList {
  element = make("div", { class: "notes", role: "list", "aria-label": "Notes" });
  #scrolledTo = "";

  /** @param {import("./player.js").Player} player @param {Actions} actions */
  constructor(player, actions) {
    this.player = player;
    this.book = player.book;
    this.actions = actions;
  }

  /** @param {string} chosen @param {unknown} playing The name of the recording that is heard. */
  show(chosen, playing) {
    const { element } = this;
    const { clip } = this.player.shot;
    const cards = this.book.notes.map((note, i) => ({ note, card: this.#card(note, i + 1, chosen, playing) }));
    const [here, elsewhere] = [true, false].map((wanted) =>
      cards.filter(({ note }) => (clipOf(note) === clip) === wanted).map(({ card }) => card),
    );
    // The keyboard's place in the list outlasts its rebuilding.
    const focused = element.querySelector(":focus");
    const [id, index] = [focused?.closest("article")?.dataset.id, [...(focused?.closest("article")?.querySelectorAll("button") ?? [])].findIndex((one) => one === focused)];
    element.replaceChildren(
      ...(here.length > 0 ? here : [make("p", { class: "empty" },
        `No notes ${elsewhere.length > 0 ? "on this clip" : "yet"}. Go to a frame, click the spot that you mean, and type, draw or speak.`)]),
      ...(elsewhere.length > 0 ? [make("h2", {}, "On other clips"), ...elsewhere] : []),
    );
    const cardOf = (/** @type {string | undefined} */ wanted) => cards.find(({ note }) => note.id === wanted)?.card;
    cardOf(id)?.querySelectorAll("button")[index]?.focus({ preventScroll: true });
    if (`${chosen} ${clip}` !== this.#scrolledTo) cardOf(chosen)?.scrollIntoView({ block: "nearest" });
    this.#scrolledTo = `${chosen} ${clip}`;
  }

  /** @param {Note} note @param {number} number @param {string} chosen @param {unknown} playing */
  #card(note, number, chosen, playing) {
    const { actions, book } = this;
    const { clip, fps } = this.player.shot;
    const isHere = clipOf(note) === clip;
    const facts = [
      isHere ? "" : note.clip || WHOLE_FILE,
      note.node,
      note.drawing?.length ? "drawing" : "",
      note.resolved ? "resolved" : "",
      book.isUnsaved(note) ? "not saved" : "",
    ];
    const card = make(
      "article",
      { role: "listitem", "data-id": note.id, class: `${note.id === chosen ? "chosen" : ""} ${note.resolved ? "resolved" : ""}` },
      make("button", { type: "button", class: "head" },
        make("span", { class: "badge" }, String(number)),
        make("b", {}, describeFrames(note, isHere ? fps : note.fps)),
        make("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      this.#remark(note, playing),
      ...(note.replies ?? []).map((reply) =>
        make("div", { class: "reply" }, this.#remark(reply, playing), make("div", { class: "row actions" }, ...this.#ownActions(note, reply))),
      ),
      make("div", { class: "row actions" },
        textButton("Reply", null, () => actions.write(note, {})),
        textButton(note.resolved ? "Reopen" : "Resolve", null, () => book.resolve(note.id, !note.resolved)),
        ...(note.duration ? [textButton("Loop", null, () => actions.loop(note))] : []),
        ...this.#ownActions(note),
      ),
    );
    card.onclick = (event) => {
      // A button may have rebuilt the list, but its event keeps its path.
      const isOnAction = event.composedPath().some((node) => node instanceof HTMLButtonElement && node.className !== "head");
      if (!isOnAction && !getSelection()?.toString()) actions.choose(note);
    };
    return card;
  }

  /** @param {Note} note @param {Reply} [reply] */
  #ownActions(note, reply) {
    if (!this.book.isOwn(note, reply)) return [];
    return [
      textButton(reply ? "Edit reply" : "Edit", null, () => this.actions.write(note, reply)),
      textButton(reply ? "Delete reply" : "Delete", null, () => this.actions.remove(note, reply)),
    ];
  }

  /** @param {Reply} remark @param {unknown} playing */
  #remark(remark, playing) {
    const { voice, text } = remark;
    const sound = !voice ? []
      : !this.book.hasSound(voice) ? [make("small", {}, "Its recording is not on this page.")]
      : [textButton(playing === voice ? "Stop" : "Listen", playing === voice ? "stop" : "play", () => this.actions.listen(voice))];
    return make("div", { class: "remark" },
      make("div", { class: "by" }, make("bdi", {}, authorOf(remark)), " ", make("small", {}, dateOf(remark))),
      ...(text ? [make("p", { dir: "auto" }, text)] : []),
      ...sound,
    );
  }
}
