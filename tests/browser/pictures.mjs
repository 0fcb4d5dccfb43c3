// Saves a picture of every screen of the page, at a laptop's size and at a phone's.

import { launch, LINK, PHONE, Player, Scope, Server } from "./rig.mjs";

async function tour(scope, browser, size, viewport) {
  const player = await Player.open(scope, browser, `${LINK}?draw=off`, { viewport });
  const { page } = player;
  async function save(screen, name) {
    await player.reaches(screen);
    await player.screenshot(`${size}-${name}`);
  }
  async function visit(label, screen, name) {
    if (viewport.hasTouch) await player.swipe(viewport.width / 2, 300, 30);
    await player.choose(label);
    await save(screen, name);
  }
  /** A key would hide the touch controls. */
  async function open(key, y) {
    if (viewport.hasTouch) await page.touchscreen.tap(viewport.width - 28, y);
    else await page.keyboard.down(key);
  }

  await save("Your name", "name");
  await visit("Menu", "", "title");
  await visit("How to play", "How to play", "help");
  await visit("Try it in the dojo", "Dojo", "dojo");
  await open("Escape", 28);
  await page.keyboard.up("Escape");
  await player.choose("Leave the dojo");
  await player.choose("Back");
  await visit("Play against bots", "Set up", "setup");
  await player.choose("Back");
  await save("Match", "lobby");
  await open("Escape", 28);
  await page.keyboard.up("Escape");
  await player.choose("Leave");
  await visit("Settings", "Settings", "settings");
  await visit("Controls…", "Controls", "controls");
  await player.choose("Back");
  await visit("Other players…", "Other players", "names");
  await player.choose("Back");
  await visit("Colour and hat…", "Colour and hat", "outfit");
  await player.press("Escape", "Escape");
  await player.choose("Join the game");
  await player.choose("Play");
  await player.stands();
  await save("Match", "match");
  await open("Tab", 120);
  await save("Match", "scores");
  if (viewport.hasTouch) await open("Tab", 120);
  await page.keyboard.up("Tab");
  await open("Enter", 74);
  await page.keyboard.sendCharacter("Hello 日本語");
  await save("Chat", "chat");
  await page.keyboard.up("Enter");
  await player.press("Enter");
  await player.sees((it) => it.hasBallot);
  await save("Match", "result");
  await open("Escape", 28);
  await save("Menu", "menu");
  await visit("Players", "Players", "players");
  await page.setViewport({
    ...viewport,
    width: viewport.height,
    height: viewport.width,
    isLandscape: false,
  });
  await player.screenshot(`${size}-upright`);
  await page.close();
}

const SIZES = { phone: PHONE, laptop: { width: 1280, height: 720 } };
for (const [size, viewport] of Object.entries(SIZES)) {
  await Scope.run(async (scope) => {
    await Server.start(scope, "--bots", 4, "--map", "ring,ice,springs", "--time-limit", "15s");
    await tour(scope, await launch(scope, "chromium"), size, viewport);
  });
}
