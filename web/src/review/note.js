// A note as doc/review-notes.md has it, and what follows from its members.

/**
 * @typedef {{ position: number[], quaternion: number[], field_of_view: number,
 *   orthographic?: number[] | null }} Camera
 * @typedef {{ color: string, width: number, points: number[] }} Stroke
 * @typedef {{ id?: string, author?: string | null, created?: string | null, text?: string | null,
 *   voice?: string | null }} Reply
 */
/**
 * The members that say where a note is. Notes of other programs may lack some.
 * @typedef {object} Place
 * @property {number} time
 * @property {number} fps
 * @property {number} frame
 * @property {number} [duration]
 * @property {string | null} [clip]
 * @property {string | null} [track]
 * @property {number[] | null} [point]
 * @property {string | null} [node]
 * @property {Camera | null} [camera]
 * @property {string | null} [picture]
 * @property {Stroke[] | null} [drawing]
 */
/** @typedef {Place & Reply & { id: string, resolved?: boolean, replies?: Reply[] | null, edits?: object }} Note */

export const COLORS = { open: "#ffc247", resolved: "#7fd49a", draft: "#7ab8ff", recording: "#ff5252" };

/** Its first and last frame, at a rate. @param {Place} note @param {number} fps */
export const framesOf = ({ time, duration }, fps) => [
  Math.round(time * fps),
  Math.round((time + (duration ?? 0)) * fps),
];

/** @param {Place} note @param {number} fps */
export function describeFrames(note, fps) {
  const [first, last] = framesOf(note, fps);
  return last > first ? `Frames ${first}–${last}` : `Frame ${first}`;
}

/** @param {Note} note */
export const colorOf = (note) => (note.resolved ? COLORS.resolved : COLORS.open);

/** @param {Place} note */
export const clipOf = (note) => note.clip ?? "";

/** @param {Reply} remark */
export const authorOf = (remark) => remark.author || "Someone";

/**
 * Draws a note's numbered disc.
 * @param {CanvasRenderingContext2D} pen
 * @param {{ x: number, y: number, radius: number, color: string, text: string }} disc
 */
export function drawBadge(pen, { x, y, radius, color, text }) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: color, strokeStyle: "#201808", lineWidth: radius / 7 });
  pen.fill();
  pen.stroke();
  pen.font = `bold ${1.15 * radius}px system-ui, sans-serif`;
  Object.assign(pen, { fillStyle: "#201808", textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, x, y + radius / 12, 1.7 * radius);
}

/**
 * Clears a canvas that fills its box, and gives its pen in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return { pen, width, height };
}
