// Opens a page with one element in a browser that all of a test file's tests share.
import assert from "node:assert/strict";
import { after } from "node:test";
import { launch, RUNTIME, serve, SOURCE } from "./browser.js";

export const WIDTH = 400,
  HEIGHT = 300;
export const START = 1e9;
export const browser = await launch("--js-flags=--expose-gc");
after(() => browser.close());

export const vrml = (text) => `#VRML V2.0 utf8\n${text}`;
export const box = (color, size = "2 2 2") =>
  `Shape { appearance Appearance { material Material { diffuseColor 0 0 0 emissiveColor ${color} } }
     geometry Box { size ${size} } }`;
/** Its `position_changed` and `orientation_changed` tell where the visitor is. */
export const EYE = "DEF Eye ProximitySensor { size 1e4 1e4 1e4 }";
export const numbers = (text) => text.split(" ").map(Number);

export function near(found, wanted, tolerance = 1e-3) {
  assert.ok(
    found.length === wanted.length &&
      wanted.every((value, i) => Math.abs(found[i] - value) <= tolerance),
    `${found} is not within ${tolerance} of ${wanted}`,
  );
}

/** In the page, before its own scripts: records the elements' events, and counts frames. */
function watch() {
  window.seen = [];
  window.frameCount = 0;
  for (const type of ["progress", "load", "error", "link", "log"]) {
    document.addEventListener(
      type,
      (event) => {
        const { detail, message, loaded, total } = event;
        if (event.target.localName === "whirl-view")
          window.seen.push({ type, message, loaded, total, ...detail });
      },
      true,
    );
  }
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => (window.frameCount++, request(callback));
}

/** Any exception, WebGL error or breach of the page's policy fails the test. */
export async function visit(t, url, { before, element = "whirl-view", using = browser, ...options } = {}) {
  const context = await using.newContext({
    viewport: { width: WIDTH, height: HEIGHT },
    reducedMotion: "reduce",
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) =>
      /Content Security|GL_INVALID|WebGL: INVALID/.test(message.text()) &&
      faults.push(message.text()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(watch);
  await before?.(page);
  await page.goto(url);
  await page.evaluate(
    (name) => customElements.whenDefined(name).then(() => void (window.view = document.querySelector(name))),
    element,
  );
  const get = (node, field) => page.evaluate((names) => window.view.get(...names), [node, field]);
  return Object.assign(page, {
    get,
    ready: () => page.evaluate(() => window.view.ready),
    eye: async () => numbers(await get("Eye", "position_changed")),
    seen: (type) =>
      page.evaluate((wanted) => window.seen.filter((event) => event.type === wanted), type),
    /** Waits until a field's value passes a test. */
    async until(node, field, passes) {
      const holds =
        typeof passes === "string"
          ? (value) => value === passes
          : (value) => passes(numbers(value));
      await eventually(async () => {
        const value = await get(node, field);
        assert.ok(holds(value), `${node}.${field} is ${value}`);
      });
    },
    /** The colour that the visitor sees there. */
    async pixel(x = WIDTH / 2, y = HEIGHT / 2) {
      const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
      return page.evaluate(
        async (bytes) => {
          const surface = new OffscreenCanvas(1, 1).getContext("2d");
          surface.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
          return [...surface.getImageData(0, 0, 1, 1).data].slice(0, 3);
        },
        [...png],
      );
    },
    shows: (color, x, y) => eventually(async () => near(await page.pixel(x, y), color, 12)),
  });
}

/** Serves `files` and the example worlds, and shows world.wrl. */
export async function open(
  t,
  files,
  { attributes = "", src = "world.wrl", waits = true, ...options } = {},
) {
  const server = await serve({
    files: {
      "index.html": `<!doctype html><meta name="viewport" content="width=device-width">
        <link rel="icon" href="data:,"><link rel="stylesheet" href="page.css">
        <script type="module" src="whirl.js"></script><whirl-view src="${src}" ${attributes}></whirl-view>`,
      "page.css": "body { margin: 0 } whirl-view { height: 100vh }",
      ...(typeof files === "string" ? { "world.wrl": vrml(files) } : files),
    },
    folders: { "/": RUNTIME, "/worlds/": `${SOURCE}/worlds` },
  });
  t.after(server.close);
  const page = await visit(t, `${server.url}/index.html`, options);
  if (waits) await page.ready();
  return Object.assign(page, { server });
}

export async function eventually(check, seconds = 20) {
  for (
    const end = Date.now() + seconds * 1000;
    ;
    await new Promise((resolve) => setTimeout(resolve, 50))
  ) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Real touches. Each call lists where all the fingers are. */
export async function fingersOf(page) {
  const devtools = await page.context().newCDPSession(page);
  const send =
    (type) =>
    (...points) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
  return { down: send("touchStart"), move: send("touchMove"), up: send("touchEnd") };
}

/** A BMP file of one colour. */
export function picture([red, green, blue]) {
  const file = Buffer.alloc(58);
  file.write("BM");
  for (const [at, value] of [
    [2, 58],
    [10, 54],
    [14, 40],
    [18, 1],
    [22, 1],
    [26, 1 | (24 << 16)],
  ])
    file.writeUInt32LE(value, at);
  file.set([blue, green, red], 54);
  return file;
}
