// The <whirl-view> element. ../whirl.d.ts describes its members.
import { Headset } from "./headset.js";
import { messageOf } from "./instance.js";
import { judgeLink, targetOf } from "./links.js";
import { LOOKS, looksOf, samplesOf } from "./looks.js";
import { Overlay } from "./overlay.js";
import { Screen } from "./screen.js";
import { sheet } from "./style.js";
import { addressOf, NONE, World } from "./world.js";
import { hasHeadset, openSession } from "./xr_display.js";

/** @typedef {import("./world.js").Address} Address */
/** @typedef {import("../whirl.js").LinkDetail} LinkDetail */
/** @typedef {import("../whirl.js").LogDetail} LogDetail */

const MOST_HISTORY = 100;

/** A promise that need not be awaited, with the means to settle it. */
function deferred() {
  /** @type {{ resolve: (value: void | Promise<void>) => void, reject: (error: unknown) => void }} */
  let means = { resolve() {}, reject() {} };
  /** @type {Promise<void>} */
  const promise = new Promise((resolve, reject) => (means = { resolve, reject }));
  promise.catch(() => {});
  return { promise, ...means };
}

/** @typedef {import("../whirl.js").WhirlViewMembers} Members */
/** @implements {Members} */
export class WhirlView extends HTMLElement {
  static observedAttributes = ["src", "poster", "clock", "controls", "samples", ...LOOKS];

  #root = this.attachShadow({ mode: "open" });
  /** WebXR's emulator borrows the canvas, and can give it back only to an element. */
  #stage = document.createElement("div");
  #overlay = new Overlay(this.#root, {
    back: () => this.#goBack(),
    goTo: (index) => this.#act((world) => world.goTo(index)),
    viewAll: () => this.#act((world) => world.viewAll()),
    navigate: (kind) => this.#act((world) => (world.navigation = kind)),
    walk: (right, ahead) => this.#act((world) => world.c._wh_page_stick(right, ahead)),
    mute: (muted) => this.#act((_, screen) => (screen.speaker.muted = muted)),
    toggleHeadset: () => void this.#toggleHeadset(),
    toggleFullScreen: () => this.#toggleFullScreen(),
  });
  /** @type {Screen | undefined} */
  #screen;
  /** @type {Headset | undefined} */
  #headset;
  #ready = deferred();
  /** @type {AbortController | undefined} */
  #loading;
  /** Whether `src` has yet to be loaded. */
  #isDue = true;
  /**
   * The worlds that links have led away from.
   * @type {Address[]}
   */
  #history = [];

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.prepend(this.#stage);
    for (const type of ["pointerup", "keydown"]) {
      this.addEventListener(type, () => this.#act((_, screen) => screen.speaker.unlock()));
    }
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(value) {
    this.setAttribute("src", value);
  }

  get ready() {
    return this.#ready.promise;
  }

  get url() {
    return this.#screen?.world?.address.url ?? "";
  }

  /** @param {string} node @param {string} field */
  get(node, field) {
    return this.#loaded.world.get(node, field);
  }

  /** @param {string} node @param {string} field @param {string} value */
  send(node, field, value) {
    this.#loaded.world.send(node, field, String(value));
    this.#screen?.wake();
  }

  /** @param {string} node @param {string} field @param {import("../whirl.js").Observer} observer */
  observe(node, field, observer) {
    return this.#loaded.world.observe(node, field, observer);
  }

  /** @param {number} now */
  step(now) {
    if (!Number.isFinite(now)) throw new TypeError("the time of a step must be a finite number");
    this.#loaded.screen.stepTo(now);
  }

  draw() {
    this.#loaded.screen.draw();
    this.#overlay.showPoster(null);
  }

  get #loaded() {
    const screen = this.#screen,
      world = screen?.world;
    if (!screen || !world) throw new Error("no world has loaded; await view.ready first");
    return { screen, world };
  }

  get #isManual() {
    return this.getAttribute("clock") === "manual";
  }

  /** They are for the world of `src`, and not for those that links lead to. */
  get #looks() {
    return this.#history.length > 0 ? [] : looksOf(this);
  }

  // ---- Coming and going ----

  connectedCallback() {
    // A page may have set the property before the element was defined.
    if (Object.hasOwn(this, "src")) {
      const { src } = this;
      Reflect.deleteProperty(this, "src");
      this.src = src;
    }
    this.#loadSoon();
  }

  /** An element that is only moved keeps its world. */
  disconnectedCallback() {
    queueMicrotask(() => {
      if (this.isConnected) return;
      if (this.#loading) this.#ready.reject(new Error("the element was removed"));
      this.#stopLoading();
      this.#closeScreen();
      if (!this.#isDue) this.#ready = deferred();
      this.#isDue = true;
    });
  }

  /** @param {string} name @param {string | null} _old @param {string | null} value */
  attributeChangedCallback(name, _old, value) {
    if (name === "src") {
      if (!this.#isDue) this.#renewReady();
      this.#stopLoading();
      this.#isDue = true;
      this.#loadSoon();
    } else if (name === "poster" && !this.#screen?.world) {
      this.#overlay.showPoster(value);
    } else if (this.#screen?.world) {
      if (LOOKS.includes(name)) this.#screen.world.look(this.#looks, name === "view" || name === "up");
      this.#describe(this.#screen.world);
      this.#screen.redraw();
    }
  }

  #stopLoading() {
    this.#loading?.abort();
    this.#loading = undefined;
  }

  /** Whoever awaits a load that another replaces is told of that other. */
  #renewReady() {
    const next = deferred();
    this.#ready.resolve(next.promise);
    this.#ready = next;
  }

  /** It waits for the other attributes, and for the files that the page holds further down. */
  #loadSoon() {
    const load = () => {
      if (!this.#isDue || !this.isConnected) return;
      this.#closeWorld();
      if (!this.src) return;
      this.#isDue = false;
      this.#history = [];
      void this.#load(() => [addressOf(this.src, this.hasAttribute("allow-network"))]);
    };
    if (document.readyState === "loading")
      document.addEventListener("DOMContentLoaded", load, { once: true });
    else queueMicrotask(load);
  }

  #closeWorld() {
    this.#screen?.show(undefined);
    this.#overlay.clear();
    this.#overlay.showProgress();
    this.#overlay.showPoster(this.getAttribute("poster"));
  }

  #closeScreen() {
    this.#headset?.leave();
    this.#headset = undefined;
    this.#screen?.close();
    this.#screen = undefined;
    this.#closeWorld();
  }

  #openScreen() {
    const screen = new Screen({
      isManual: () => this.#isManual,
      samples: () => samplesOf(this),
      onFrame: (world) => this.#describe(world),
      onFailure: (error) => {
        this.#closeScreen();
        this.#fail(error);
      },
    });
    screen.canvas.setAttribute("role", "application");
    screen.canvas.addEventListener("keydown", (event) => this.#runShortcut(event));
    this.#stage.append(screen.canvas);
    void hasHeadset().then((has) => (this.#overlay.headset.hidden = !has));
    return screen;
  }

  /**
   * Shows the first of these worlds that loads. Until then, and if none does, the old one runs on.
   * @param {() => Address[]} addresses
   * @param {() => void} [onLoaded]
   */
  async #load(addresses, onLoaded) {
    const { signal } = (this.#loading = new AbortController());
    const ready = this.#ready;
    this.#overlay.tell();
    this.#overlay.showProgress(NaN);
    try {
      const screen = (this.#screen ??= this.#openScreen());
      const world = await this.#firstToLoad(addresses(), screen, signal);
      if (signal.aborted) return world.close();
      onLoaded?.();
      world.look(this.#looks, true);
      screen.canvas.setAttribute("aria-label", world.title || "3D world");
      this.#loading = undefined;
      this.#overlay.showProgress();
      if (!this.#isManual) this.#overlay.showPoster(null);
      screen.show(world);
      ready.resolve();
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (signal.aborted) return;
      this.#loading = undefined;
      this.#overlay.showProgress();
      ready.reject(error);
      this.#fail(error);
    }
  }

  /** @param {Address[]} addresses @param {Screen} screen @param {AbortSignal} signal */
  async #firstToLoad(addresses, screen, signal) {
    let failure;
    for (const address of addresses) {
      try {
        return await World.load(
          address,
          screen.gl,
          {
            onChange: () => screen.wake(),
            onLog: (message) => this.#log(message),
            onLink: (link) => this.#follow(link, address),
            onProgress: ({ loaded, total }) => {
              this.#overlay.showProgress(loaded / total);
              this.dispatchEvent(
                new ProgressEvent("progress", { lengthComputable: true, loaded, total }),
              );
            },
          },
          signal,
        );
      } catch (error) {
        signal.throwIfAborted();
        failure ??= error;
      }
    }
    throw failure;
  }

  // ---- Telling the page and the visitor ----

  /** @param {unknown} error */
  #fail(error) {
    this.#overlay.tell(messageOf(error));
    this.dispatchEvent(new ErrorEvent("error", { error, message: messageOf(error) }));
  }

  /** @param {LogDetail} detail */
  #log(detail) {
    if (!this.dispatchEvent(new CustomEvent("log", { detail, cancelable: true }))) return;
    const method = /** @type {const} */ ({
      print: "log",
      note: "info",
      warning: "warn",
      error: "error",
    })[detail.level];
    console[method]("%s", detail.formatted.trimEnd());
    if (detail.level === "error") this.#overlay.tell(detail.text);
  }

  /** @param {World} world */
  #describe(world) {
    if (!this.#screen) return;
    this.#screen.canvas.style.cursor = world.c._wh_page_is_over_sensor() ? "pointer" : "";
    this.#overlay.describe(world, {
      hasToolbar: this.getAttribute("controls") !== "none",
      canGoBack: this.#history.length > 0,
      hasSound: this.#screen.speaker.isWanted,
    });
  }

  // ---- The visitor's actions ----

  /** @param {(world: World, screen: Screen) => unknown} action */
  #act(action) {
    if (this.#screen?.world) action(this.#screen.world, this.#screen);
    this.#screen?.wake();
  }

  /** @param {KeyboardEvent} event */
  #runShortcut({ key, repeat, ctrlKey, metaKey, altKey }) {
    this.#act((world) => {
      if (key === "Escape") this.classList.remove("filling");
      if (repeat || ctrlKey || metaKey || altKey || world.c._wh_page_wants_keys()) return;
      if (key === "Home") world.goTo(-1);
      if (key.toLowerCase() === "f" && world.navigation !== NONE) world.viewAll();
      if (key !== "PageUp" && key !== "PageDown") return;
      const listed = world.viewpoints.flatMap((description, index) => (description ? [index] : []));
      const at = listed.indexOf(world.c._wh_page_bound_viewpoint());
      const next = listed.at(key === "PageDown" ? (at + 1) % listed.length : Math.max(at, 0) - 1);
      if (next !== undefined) world.goTo(next);
    });
  }

  /** @param {Address[]} addresses @param {() => void} onLoaded */
  #travel(addresses, onLoaded) {
    this.#stopLoading();
    this.#renewReady();
    void this.#load(() => addresses, onLoaded);
  }

  #goBack() {
    this.#travel(this.#history.slice(-1), () => this.#history.pop());
  }

  /** @param {LinkDetail} link @param {Address} from */
  #follow(link, from) {
    const verdicts = link.urls.map((url) => judgeLink(url, from));
    const urls = link.urls.filter((_, i) => !("refusal" in verdicts[i]));
    const first = verdicts.find((verdict) => !("refusal" in verdict)) ?? verdicts[0];
    if ("refusal" in first) {
      const text = `the link to ${link.urls[0].slice(0, 200)} is refused: ${first.refusal}`;
      this.#log({ level: "warning", text, formatted: `warning: ${text}\n` });
      return this.#overlay.tell(text);
    }
    if (
      !this.dispatchEvent(new CustomEvent("link", { detail: { ...link, urls }, cancelable: true }))
    )
      return;
    if ("world" in first) {
      // A script may ask in every frame, which must not keep its own load from ending.
      if (this.#loading && !link.byClick) return;
      const worlds = verdicts.flatMap((verdict) => ("world" in verdict ? [verdict.world] : []));
      this.#travel(worlds, () => (this.#history = [...this.#history.slice(-MOST_HISTORY), from]));
    } else if (link.byClick && !this.#headset) {
      open(first.outside, targetOf(link.parameters), "noopener,noreferrer");
    } else {
      this.#overlay.offerLink(first.outside);
    }
  }

  /** An iPhone has no full screen for an element, so there it fills the page. */
  #toggleFullScreen() {
    if (!document.fullscreenEnabled) this.classList.toggle("filling");
    else if (this.matches(":fullscreen")) void document.exitFullscreen();
    else this.requestFullscreen().catch((error) => this.#overlay.tell(messageOf(error)));
  }

  async #toggleHeadset() {
    if (this.#headset) return this.#headset.leave();
    /** @param {string} name */
    const label = (name) => Object.assign(this.#overlay.headset, { ariaLabel: name, title: name });
    try {
      const { screen } = this.#loaded;
      this.#headset = new Headset(screen, await openSession(screen), () => {
        this.#headset = undefined;
        label("Enter VR");
      });
      label("Leave VR");
    } catch (error) {
      this.#overlay.tell(`cannot enter VR: ${messageOf(error)}`);
    }
  }
}
