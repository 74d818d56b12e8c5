// The <whirl-review> element, which `whirl publish --review` writes: it loads the notes, and lends
// its shadow root to a ReviewPage.
import { make } from "../dom.js";
import { messageOf } from "../instance.js";
import { ReviewPage } from "./page.js";
import { Notebook } from "./notebook.js";
import { sheet } from "./style.js";

export class WhirlReview extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  /** It settles when the shot is on show, or cannot be. @type {Promise<void> | undefined} */
  ready;

  connectedCallback() {
    this.#root.adoptedStyleSheets = [sheet];
    this.ready ??= this.#open();
    this.ready.catch(() => {});
  }

  async #open() {
    const waiting = make("p", { class: "empty", role: "status" }, "Loading…");
    this.#root.append(waiting);
    // The notes and files lie further down the page.
    if (document.readyState === "loading")
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
    let page;
    try {
      page = new ReviewPage(this, await Notebook.open());
    } catch (error) {
      waiting.textContent = `This page cannot be shown: ${messageOf(error)}`;
      throw error;
    }
    this.#root.replaceChildren(page.element);
    await page.open();
  }
}
