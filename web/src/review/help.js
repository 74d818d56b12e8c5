// The sheet that says how the page works.
import { make } from "../dom.js";
import { iconButton } from "./controls.js";

const STEPS = [
  "Play, or drag along the timeline, to the frame that you mean. Drag the picture to look around.",
  "Click or tap a spot in the picture to pin a note there. Then type, draw or speak, and press Post.",
  "When you have finished, press Save notes, and send that file to whoever sent you this page. Until then your notes are only in this browser.",
];
const KEYS = [
  ["Space", "play or pause"],
  ["J, K, L", "backwards, stop, forwards; again doubles the speed"],
  ["Left, Right", "one frame; ten with Shift"],
  ["Home, End", "first and last frame"],
  ["-, +", "speed"],
  ["[, ], \\", "loop from this frame, to this frame, over everything"],
  ["U", "mute"],
  ["Up, Down", "the previous or next note"],
  ["N, P", "write a note; pin it at the middle of the picture"],
  ["B, M", "draw; speak"],
  ["Ctrl+Enter, Ctrl+S", "post the note; save all your notes"],
  ["Alt+arrows", "turn the camera"],
  ["W, S, A, D, Q, E", "zoom and pan, while the picture has the focus"],
  ["0, C", "back to the shot's camera; follow the character"],
];

export function makeHelp() {
  /** @type {HTMLDialogElement} */
  const dialog = make(
    "dialog",
    { "aria-label": "How to review" },
    make("div", { class: "row" }, make("h2", {}, "How to review"), iconButton("Close", "close", () => dialog.close())),
    make("ol", {}, ...STEPS.map((step) => make("li", {}, step))),
    make("dl", {}, ...KEYS.flatMap(([keys, meaning]) => [make("dt", {}, keys), make("dd", {}, meaning)])),
  );
  return dialog;
}
