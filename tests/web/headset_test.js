// Visiting a world in a headset.
import assert from "node:assert/strict";
import { test } from "node:test";
import { enterHeadset, WITH_HEADSET } from "./emulator.js";
import { box, eventually, EYE, near, open, vrml } from "./page.js";

const FLOOR = `Transform { translation 0 -0.5 0 children ${box("0 0 1", "60 1 60")} }`;
const WALKING = `NavigationInfo { type "WALK" speed 3 } Viewpoint { position 0 1.6 10 } ${EYE} ${FLOOR}`;
const at = (position, children) => `Transform { translation ${position} children [ ${children} ] }`;

const enter = async (t, files) => enterHeadset(await open(t, files, WITH_HEADSET));

test("with no headset there is no button", async (t) => {
  const page = await open(t, WALKING);
  await page.getByRole("button", { name: "Full screen" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Enter VR" }).count(), 0);
});

test("each eye has its own picture, sensors see the head, and leaving restores the page", async (t) => {
  // A thin post 10 cm before the left eye hides the far box from that eye only.
  const page = await enter(
    t,
    `${WALKING} ${at("0 1.6 0", box("0 1 0", "4 4 1"))} ${at("-0.0315 1.6 9.7", box("1 0 0", "0.04 0.1 0.01"))}`,
  );
  await page.shows([255, 0, 0], 100, 145);
  await page.shows([0, 255, 0], 300, 145);
  await page.evaluate(() => {
    window.device.position.set(0.5, 1.4, 0.25);
    window.device.quaternion.set(0, Math.sin(0.25), 0, Math.cos(0.25));
  });
  await eventually(async () => near(await page.eye(), [0.5, 1.4, 10.25]));
  await page.until(
    "Eye",
    "orientation_changed",
    ([, y, , angle]) => Math.abs(y * angle - 0.5) < 1e-3,
  );
  await page.evaluate(() => window.device.activeSession.end());
  await page.getByRole("button", { name: "Enter VR" }).waitFor();
  await page.getByRole("application").press("Home");
  await page.shows([0, 255, 0]);
});

test("a controller's ray works a sensor and Anchors", async (t) => {
  const page = await enter(t, {
    "world.wrl": vrml(`${WALKING} DEF Next Viewpoint { position 20 1.6 0 orientation 0 1 0 -1.5708 }
      ${at("0 1.5 0", `DEF Touch TouchSensor {} Anchor { url "#Next" children [ DEF Inner TouchSensor {} ${box("1 0 0")} ] }`)}
      ${at("25 1.5 0", `Anchor { url "other.wrl" children ${box("1 0 0")} }`)}`),
    "other.wrl": vrml(
      `NavigationInfo { type "FLY" } Viewpoint { position 0 0 7 } ${EYE} ${box("0 1 0")}`,
    ),
  });
  await page.until("Inner", "isOver", "TRUE");
  await page.press("trigger");
  await page.until("Inner", "touchTime", ([time]) => time > 0);
  await eventually(async () => near(await page.eye(), [20, 1.6, 0], 0.01));
  await page.press("trigger");
  await eventually(async () => near(await page.eye(), [0, 0, 7]));
  await page.shows([0, 255, 0], 100, 140);
});

test("the sticks walk up to a wall and turn", async (t) => {
  const page = await enter(t, `${WALKING} ${at("0 2 7", box("1 0 0", "30 4 2"))}`);
  await page.stick("left", 0, -1);
  await eventually(async () => near(await page.eye(), [0, 1.6, 8.25], 0.02));
  await page.stick("left", 0, 0);
  await page.stick("right", 1, 0);
  await page.until(
    "Eye",
    "orientation_changed",
    ([, y, , angle]) => Math.abs(y * angle + Math.PI / 6) < 1e-3,
  );
  near(await page.eye(), [0, 1.6, 8.25], 0.02);
});

test("the grip teleports to where the ray hits, but not through a wall", async (t) => {
  const page = await enter(
    t,
    `${WALKING} Collision { proxy ${at("0 2 6.5", box("0 0 0", "30 4 1"))} }`,
  );
  // 45 degrees down, from 1.5 m up and 0.2 m ahead.
  await page.evaluate(() =>
    window.device.controllers.right.quaternion.set(
      -Math.sin(Math.PI / 8),
      0,
      0,
      Math.cos(Math.PI / 8),
    ),
  );
  await page.press("squeeze");
  await eventually(async () => near(await page.eye(), [0, 1.6, 8.3], 0.01));
  await page.press("squeeze");
  await eventually(async () => near(await page.eye(), [0, 1.6, 7.25], 0.02));
});

test("a model is shown at the scale of a table", async (t) => {
  const page = await enter(
    t,
    `NavigationInfo { type "EXAMINE" } Viewpoint { position 0 0 300 } ${EYE} ${box("0 1 0", "20 30 60")}`,
  );
  // Its diagonal of 70 m is shown as 0.7 m.
  near(await page.eye(), [0, 30, 80], 0.01);
  await page.evaluate(() => window.device.position.set(0.1, 1.6, 0));
  await eventually(async () => near(await page.eye(), [10, 30, 80], 0.01));
  await page.shows([0, 255, 0], 90, 205);
});
