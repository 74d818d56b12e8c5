// The element's members, its loading, and its life on a page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { RUNTIME, serve } from "./browser.js";
import { box, eventually, near, open, picture, START, vrml } from "./page.js";

const MANUAL = { attributes: 'clock="manual"' };
const [RED, GREEN] = [
  [255, 0, 0],
  [0, 255, 0],
];
const SPINNER = `DEF Clock TimeSensor { loop TRUE cycleInterval 4 }
  DEF Path PositionInterpolator { key [0 1] keyValue [0 0 0, 4 0 0] }
  DEF Mover Transform { children ${box("1 0 0")} }
  ROUTE Clock.fraction_changed TO Path.set_fraction ROUTE Path.value_changed TO Mover.translation`;
const textured = (urls) =>
  `Shape { appearance Appearance { texture ImageTexture { url ${urls} } } geometry Box {} }`;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test("a manual clock runs nothing until it is stepped; get, send and observe", async (t) => {
  const page = await open(t, SPINNER, MANUAL);
  const found = await page.evaluate(async (start) => {
    const { view } = window,
      heard = [];
    const stop = view.observe("Mover", "translation", (value, time) =>
      heard.push([value, time - start]),
    );
    await new Promise((resolve) => setTimeout(resolve, 100));
    const before = view.get("Clock", "isActive");
    view.step(start);
    view.step(start + 1);
    stop();
    view.send("Mover", "scale", "2 2 2");
    view.step(start + 2);
    view.draw();
    return {
      before,
      heard,
      at: view.get("Mover", "translation"),
      scale: view.get("Mover", "scale"),
    };
  }, START);
  assert.deepEqual(found, {
    before: "FALSE",
    heard: [
      ["4 0 0", 0],
      ["1 0 0", 1],
    ],
    at: "2 0 0",
    scale: "2 2 2",
  });
  await page.shows(RED, 270, 150);
  await page.shows([0, 0, 0], 150, 150);
  await assert.rejects(page.get("Movr", "translation"), /Movr/);
  await assert.rejects(
    page.evaluate(() => window.view.send("Mover", "scale", "big")),
    /big is not an SFVec3f/,
  );
});

test("frame 0 has every file, fetched once, side by side, and no spare URL", async (t) => {
  // Neither file is sent until both have been asked for.
  let asked = 0;
  const together = (content) => async () => {
    asked++;
    await eventually(() => assert.equal(asked, 2));
    return content;
  };
  const page = await open(
    t,
    {
      "world.wrl": gzipSync(
        vrml(`EXTERNPROTO Counter [ eventOut SFInt32 count ] "lib/counter.wrl"
      DEF Count Counter {} Inline { url "a.wrl" } DEF B Inline { url ["gone.wrl" "b.wrl" "spare.wrl"] }`),
      ),
      "lib/counter.wrl": vrml(
        `PROTO Counter [ eventOut SFInt32 count ] { Script { eventOut SFInt32 count IS count url "count.js" } }`,
      ),
      "lib/count.js": "function initialize() { count = 7; }",
      "a.wrl": together(vrml('Inline { url "deep/c.x3d" }')),
      "b.wrl": together(vrml("Viewpoint { position 0 0 5 }")),
      "deep/c.x3d": `<X3D version="3.3"><Scene><Shape><Appearance><ImageTexture url='"green.bmp"'/></Appearance><Box/></Shape></Scene></X3D>`,
      "deep/green.bmp": picture(GREEN),
    },
    MANUAL,
  );
  const fetched = page.server.requests.slice(page.server.requests.indexOf("/world.wrl"));
  await page.evaluate((now) => (window.view.step(now), window.view.draw()), START);
  assert.equal(await page.get("Count", "count"), "7");
  await page.shows(GREEN);
  // A URL in a PROTO is tried from the file that uses it first.
  assert.deepEqual(fetched.sort(), [
    "/a.wrl",
    "/b.wrl",
    "/count.js",
    "/deep/c.x3d",
    "/deep/green.bmp",
    "/gone.wrl",
    "/lib/count.js",
    "/lib/counter.wrl",
    "/world.wrl",
  ]);
  assert.equal(
    page.server.requests.length,
    page.server.requests.indexOf("/world.wrl") + fetched.length,
  );
  assert.deepEqual(await page.seen("log"), []);
  const progress = (await page.seen("progress")).at(-1);
  assert.ok(progress.loaded > 500 && progress.loaded === progress.total);
});

test("another server is not asked for a spare EXTERNPROTO", async (t) => {
  const other = await serve();
  t.after(other.close);
  const page = await open(
    t,
    {
      "world.wrl": vrml(`EXTERNPROTO A [ ] ["a.wrl" "${other.url}/a.wrl"] A {}
      EXTERNPROTO B [ ] "${other.url}/b.wrl" B {}`),
      "a.wrl": vrml(`PROTO A [ ] { ${box("0 1 0")} }`),
    },
    { bypassCSP: true },
  );
  await page.shows(GREEN);
  assert.deepEqual(other.requests, ["/b.wrl"]);
  assert.match((await page.seen("log"))[0].text, /b\.wrl.*CORS/);
});

test("a file that is named later arrives: in the next frame of a manual clock", async (t) => {
  const files = {
    "world.wrl": vrml(textured('"red.bmp"').replace("ImageTexture", "DEF Map ImageTexture")),
    "red.bmp": picture(RED),
    "green.bmp": picture(GREEN),
  };
  const running = await open(t, files);
  await running.shows(RED);
  await running.evaluate(() => window.view.send("Map", "url", '"green.bmp"'));
  await running.shows(GREEN);
  const manual = await open(t, files, MANUAL);
  await manual.evaluate((now) => {
    window.view.step(now);
    window.view.send("Map", "url", '"green.bmp"');
    for (const frame of [1, 2]) window.view.step(now + frame);
    window.view.draw();
  }, START);
  await manual.shows(GREEN);
});

test("a failure rejects ready, fires error and shows its message; another src recovers", async (t) => {
  const page = await open(
    t,
    { "world.wrl": "<b>no world</b>", "good.wrl": vrml(box("0 1 0")) },
    { waits: false },
  );
  await assert.rejects(page.ready(), /world\.wrl/);
  assert.match(await page.getByRole("alert").textContent(), /world\.wrl/);
  assert.equal((await page.seen("error")).length, 1);
  await assert.rejects(
    page.evaluate(() => ((window.view.src = "none.wrl"), window.view.ready)),
    /none\.wrl: the server answered 404/,
  );
  await page.evaluate(
    () => ((window.view.src = "world.wrl"), (window.view.src = "good.wrl"), window.view.ready),
  );
  await page.shows(GREEN);
  assert.equal(await page.getByRole("alert").count(), 0);
  await page.evaluate(
    (text) => ((window.view.src = URL.createObjectURL(new Blob([text]))), window.view.ready),
    vrml(box("1 0 0")),
  );
  await page.shows(RED);
});

test("a missing texture is a warning, and a poster and a bar show until the world does", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const page = await open(
    t,
    {
      "world.wrl": () => held.then(() => vrml(textured('"gone.png"'))),
      "poster.bmp": picture(RED),
    },
    { attributes: 'poster="poster.bmp"', waits: false },
  );
  await page.getByRole("progressbar", { name: "Loading" }).waitFor();
  await page.shows(RED, 200, 50);
  release();
  await page.ready();
  await page.shows([255, 255, 255]);
  assert.equal(await page.getByRole("progressbar").count(), 0);
  assert.deepEqual(
    (await page.seen("log")).map(({ text }) => text),
    ['cannot load the texture "gone.png": the server answered 404'],
  );
});

test("only a world with Text fetches fonts, and only those that it uses", async (t) => {
  const fonts = (page) => page.server.requests.filter((name) => name.startsWith("/fonts/"));
  assert.deepEqual(fonts(await open(t, box("1 0 0"))), []);
  const page = await open(
    t,
    `Shape { geometry Text { string "I" fontStyle FontStyle {
    family "SANS" style "BOLD" size 6 justify ["MIDDLE" "MIDDLE"] } } }
    Switch { choice Shape { geometry Text { string "☃" fontStyle FontStyle { family "SANS" style "BOLD" } } } }`,
  );
  assert.deepEqual(fonts(page), ["/fonts/LiberationSans-Bold.ttf", "/fonts/DejaVuSans.ttf"]);
  await page.shows([255, 255, 255]);
});

test("it sleeps while still or off screen", async (t) => {
  const page = await open(t, SPINNER);
  const framesIn = async (ms) => {
    const before = await page.evaluate(() => window.frameCount);
    await pause(ms);
    return (await page.evaluate(() => window.frameCount)) - before;
  };
  const sleeps = () => eventually(async () => assert.equal(await framesIn(300), 0));
  const runs = () => eventually(async () => assert.ok((await framesIn(300)) > 1));
  await runs();
  await page.evaluate(() => (window.view.style.marginTop = "2000px"));
  await sleeps();
  await page.evaluate(() => (window.view.style.marginTop = "0"));
  await runs();
  await page.evaluate(() => window.view.send("Clock", "enabled", "FALSE"));
  await sleeps();
});

test("it follows its size and the pixel ratio, and survives a lost context", async (t) => {
  const page = await open(
    t,
    { "world.wrl": vrml(textured('"green.bmp"')), "green.bmp": picture(GREEN) },
    { deviceScaleFactor: 2 },
  );
  const size = () => page.locator("canvas").evaluate(({ width, height }) => [width, height]);
  near(await size(), [800, 600]);
  await page.setViewportSize({ width: 200, height: 300 });
  await eventually(async () => near(await size(), [400, 600]));
  await page.locator("canvas").evaluate(async (canvas) => {
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    control.loseContext();
    await event("webglcontextlost");
    control.restoreContext();
    await event("webglcontextrestored");
  });
  await page.shows(GREEN, 100, 150);
});

test("several share a page and one module; a moved one goes on, and a removed one frees its memory", async (t) => {
  const before = (page) =>
    page.addInitScript(() => {
      const { instantiate } = WebAssembly;
      window.memories = [];
      WebAssembly.instantiate = async (...values) => {
        const made = await instantiate(...values);
        window.memories.push(new WeakRef(made.exports.memory));
        return made;
      };
    });
  const page = await open(
    t,
    {
      "world.wrl": vrml(box("1 0 0")),
      "b.wrl": vrml(`DEF B Transform { children ${box("0 1 0")} }`),
    },
    { before },
  );
  const alive = () =>
    page.evaluate(() => (window.gc(), window.memories.filter((memory) => memory.deref()).length));
  await page.evaluate(async () => {
    window.other = Object.assign(document.createElement("whirl-view"), { src: "b.wrl" });
    document.body.append(window.other);
    for (const view of [window.view, window.other]) view.style.height = "150px";
    await window.other.ready;
    window.stop = window.other.observe("B", "scale", () => {});
    document.body.prepend(window.other);
  });
  await page.shows(GREEN, 200, 70);
  await page.shows(RED, 200, 220);
  assert.equal(page.server.requests.filter((name) => name === "/whirl.wasm").length, 1);
  assert.equal(await alive(), 2);
  await page.evaluate(() => window.other.remove());
  await eventually(async () => assert.equal(await alive(), 1));
  await page.evaluate(() => (document.body.prepend(window.other), window.other.ready));
  await page.shows(GREEN, 200, 70);
  await page.evaluate(() => ((window.other.src = "world.wrl"), window.other.ready));
  await eventually(async () => assert.equal(await alive(), 2));
  await page.evaluate(() => window.other.removeAttribute("src"));
  await eventually(async () => assert.equal(await alive(), 1));

  // Another src in the middle of a load, and a removal, do not spoil the next load.
  await page.evaluate(async () => {
    const { other } = window;
    other.src = "world.wrl";
    await null;
    other.src = "b.wrl";
    other.remove();
    await null;
    document.body.prepend(other);
    await other.ready;
  });
  await page.shows(GREEN, 200, 70);
});

test("the runtime is at most 1 MB gzipped, fits inside a page, and packs for npm", () => {
  const read = (name) => fs.readFileSync(`${RUNTIME}/${name}`);
  const size = gzipSync(read("whirl.js")).length + gzipSync(read("whirl.wasm")).length;
  assert.ok(size <= 1e6, `it is ${size} bytes`);
  for (const name of ["whirl.js", "whirl-review.js"])
    assert.doesNotMatch(read(name).toString(), /<\/script|<!--|\beval\(|new Function/i);
  const [{ files }] = Object.values(
    JSON.parse(execFileSync("npm", ["pack", "--dry-run", "--json"], { cwd: RUNTIME })),
  );
  for (const name of [
    "whirl.js",
    "whirl.wasm",
    "whirl.d.ts",
    "whirl-review.js",
    "whirl-review.wasm",
    "LICENSE",
    "fonts/LiberationSerif-Regular.ttf",
  ]) {
    assert.ok(
      files.some(({ path }) => path === name),
      name,
    );
  }
});
