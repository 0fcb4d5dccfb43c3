// The page keeps a player's secret in the browser's storage.

import assert from "node:assert/strict";
import test from "node:test";
import { blockUdp, launch, LINK, Player, Scope, Server } from "./rig.mjs";

test("a player has one id by either route, and keeps a role", () =>
  Scope.run(async (scope) => {
    const server = await Server.start(scope, "--bots", 0);
    const browser = await launch(scope, "chromium");
    const direct = await Player.open(scope, browser, `${LINK}?draw=off&name=Ada`);
    await direct.sees((it) => it.me && it.route === "direct");
    const { id } = server.admin("promote", "Ada");
    await direct.page.close();

    blockUdp(scope);
    const again = await Player.open(scope, browser, `${LINK}?draw=off&name=Zed`);
    await again.sees((it) => it.me && it.route === "WebSocket");
    const player = server.admin("players").players.find((one) => one.name === "Zed");
    assert.deepEqual([player.id, player.moderator], [id, true]);
  }));
