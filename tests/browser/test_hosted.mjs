// A game that is hosted from the desktop serves the page too.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { launch, LINK, Player, Scope, startDesktopGame, startDisplay, until } from "./rig.mjs";

async function host(scope) {
  const env = await startDisplay(scope);
  const xdotool = (...args) => spawnSync("xdotool", args, { env, encoding: "utf8" }).stdout.trim();
  startDesktopGame(scope, ["--name", "Host"], env);
  const window = await until("the window", () =>
    xdotool("search", "--onlyvisible", "--name", "^Ringout$"),
  );
  xdotool("windowfocus", "--sync", window);
  function press(...keys) {
    const before = xdotool("getwindowname", window);
    xdotool("key", ...keys);
    return until(`a screen after ${keys}`, () => {
      const title = xdotool("getwindowname", window);
      return title !== before && title;
    });
  }
  while (!(await press("Down", "Return")).startsWith("Host a game")) await press("Escape");
  await press("Return");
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
