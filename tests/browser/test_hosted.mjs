// A game that is hosted from the desktop serves the page too.

import assert from "node:assert/strict";
import test from "node:test";
import { Desktop, launch, LINK, Player, Scope, until } from "./rig.mjs";

async function host(scope) {
  const desktop = await Desktop.start(scope, "--name", "Host");
  await desktop.press("Down", "Down", "Return").reaches("Host a game");
  await desktop.press("Return").reaches("Invite friends");
}

test("a browser joins a game that the desktop hosts", () =>
  Scope.run(async (scope) => {
    await host(scope);
    await until("the page", () => fetch(LINK).catch(() => false));
    const ada = await Player.open(
      scope,
      await launch(scope, "chromium"),
      `${LINK}?draw=off&name=Ada`,
    );
    await ada.walks();
    const { players, route } = await ada.report();
    assert(players.some((player) => player.name === "Host"));
    assert.equal(route, "direct");
  }));
