// The same join in Firefox, by each of its ways.

import assert from "node:assert/strict";
import test from "node:test";
import { blockUdp, launch, LINK, Player, PORT, Scope, Server } from "./rig.mjs";

test("Firefox joins by address, at localhost, and with UDP blocked", () =>
  Scope.run(async (scope) => {
    const server = await Server.start(scope, "--bots", 0);
    const browser = await launch(scope, "firefox");
    async function join(link, name) {
      const player = await Player.open(scope, browser, `${link}?draw=off`);
      await player.reaches("Your name");
      await player.page.keyboard.type(name);
      await player.press("Enter");
      await server.logs("joined", { name });
      await player.walks();
      await player.screenshot(`firefox-${name}`);
      const { route } = await player.report();
      await player.press("Escape");
      await player.choose("Leave");
      await server.logs("left", { name });
      await player.page.close();
      return route;
    }
    assert.equal(await join(LINK, "Ada"), "direct");
    await join(`http://localhost:${PORT}/`, "Bob");
    blockUdp(scope);
    assert.equal(await join(LINK, "Cy"), "WebSocket");
  }));
