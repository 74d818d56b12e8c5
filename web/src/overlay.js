// What lies over the picture. A world's text goes in only as text, and never as markup.
import { button, labelled, make, update } from "./dom.js";
import { EXAMINE, FLY, NONE, WALK } from "./world.js";

/**
 * @typedef {object} Actions
 * @property {() => void} back
 * @property {(index: number) => void} goTo
 * @property {() => void} viewAll
 * @property {(kind: number) => void} navigate
 * @property {(muted: boolean) => void} mute
 * @property {() => void} toggleHeadset
 * @property {() => void} toggleFullScreen
 * @property {(right: number, ahead: number) => void} walk
 */

const ICONS = {
  back: "M12 4l-6 6 6 6",
  home: "M3 10l7-7 7 7M5 8v9h10V8",
  viewAll: "M10 2l7 4v8l-7 4-7-4V6zM3 6l7 4 7-4M10 10v8",
  mute: "M2 8h3l4-4v12l-4-4H2zM13 7l5 6M18 7l-5 6",
  headset: "M2 6h16v9h-5l-3-3-3 3H2zM6 10h.1M14 10h.1",
  fullScreen: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  close: "M5 5l10 10M15 5L5 15",
};

/** @param {(right: number, ahead: number) => void} walk */
function thumbstick(walk) {
  const knob = make("div", {});
  const stick = make(
    "div",
    { class: "stick", part: "stick", "aria-hidden": "true", hidden: "" },
    knob,
  );
  /** @param {number} x @param {number} y */
  const hold = (x, y) => {
    const reach = Math.max(Math.hypot(x, y), 1);
    knob.style.translate = `${(x / reach) * 30}px ${(y / reach) * 30}px`;
    walk(x / reach, -y / reach);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const radius = stick.clientWidth / 2;
    if (stick.hasPointerCapture(event.pointerId))
      hold(event.offsetX / radius - 1, event.offsetY / radius - 1);
  };
  stick.addEventListener("pointerdown", (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  });
  stick.addEventListener("pointermove", follow);
  for (const type of ["pointerup", "pointercancel"]) stick.addEventListener(type, () => hold(0, 0));
  return stick;
}

export class Overlay {
  #poster = make("img", { alt: "", part: "poster", hidden: "" });
  #progress = make("progress", { "aria-label": "Loading", part: "progress", hidden: "" });
  #caption = make("div", { class: "caption", part: "caption", role: "status" });
  #text = make("p", {});
  #message = make(
    "div",
    { class: "message", part: "message", role: "alert", hidden: "" },
    this.#text,
    button("Close the message", ICONS.close, () => this.tell()),
  );
  #viewpoints = make("select", labelled("Viewpoint"));
  #mode = make(
    "select",
    { class: "mode", ...labelled("Navigation") },
    ...Object.entries({ Examine: EXAMINE, Walk: WALK, Fly: FLY }).map(
      ([name, kind]) => new Option(name, String(kind)),
    ),
  );
  #listed = "";

  /** @param {ShadowRoot} root @param {Actions} actions */
  constructor(root, actions) {
    this.back = button("Back to the last world", ICONS.back, actions.back);
    this.home = button("Back to the viewpoint", ICONS.home, () => actions.goTo(-1));
    this.viewAll = button("View all", ICONS.viewAll, actions.viewAll);
    this.headset = button("Enter VR", ICONS.headset, actions.toggleHeadset);
    this.mute = button("Mute", ICONS.mute, () => {
      const muted = this.mute.getAttribute("aria-pressed") !== "true";
      this.mute.setAttribute("aria-pressed", String(muted));
      actions.mute(muted);
    });
    this.mute.setAttribute("aria-pressed", "false");
    this.headset.hidden = true;
    this.#viewpoints.addEventListener("change", () => actions.goTo(Number(this.#viewpoints.value)));
    this.#mode.addEventListener("change", () => actions.navigate(Number(this.#mode.value)));
    this.stick = thumbstick(actions.walk);
    this.toolbar = make(
      "div",
      {
        class: "toolbar",
        part: "toolbar",
        role: "group",
        "aria-label": "View controls",
        hidden: "",
      },
      this.back,
      this.#viewpoints,
      this.home,
      this.viewAll,
      this.#mode,
      this.mute,
      this.headset,
      button("Full screen", ICONS.fullScreen, actions.toggleFullScreen),
    );
    root.append(
      this.#poster,
      this.#progress,
      this.#caption,
      this.stick,
      this.toolbar,
      this.#message,
    );
  }

  /** @param {string | null} url */
  showPoster(url) {
    if (url) this.#poster.src = url;
    this.#poster.hidden = !url;
  }

  /** @param {number} [share] NaN if it is not known; none takes the bar away. */
  showProgress(share) {
    this.#progress.hidden = share === undefined;
    if (Number.isFinite(share)) this.#progress.value = Number(share);
    else this.#progress.removeAttribute("value");
  }

  /**
   * Shows a message, or with no parts takes it away.
   * @param {...(string | Node)} parts
   */
  tell(...parts) {
    this.#text.replaceChildren(...parts);
    this.#message.hidden = parts.length === 0;
  }

  /** @param {string} url It must have passed judgeLink(). */
  offerLink(url) {
    const link = make("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, url);
    link.addEventListener("click", () => this.tell());
    this.tell("The world wants to open ", link);
  }

  clear() {
    this.toolbar.hidden = this.stick.hidden = true;
    this.#caption.textContent = "";
  }

  /**
   * @param {import("./world.js").World} world
   * @param {{ hasToolbar: boolean, canGoBack: boolean, hasSound: boolean }} state
   */
  describe(world, { hasToolbar, canGoBack, hasSound }) {
    const { navigation } = world;
    update(this.#caption, { textContent: world.description });
    update(this.stick, { hidden: navigation < WALK });
    update(this.toolbar, { hidden: !hasToolbar });
    if (!hasToolbar) return;
    update(this.back, { hidden: !canGoBack });
    update(this.mute, { hidden: !hasSound });
    for (const control of [this.home, this.viewAll, this.#mode])
      update(control, { hidden: navigation === NONE });
    if (this.#mode.dataset.shown !== String(navigation))
      this.#mode.value = this.#mode.dataset.shown = String(navigation);
    this.#listViewpoints(world.viewpoints, world.c._wh_page_bound_viewpoint());
  }

  /**
   * A viewpoint with no description is for the world's own use.
   * @param {string[]} descriptions
   * @param {number} bound
   */
  #listViewpoints(descriptions, bound) {
    const listed = JSON.stringify([descriptions, bound]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const options = descriptions.flatMap((text, i) =>
      text ? [new Option(text, String(i), false, i === bound)] : [],
    );
    this.#viewpoints.hidden = options.length === 0;
    if (!descriptions[bound]) options.unshift(new Option("Viewpoints", "-1", false, true));
    this.#viewpoints.replaceChildren(...options);
  }
}
