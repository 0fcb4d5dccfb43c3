// Saves a picture of every built-in map, every twist, a sudden death, and the result of two
// players at one keyboard, as the page draws them.

import { setTimeout as sleep } from "node:timers/promises";
import { launch, LINK, Player, Scope, Server } from "./rig.mjs";

const MAPS = `belts chimneys tower bridge cave grinder ziggurat pillars plaza
  ring corners ice springs hill slimes colosseum`.split(/\s+/);
const TWISTS = 12;

async function maps(scope, open) {
  const server = await Server.start(scope, "--bots", 6, "--warmup", "1h");
  const player = await open();
  for (const map of MAPS) {
    server.admin("map", map);
    await sleep(1000); // for the bots to spread out
    await player.screenshot(`map-${map}`);
  }
}

async function twists(scope, open) {
  const flags = "--mode party --map ring,ziggurat,pillars --bots 5 --time-limit 2s --countdown 2s";
  await Server.start(scope, ...flags.split(" "), "--warmup", 0, "--result-time", "1s");
  const player = await open();
  for (const seen = new Set([0]); seen.size <= TWISTS; ) {
    const { twist } = await player.sees((it) => it.isCountingDown && !seen.has(it.twist));
    seen.add(twist);
    await sleep(400); // for the announcement to slide in
    await player.screenshot(`twist-${twist}`);
  }
}

/** With no time to score, the brawl is tied. */
async function suddenDeath(scope, open) {
  await Server.start(scope, "--map", "ring", "--bots", 2, "--bot-level", "easy", "--time-limit", 2);
  const player = await open();
  await player.sees((it) => it.isSuddenDeath && it.isCountingDown);
  await sleep(400);
  await player.screenshot("sudden-death-countdown");
  await player.sees((it) => it.isSuddenDeath && it.isInPlay);
  await player.screenshot("sudden-death");
}

async function sharedResult(scope, open) {
  await Server.start(scope, "--map", "ring,ice", "--bots", 6, "--time-limit", "8s");
  const player = await open();
  await player.press("Escape");
  for (const label of ["Players", "Add a second player on the keyboard", "Back"])
    await player.choose(label);
  await player.choose("Back to the match");
  await player.sees((it) => it.hasBallot);
  await sleep(1000); // for the podium to rise
  await player.screenshot("shared-result");
}

await Scope.run(async (outer) => {
  const browser = await launch(outer, "chromium");
  const link = `${LINK}?draw=off&name=Ada`;
  for (const take of [maps, suddenDeath, sharedResult, twists]) {
    await Scope.run((scope) =>
      take(scope, async () => {
        const player = await Player.open(scope, browser, link, {
          viewport: { width: 960, height: 540 },
        });
        await player.sees((it) => it.me);
        return player;
      }),
    );
  }
});
