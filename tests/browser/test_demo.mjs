// The page on a static site, with no server: by touch, by mouse and by gamepad.

import assert from "node:assert/strict";
import test from "node:test";
import { launch, PHONE, Player, Scope } from "./rig.mjs";
import { startStaticSite } from "./static_site.mjs";

function played(name, options, body) {
  test(name, () =>
    Scope.run(async (scope) => {
      const link = `${await startStaticSite(scope)}?draw=off`;
      await body(await Player.open(scope, await launch(scope, "chromium"), link, options));
    }),
  );
}

played(
  "two thumbs play on a phone, and every menu can be tapped",
  { viewport: PHONE },
  async (player) => {
    const { page } = player;
    const isTyping = () => page.evaluate(() => document.activeElement.id === "typing");
    await player.choose("Settings");
    await player.reaches("Settings");
    assert.equal(await isTyping(), false, "the keyboard came up unasked");
    await player.choose("Your name");
    assert.equal(await isTyping(), true);
    await page.keyboard.sendCharacter(" Зоя");
    await player.swipe(400, 330, 60);
    await player.choose("Controls…");
    await player.reaches("Controls");
    await player.choose("Back");
    await player.choose("panel's close");

    await player.choose("Play against bots");
    await player.choose("Start");
    assert.equal((await player.stands()).me.name, "Player Зоя");
    const left = await page.touchscreen.touchStart(140, 280);
    await left.move(200, 280);
    const right = await page.touchscreen.touchStart(PHONE.width - 72, PHONE.height - 76);
    await player.sees((it) => it.move > 0 && it.buttons !== 0 && !it.me.grounded);
    await player.screenshot("phone-match");
    await right.end();
    await player.sees((it) => it.move > 0 && it.buttons === 0);
    await left.end();
    await player.sees((it) => it.move === 0);

    await page.touchscreen.tap(PHONE.width - 28, 28);
    await player.choose("Leave");
    await player.reaches("");
    await page.setViewport({ ...PHONE, width: 390, height: 844, isLandscape: false });
    assert.match(await page.evaluate(() => document.body.innerText), /sideways/);
  },
);

played("settings outlast a reload, and a field takes a paste", {}, async (player) => {
  const { keyboard } = player.page;
  await player.choose("Settings");
  await keyboard.down("Control");
  for (const [key, command] of [
    ["a", "selectAll"],
    ["x", "cut"],
    ["v", "paste"],
    ["v", "paste"],
  ]) {
    await keyboard.press(key, { commands: [command] });
  }
  await keyboard.up("Control");
  await player.press("ArrowDown", "ArrowLeft", "Escape");
  await player.page.reload();
  await player.choose("Settings");
  const { field, volume } = await player.reaches("Settings");
  assert.deepEqual([field, volume], ["PlayerPlayer", 65]);
  await player.choose("Fullscreen");
  await player.page.waitForFunction(() => document.fullscreenElement);
});

/** No browser here has a gamepad, so this stands in for its API. */
function plugGamepad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  window.pad = { connected: true, axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [window.pad];
}

played(
  "a gamepad takes a second seat beside the keyboard",
  { prepare: plugGamepad },
  async (player) => {
    const START = 9;
    await player.choose("Play against bots");
    await player.choose("Start");
    await player.walks();
    await player.page.evaluate((button) => (window.pad.buttons[button].pressed = true), START);
    const second = (report) => report.players.find((it) => it.name === "Player 2");
    await player.sees((it) => second(it)?.grounded);
    await player.page.evaluate(() => (window.pad.buttons[0].pressed = true));
    await player.sees((it) => second(it).visible && !second(it).grounded && it.buttons === 0);
  },
);
