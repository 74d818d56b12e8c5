// Pages that `whirl publish --review` wrote: notes go from Chromium and an emulated headset, through
// the saved file, into `whirl review --list`.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BUILD, launch, serve } from "./browser.js";
import { enterHeadset, WITH_HEADSET } from "./emulator.js";
import { box, eventually, fingersOf, near, visit, vrml } from "./page.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "whirl-review-"));
const inFolder = (name) => path.join(folder, name);
const whirl = (...words) => execFileSync(path.join(BUILD, "whirl"), words, { cwd: folder, encoding: "utf8" });
const list = (shot) => JSON.parse(whirl("review", shot, "--list", "--json"));

function writeWav(name, seconds, levelAt, rate = 48_000) {
  const samples = Int16Array.from({ length: seconds * rate }, (_, i) => Math.round(32767 * levelAt(i / rate)));
  const head = Buffer.from("RIFF....WAVEfmt ....................data....");
  [[4, 36 + samples.byteLength], [16, 16], [20, 0x10001], [24, rate], [28, 2 * rate], [32, 0x100002], [40, samples.byteLength]]
    .forEach(([at, value]) => head.writeUInt32LE(value, at));
  fs.writeFileSync(inFolder(name), Buffer.concat([head, Buffer.from(samples.buffer)]));
}

const TONE = 620;
writeWav("tone.wav", 1, (time) => 0.4 * Math.sin(2 * Math.PI * TONE * time));
/** Each sample tells its own time: a quarter of it. */
writeWav("ramp.wav", 2, (time) => time / 4);
const withMicrophone = await launch(
  "--use-fake-device-for-media-stream",
  "--use-fake-ui-for-media-stream",
  `--use-file-for-fake-audio-capture=${inFolder("tone.wav")}`,
);
after(async () => {
  await withMicrophone.close();
  fs.rmSync(folder, { recursive: true });
});

/** A recording is 16-bit WAV, and the microphone's tone is the loudest pitch in it. */
function checkRecording(shot, name) {
  const file = fs.readFileSync(inFolder(`${shot}.notes/${name}`));
  assert.deepEqual([file.readUInt16LE(20), file.readUInt16LE(22), file.readUInt16LE(34)], [1, 1, 16]);
  const rate = file.readUInt32LE(24), count = (file.length - 44) / 2;
  assert.ok(count / rate > 0.5, `it lasts ${count / rate} s`);
  // Gaps in the fake microphone shift the phase, so short windows are summed.
  const window = rate / 20;
  const power = (pitch) => {
    let sum = 0;
    for (let start = 0; start + window <= count; start += window) {
      let real = 0, imaginary = 0;
      for (let i = 0; i < window; i++) {
        const level = file.readInt16LE(44 + 2 * (start + i)) / 32768, angle = (2 * Math.PI * pitch * i) / rate;
        real += level * Math.cos(angle);
        imaginary += level * Math.sin(angle);
      }
      sum += Math.hypot(real, imaginary) / count;
    }
    return sum;
  };
  const [loudest] = Array.from({ length: 60 }, (_, i) => ({ pitch: 20 * (i + 5), level: 2 * power(20 * (i + 5)) }))
    .sort((a, b) => b.level - a.level);
  assert.equal(loudest.pitch, TONE);
  assert.ok(loudest.level > 0.02, `its level is ${loudest.level}`);
}

/** A box 2 m high and 1 m deep, on the floor, slides from x = -1 to 1 in 2 seconds. */
const SLIDE = vrml(`Viewpoint { position 0 1 5 fieldOfView 0.8 }
  DEF Crate Transform { translation -1 1 0 children ${box("0 1 0", "1 2 1")} }
  DEF Clock TimeSensor { cycleInterval 2 loop TRUE }
  DEF Way PositionInterpolator { key [0 1] keyValue [-1 1 0, 1 1 0] }
  ROUTE Clock.fraction_changed TO Way.set_fraction ROUTE Way.value_changed TO Crate.translation`);

async function open(t, url, options) {
  const page = await visit(t, url.startsWith("http") ? url : pathToFileURL(inFolder(url)).href, {
    element: "whirl-review",
    viewport: { width: 700, height: 400 },
    ...options,
  });
  await page.evaluate(() => window.view.setAttribute("samples", "1"));
  await page.ready();
  const button = (name, within = page) => within.getByRole("button", { name, exact: typeof name === "string" });
  return Object.assign(page, {
    button,
    card: (text) => page.getByRole("listitem").filter({ hasText: text }),
    frameNumber: async () => Number(await page.getByRole("slider", { includeHidden: true }).getAttribute("aria-valuenow")),
    picture: () => page.getByRole("application").boundingBox(),
    async keys(...names) {
      for (const name of names) await page.keyboard.press(name);
    },
    async again() {
      await page.reload();
      await page.evaluate(() => document.querySelector("whirl-review").ready);
    },
    /** Saves the notes, and imports them, which must give no warning. */
    async sendTo(shot) {
      const [download] = await Promise.all([page.waitForEvent("download"), button("Save notes").click()]);
      await download.saveAs(inFolder(download.suggestedFilename()));
      const { status, stderr } = spawnSync(path.join(BUILD, "whirl"), ["review", shot, "--import", download.suggestedFilename()], { cwd: folder, encoding: "utf8" });
      assert.match(`${status} ${stderr}`, /^0 whirl: imported .*\n$/);
      return list(shot);
    },
  });
}

const aimFrom = (page, ...position) => page.evaluate((at) => window.device.controllers.right.position.set(...at), position);

async function speakInHeadset(page) {
  await page.hold("trigger", 1);
  await page.waitForTimeout(900);
  await page.hold("trigger", 0);
}

async function flick(page, x, y) {
  await page.stick("right", x, y);
  await page.xrFrames(2);
  await page.stick("right", 0, 0);
  await page.xrFrames(2);
}

test("a note from the page and one from a headset arrive with frame, point, author and recording", async (t) => {
  fs.writeFileSync(inFolder("slide.wrl"), SLIDE);
  whirl("publish", "slide.wrl", "--review", "--fps", "24", "--audio", "ramp.wav", "-o", "site");
  const server = await serve({ folders: { "/": inFolder("site") }, headers: {} });
  t.after(server.close);
  const page = await open(t, `${server.url}/index.html`, { using: withMicrophone, ...WITH_HEADSET });

  assert.ok(await page.getByLabel("Clip").isHidden(), "one clip is no choice");
  await page.keys("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight");
  const { x, y, width, height } = await page.picture();
  const [right, up] = [20, 30];
  await page.mouse.click(x + width / 2 + right, y + height / 2 - up);
  await page.keyboard.type("Too fast\nhere");
  await page.button("Speak").click();
  await page.button("Stop 0:01").waitFor();
  await page.button("Post").click();
  await page.getByText("Give your name first").waitFor();
  await page.keyboard.type("Dee Rector\n");
  await page.getByText("1 not saved").waitFor();
  await page.again();
  await page.getByText("1 not saved").waitFor();

  // On frame 12 the box is at x = -0.5, and the visitor stands before its middle.
  await page.keys("Shift+ArrowRight", "ArrowRight", "ArrowRight");
  await enterHeadset(page);
  await aimFrom(page, 0.2, 1.25, -0.2);
  await speakInHeadset(page);
  await page.evaluate(() => window.device.activeSession.end());
  await page.getByText("2 not saved").waitFor();

  const [spoken, typed] = await page.sendTo("slide.wrl");
  await page.getByText("All saved").waitFor();
  const metresAPixel = (2 * Math.tan(0.4) * 4.5) / Math.min(width, height);
  assert.deepEqual([typed.frame, typed.fps, typed.author, typed.text, typed.node], [30, 24, "Dee Rector", "Too fast\nhere", "Crate"]);
  near(typed.point, [right * metresAPixel, 1 + up * metresAPixel, 0.5], 1.5 * metresAPixel);
  assert.deepEqual([spoken.frame, spoken.author, spoken.text, spoken.node], [12, "Dee Rector", "", "Crate"]);
  near(spoken.point, [-0.5 + 0.2, 1.25, 0.5]);
  for (const note of [typed, spoken]) checkRecording("slide.wrl", note.voice);
  assert.notEqual(typed.voice, spoken.voice);
  assert.deepEqual(fs.readFileSync(inFolder(`slide.wrl.notes/${typed.track}`)), fs.readFileSync(inFolder("ramp.wav")));
  assert.deepEqual(server.requests.filter((name) => !fs.existsSync(inFolder(`site${name}`))), []);
});

test("on a phone, from disk, notes are drawn, answered, edited and deleted, and all of it merges", async (t) => {
  const MARKUP = "</script><img src=x onerror='window.broken=1'>";
  const publish = () => whirl("publish", "phone.wrl", "--review", "-o", "phone.html");
  fs.writeFileSync(inFolder("phone.wrl"), SLIDE);
  whirl("review", "phone.wrl", "--fps", "10", "--add-note", MARKUP, "--at", "1.5", "--author", MARKUP);
  publish();
  const page = await open(t, "phone.html", { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });
  const tap = (name, within) => page.button(name, within).tap();
  const write = async (text) => {
    await page.getByLabel("Note", { exact: true }).fill(text);
    await tap("Post");
  };
  assert.equal(await page.card("Frame 15").locator("p").textContent(), MARKUP);
  assert.equal(await page.button("Delete").count(), 0);
  await page.getByLabel("Your name").fill("Pat");
  await tap("Speak");
  await page.getByText(/microphone.*You can still type/).waitFor();

  const fingers = await fingersOf(page);
  const { x, y, width, height } = await page.picture();
  await tap("Draw");
  await fingers.down([x + width / 2, y + height / 2]);
  await fingers.move([x + width / 2 + 50, y + height / 2]);
  // The browser would take the next tap to be the end of a fling.
  await page.waitForTimeout(200);
  await fingers.up();
  await tap("Range");
  await page.getByLabel("Last frame").fill("4");
  await write("First");
  await page.shows([255, 82, 82], x + width / 2 + 25, Math.round(y + height / 2));
  await write("Second");
  await tap("Reply", page.card("Frame 15"));
  await write("Agreed");
  await tap("Resolve", page.card("Frame 15"));
  let notes = await page.sendTo("phone.wrl");
  assert.deepEqual(notes.map(({ text, frame, last_frame }) => [text, frame, last_frame]), [["First", 0, 4], ["Second", 0, 0], [MARKUP, 15, 15]]);
  const unit = (2 * Math.tan(0.4)) / Math.min(width, height);
  near(notes[0].drawing[0].points, [0, 0, 50 * unit, 0], unit);
  assert.deepEqual([notes[2].resolved, notes[2].replies.map(({ author, text }) => [author, text])], [true, [["Pat", "Agreed"]]]);
  assert.deepEqual(await page.sendTo("phone.wrl"), notes);

  // The visitor edits while the animator replies, and a new page shows both.
  await tap("Edit", page.card("First"));
  await write("First, reworded");
  await tap("Delete", page.card("Second"));
  await page.getByText("2 not saved").waitFor();
  whirl("review", "phone.wrl", "--add-note", "Fixed", "--reply", notes[0].id, "--author", "Guest");
  publish();
  await page.again();
  await page.card("First, reworded").getByText("Fixed").waitFor();
  await tap("Delete reply");
  notes = await page.sendTo("phone.wrl");
  assert.deepEqual(notes.map(({ text, replies }) => [text, replies.map((reply) => reply.text)]), [["First, reworded", ["Fixed"]], [MARKUP, []]]);
  assert.deepEqual([notes[0].last_frame, notes[0].drawing.length], [4, 1]);
  assert.equal(await page.evaluate(() => window.broken), undefined);
});

test("a scripted world runs both ways with its sound, by keyboard, and with no storage", async (t) => {
  // It turns red for good after half a second, which only its history can undo.
  fs.writeFileSync(inFolder("script.wrl"), vrml(`Viewpoint { position 0 0 3 }
    Shape { geometry Box { } appearance Appearance { material DEF Paint Material { diffuseColor 0 0 0 emissiveColor 0 1 0 } } }
    DEF Clock TimeSensor { cycleInterval 2 loop TRUE }
    DEF Latch Script { eventIn SFFloat tick eventOut SFColor color
      url "javascript: function tick(part) { if (part >= 0.25 && part < 1) color = new SFColor(1, 0, 0); }" }
    ROUTE Clock.fraction_changed TO Latch.tick ROUTE Latch.color TO Paint.emissiveColor`));
  whirl("publish", "script.wrl", "--review", "--fps", "20", "--seconds", "2", "--audio", "ramp.wav", "-o", "script.html");
  const page = await open(t, "script.html", {
    before: (blank) =>
      blank.addInitScript(() => {
        const { start } = AudioBufferSourceNode.prototype;
        window.heard = [];
        AudioBufferSourceNode.prototype.start = function (when) {
          const levels = this.buffer.getChannelData(0);
          window.heard.push({ at: 4 * levels[300], speed: (4 * (levels[900] - levels[300]) * this.buffer.sampleRate) / 600 });
          start.call(this, when);
        };
        indexedDB.open = () => {
          throw new Error("storage is off");
        };
      }),
  });
  const heardAfter = async (...keys) => {
    await page.evaluate(() => (window.heard = []));
    await page.keys(...keys);
    return (await page.waitForFunction(() => window.heard[0])).jsonValue();
  };
  await page.keys("End");
  assert.equal(await page.frameNumber(), 39);
  await page.shows([255, 0, 0], 190, 170);
  await page.keys("u", "Home", "Shift+ArrowRight", "u");
  const scrubbed = await heardAfter("ArrowLeft");
  near([scrubbed.at, scrubbed.speed], [9 / 20, 1], 0.02);
  await page.shows([0, 255, 0], 190, 170);
  near([(await heardAfter("j")).speed], [-1], 0.05);
  await page.keys("k", "u", "Home", "ArrowRight", "[", "Shift+ArrowRight", "]", "ArrowLeft", "ArrowLeft", "+", "u");
  near([(await heardAfter(" ")).speed], [2], 0.05);
  await page.waitForTimeout(600);
  await page.keys("k");
  const looped = await page.frameNumber();
  assert.ok(looped >= 1 && looped <= 11, `it is on frame ${looped}`);

  await page.getByText("This browser cannot keep your notes (storage is off)").waitFor();
  await page.getByLabel("Your name").fill("Kay");
  await page.keys("Escape", "p");
  await page.keyboard.type("jkl");
  await page.keys("Control+Enter");
  const [note] = await page.sendTo("script.wrl");
  assert.deepEqual([note.text, note.frame], ["jkl", looped]);
  near(note.point, [0, 0, 1]);
});

test("a model keeps its clips' names, and in a headset stands in centimetres or on a table", async (t) => {
  // A square 180 units high, facing +Z. One clip holds it still, and one lifts it.
  const numbers = new Float32Array([-90, 0, 0, 90, 0, 0, -90, 180, 0, 90, 180, 0, 0, 4, 0, 0, 0, 0, 40, 0, 0, 0, 0, 0, 0, 0]);
  const accessor = (first, count, type, more) => ({ bufferView: 0, byteOffset: 4 * first, componentType: 5126, count, type, ...more });
  const clip = (name, output) => ({ name, samplers: [{ input: 1, output }], channels: [{ sampler: 0, target: { node: 0, path: "translation" } }] });
  fs.writeFileSync(inFolder("tall.gltf"), JSON.stringify({
    asset: { version: "2.0" },
    nodes: [{ name: "1 body.L", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5 }] }],
    animations: [clip("T pose", 3), clip("2H Rise.001", 2)],
    accessors: [accessor(0, 4, "VEC3", { min: [-90, 0, 0], max: [90, 180, 0] }), accessor(12, 2, "SCALAR", { min: [0], max: [4] }), accessor(14, 2, "VEC3"), accessor(20, 2, "VEC3")],
    bufferViews: [{ buffer: 0, byteLength: numbers.byteLength }],
    buffers: [{ byteLength: numbers.byteLength, uri: `data:application/octet-stream;base64,${Buffer.from(numbers.buffer).toString("base64")}` }],
  }));
  whirl("publish", "tall.gltf", "--review", "--fps", "25", "-o", "tall.html");
  const page = await open(t, "tall.html", { viewport: { width: 400, height: 480 }, using: withMicrophone, ...WITH_HEADSET });
  assert.equal(await page.getByLabel("Clip").inputValue(), "2H Rise.001");
  await page.getByLabel("Your name").fill("Val");
  await page.evaluate(() => {
    const { play } = HTMLMediaElement.prototype, { fillText } = CanvasRenderingContext2D.prototype;
    window.painted = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.painted.add(text);
      fillText.call(this, text, ...rest);
    };
    HTMLMediaElement.prototype.play = function () {
      return play.call(this).then(() => (window.playedFor = this.duration));
    };
  });
  await enterHeadset(page);
  await aimFrom(page, 0.3, 1.5, -0.2);
  await speakInHeadset(page);
  await eventually(async () => assert.equal(await page.locator("article").count(), 1));

  await flick(page, 0, -1);
  await eventually(async () => assert.ok((await page.frameNumber()) > 5));
  await flick(page, 0, -1);
  const paused = await page.frameNumber();
  const way = paused > 50 ? -1 : 1;
  await page.stick("right", way, 0);
  await eventually(async () => assert.ok(((await page.frameNumber()) - paused) * way > 2));
  await flick(page, 0, 0);
  // The ray still meets the marker, which goes to its frame and speaks.
  await page.press("trigger");
  assert.equal(await page.frameNumber(), 0);
  await page.waitForFunction(() => window.playedFor > 0.5);
  await flick(page, 0, 1);
  await eventually(async () => assert.ok((await page.frameNumber()) > 50));
  await page.press("trigger");

  // On the table it is 0.4 m high, and stands 0.45 m below the eyes.
  await page.press("a-button");
  await aimFrom(page, -0.1, 1.15 + 0.1, -0.2);
  await speakInHeadset(page);
  await page.evaluate(() => window.device.activeSession.end());
  await page.getByText("2 not saved").waitFor();
  const painted = (await page.evaluate(() => [...window.painted])).join(" ");
  for (const label of ["Frame 0 / 99", "Recording", "Playing backwards", "centimetres", "On the table", "Val"])
    assert.ok(painted.includes(label), `no label said ${label}`);
  await page.getByLabel("Clip").selectOption("T pose");
  await page.getByText("No notes on this clip").waitFor();
  const notes = await page.sendTo("tall.gltf");
  assert.deepEqual(notes.map(({ clip, node, frame }) => [clip, node, frame]), Array(2).fill(["2H Rise.001", "1 body.L_mesh", 0]));
  near(notes[0].point, [30, 150, 0], 0.01);
  near(notes[1].point, [-45, 45, 0], 0.01);
});

test("with no microphone a headset still marks a point, and takes it back", async (t) => {
  fs.writeFileSync(inFolder("mute.wrl"), SLIDE);
  whirl("publish", "mute.wrl", "--review", "-o", "mute.html");
  const page = await open(t, "mute.html", { viewport: { width: 400, height: 480 }, ...WITH_HEADSET });
  await page.getByLabel("Your name").fill("Mo");
  await page.keys("Escape", "End");
  await enterHeadset(page);
  await page.press("trigger");
  await aimFrom(page, 0, 0.5, -0.2);
  await page.press("trigger");
  await page.press("b-button");
  await page.evaluate(() => window.device.activeSession.end());
  await page.getByText(/microphone.*you can still mark points/).waitFor();
  const notes = await page.sendTo("mute.wrl");
  assert.deepEqual(notes.map(({ frame, voice }) => [frame, voice]), [[119, null]]);
  near(notes[0].point, [-1 + 119 / 60, 1.5, 0.5]);
});
