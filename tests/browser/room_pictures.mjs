// Saves a picture of the screens of a room, and of a game that the desktop hosts.

import { Desktop, launch, LINK, PHONE, Player, Scope, Server, until } from "./rig.mjs";

const SIZES = { phone: PHONE, laptop: { width: 1280, height: 720 } };

async function room(scope, browser, size) {
  await Server.start(scope, "--bots", 0, "--max-rooms", 1);
  const ada = await Player.open(scope, browser, `${LINK}?draw=off`, { viewport: SIZES[size] });
  async function visit(label, screen, name) {
    await ada.choose(label);
    const report = await ada.reaches(screen);
    if (name) await ada.screenshot(`${size}-${name}`);
    return report;
  }
  await visit("Rooms", "Rooms", "rooms");
  const { code } = await visit("Make a listed room", "Invite friends", "room-invite");
  const bob = await Player.open(scope, browser, `${LINK}?draw=off&name=Bob#${code}`);
  const { slot } = await bob.sees((it) => it.screen === "Match" && it.me);
  await bob.press("r");
  await ada.page.bringToFront();
  await visit("OK", "Match", "room-lobby");
  await visit("Set up", "Set up", "room-setup");
  await visit("Maps", "Maps", "room-maps");
  await visit("Back", "Set up");
  await visit("Players…", "Players", "room-players");
  await visit(`more#${slot}`, "Person", "person");
}

async function hosted(scope, browser) {
  const desktop = await Desktop.start(scope, "--name", "Host");
  await desktop.press("Down", "Down", "Return").reaches("Host a game");
  await desktop.press("Return").reaches("Invite friends");
  await until("the page", () => fetch(LINK).catch(() => false));
  const viewport = SIZES.laptop;
  const ada = await Player.open(scope, browser, `${LINK}?draw=off&name=Ada`, { viewport });
  await ada.stands();
  await ada.screenshot("hosted-lobby");
}

await Scope.run(async (outer) => {
  const browser = await launch(outer, "chromium");
  await Scope.run((scope) => hosted(scope, browser));
  for (const size of Object.keys(SIZES)) await Scope.run((scope) => room(scope, browser, size));
});
