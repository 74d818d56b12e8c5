// A headset, in Meta's emulator of WebXR. It shows both eyes side by side on the page.
import { SOURCE } from "./browser.js";

/** Options for a page. The head is 1.6 m up, and the right hand points straight ahead. */
export const WITH_HEADSET = {
  async before(blank) {
    await blank.addInitScript({ path: `${SOURCE}/node_modules/iwer/build/iwer.js` });
    await blank.addInitScript(() => {
      window.device = new window.IWER.XRDevice(window.IWER.metaQuest3, { stereoEnabled: true });
      window.device.installRuntime({ forceInstall: true });
      window.device.position.set(0, 1.6, 0);
      window.device.controllers.right.position.set(0, 1.5, -0.2);
      window.device.controllers.right.quaternion.set(0, 0, 0, 1);
    });
  },
  // The emulator writes styles into the page.
  bypassCSP: true,
};

export async function enterHeadset(page) {
  await page.getByRole("button", { name: "Enter VR" }).click();
  const frames = (count = 3) =>
    page.evaluate(async (left) => {
      while (left--) await new Promise((resolve) => window.device.activeSession.requestAnimationFrame(resolve));
    }, count);
  const hold = async (name, value) => {
    await page.evaluate((values) => window.device.controllers.right.updateButtonValue(...values), [name, value]);
    await frames();
  };
  await page.waitForFunction(() => window.device.activeSession);
  await frames();
  return Object.assign(page, {
    xrFrames: frames,
    hold,
    async press(name) {
      await hold(name, 1);
      await hold(name, 0);
    },
    stick: (hand, x, y) =>
      page.evaluate(([side, ...axes]) => window.device.controllers[side].updateAxes("thumbstick", ...axes), [hand, x, y]),
  });
}
