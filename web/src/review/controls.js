// The review page's buttons.
import { button } from "../dom.js";

const ICONS = {
  play: "M6 4l10 6-10 6z",
  reverse: "M14 4L4 10l10 6z",
  pause: "M7 4v12M13 4v12",
  previous: "M13 5l-5 5 5 5M6 5v10",
  next: "M7 5l5 5-5 5M14 5v10",
  loopFrom: "M12 4H7v12h5",
  loopTo: "M8 4h5v12H8",
  sound: "M2 8h3l4-4v12l-4-4H2zM12 7a4 4 0 0 1 0 6M15 4a8 8 0 0 1 0 12",
  mute: "M2 8h3l4-4v12l-4-4H2zM13 7l5 6M18 7l-5 6",
  camera: "M2 6h11v9H2zM13 9l5-3v9l-5-3",
  follow: "M10 5a5 5 0 1 0 .01 0M10 2v5M10 13v5M2 10h5M13 10h5",
  grid: "M3 3h14v14H3zM3 10h14M10 3v14",
  headset: "M2 6h16v9h-5l-3-3-3 3H2zM6 10h.1M14 10h.1",
  help: "M7 7a3 3 0 1 1 4.5 2.6C10.5 10.2 10 11 10 12M10 16h.1",
  save: "M10 3v10M6 9l4 4 4-4M3 17h14",
  pen: "M3 17l1-4L14 3l3 3L7 16z",
  microphone: "M7 5a3 3 0 0 1 6 0v4a3 3 0 0 1-6 0zM4 9a6 6 0 0 0 12 0M10 15v3",
  stop: "M5 5h10v10H5z",
  range: "M3 5v10M17 5v10M3 10h14",
  undo: "M7 4L3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  close: "M5 5l10 10M15 5L5 15",
};

/** @typedef {keyof typeof ICONS} Icon */

/** A button with a picture alone. @param {string} name @param {Icon} icon @param {() => void} onClick */
export const iconButton = (name, icon, onClick) => button(name, ICONS[icon], onClick);

/** @param {string} text @param {Icon | null} icon @param {() => void} onClick @param {string} [hint] */
export function textButton(text, icon, onClick, hint = "") {
  const element = button(hint, icon ? ICONS[icon] : "", onClick);
  element.removeAttribute("aria-label");
  if (!icon) element.replaceChildren();
  element.append(Object.assign(document.createElement("span"), { textContent: text }));
  element.className = "text";
  return element;
}

/** @param {HTMLElement} element @param {{ icon?: Icon, text?: string, pressed?: boolean }} look */
export function restyle(element, { icon, text, pressed }) {
  const [path, span] = [element.querySelector("path"), element.querySelector("span")];
  if (icon && path?.getAttribute("d") !== ICONS[icon]) path?.setAttribute("d", ICONS[icon]);
  if (text && span && span.textContent !== text) span.textContent = text;
  if (pressed !== undefined && element.getAttribute("aria-pressed") !== String(pressed))
    element.setAttribute("aria-pressed", String(pressed));
}
