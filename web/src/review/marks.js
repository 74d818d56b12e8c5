// What lies over the picture: the markers and drawings of the frame on show, and the pen.
import { make, update } from "../dom.js";
import { authorOf, colorOf, COLORS, drawBadge, framesOf, freshPen } from "./note.js";

/** @typedef {import("./note.js").Place} Place */
/** @typedef {import("./note.js").Note} Note */

/** A marker shows faintly for this long around its frames, or it would only flash by. */
const AFTERGLOW_SECONDS = 0.25;
const [BADGE, PEN_PIXELS] = [13, 4];

export class Marks {
  canvas = make("canvas", { class: "marks", "aria-hidden": "true" });
  /** What the notes on this frame say, for whoever watches the picture and not the list. */
  caption = make("p", { class: "caption", hidden: "" });
  /** @type {{ at: number[], note: Note }[]} */
  #markers = [];

  /**
   * @param {import("./player.js").Player} player
   * @param {(width: number) => import("./note.js").Stroke | undefined} beginStroke
   */
  constructor(player, beginStroke) {
    const { canvas } = this;
    this.player = player;
    /** @type {{ pointer: number, points: number[] } | undefined} */
    let drawing;
    const add = (/** @type {PointerEvent} */ event) => {
      if (drawing?.pointer !== event.pointerId) return;
      const [left, bottom, right, top] = player.window;
      const x = left + (event.offsetX / canvas.clientWidth) * (right - left);
      const y = top - (event.offsetY / canvas.clientHeight) * (top - bottom);
      drawing.points.push(Number(x.toPrecision(5)), Number(y.toPrecision(5)));
      player.owner.onChange();
    };
    canvas.onpointerdown = (event) => {
      const [left, , right] = player.window;
      const stroke = !drawing && event.button === 0 && beginStroke((PEN_PIXELS * Math.abs(right - left)) / canvas.clientWidth);
      if (!stroke) return;
      canvas.setPointerCapture(event.pointerId);
      drawing = { pointer: event.pointerId, points: stroke.points };
      add(event);
    };
    canvas.onpointermove = add;
    canvas.onlostpointercapture = () => (drawing = undefined);
  }

  /** The note whose marker is at a position. @param {number} x @param {number} y */
  noteAt(x, y) {
    return this.#markers.find(({ at }) => Math.hypot(at[0] - x, at[1] - y) <= BADGE + 3)?.note;
  }

  /** @param {import("./timeline_bar.js").Numbered[]} notes @param {string} chosen @param {Place | undefined} draft */
  show(notes, chosen, draft) {
    const { player } = this;
    const { pen, width, height } = freshPen(this.canvas);
    this.#drawGate(pen, width, height);
    const { fps } = player.shot;
    /** @param {Place} place */
    const framesOff = (place) => {
      const [first, last] = framesOf(place, fps);
      return Math.max(first - player.state.shown, player.state.shown - last, 0);
    };
    /** @param {Place} place @param {string} color @param {string} text */
    const draw = (place, color, text, radius = BADGE) => {
      if (framesOff(place) === 0 && place.drawing?.length && player.seesAs(place))
        this.#drawStrokes(pen, width, height, place.drawing);
      const at = place.point && framesOff(place) <= AFTERGLOW_SECONDS * fps && player.project(place.point);
      if (!at) return;
      pen.globalAlpha = framesOff(place) === 0 ? 1 : 0.35;
      drawBadge(pen, { x: at[0], y: at[1], radius, color, text });
      pen.globalAlpha = 1;
      return at;
    };
    this.#markers = notes.flatMap(({ note, number }) => {
      const at = draw(note, colorOf(note), String(number), note.id === chosen ? BADGE + 3 : BADGE);
      return at && framesOff(note) === 0 ? [{ at, note }] : [];
    });
    if (draft) draw(draft, COLORS.draft, "+");
    const said = notes.find(({ note }) => note.id === chosen && note.text && framesOff(note) === 0)?.note;
    update(this.caption, { hidden: !said, textContent: said ? `${authorOf(said)}: ${said.text}` : "" });
  }

  /** Shades what the shot's camera does not film. @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
  #drawGate(pen, width, height) {
    const { gate, window } = this.player;
    if (!gate) return;
    const [across, down] = [0, 1].map((i) => (gate[i + 2] - gate[i]) / (window[i + 2] - window[i]));
    pen.fillStyle = "#000000b0";
    pen.fillRect(0, 0, width, height);
    pen.clearRect((width * (1 - across)) / 2, (height * (1 - down)) / 2, width * across, height * down);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} width
   * @param {number} height
   * @param {import("./note.js").Stroke[]} strokes
   */
  #drawStrokes(pen, width, height, strokes) {
    const [left, bottom, right, top] = this.player.window;
    const [across, down] = [width / (right - left), height / (top - bottom)];
    for (const { color, width: thickness, points } of strokes) {
      Object.assign(pen, { strokeStyle: color, lineWidth: thickness * Math.abs(across), lineCap: "round", lineJoin: "round" });
      pen.beginPath();
      // A line of no length is not drawn, and a tap must leave a dot.
      pen.moveTo((points[0] - left) * across + 0.01, (top - points[1]) * down);
      for (let i = 0; i < points.length; i += 2) pen.lineTo((points[i] - left) * across, (top - points[i + 1]) * down);
      pen.stroke();
    }
  }
}
