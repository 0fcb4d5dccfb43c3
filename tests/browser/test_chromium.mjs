// The page against a server, in Chromium. Drawing is off but for the screenshots, because WebGL
// without a GPU is slow.

import assert from "node:assert/strict";
import test from "node:test";
import {
  ADDRESS,
  blockUdp,
  launch,
  LINK,
  PHONE,
  Player,
  Scope,
  Server,
  startDesktopGame,
  until,
} from "./rig.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";

const played = (name, body) =>
  test(name, () => Scope.run(async (scope) => body(scope, await launch(scope, "chromium"))));
const linkFor = (name) => `${LINK}?draw=off&name=${encodeURIComponent(name)}`;

played(
  "a friend joins by the link, pushes, chats and has the seat back",
  async (scope, browser) => {
    const server = await Server.start(scope, "--bots", 0);
    startDesktopGame(scope, [ADDRESS, "--name", "Desk"]);
    const ada = await Player.open(scope, browser, `${LINK}?draw=off`);
    const { page } = ada;
    await ada.reaches("Your name");
    assert.equal(await page.evaluate(() => isSecureContext), false);
    await page.keyboard.type("Ada");
    await ada.press("Enter");
    await server.logs("joined", { name: "Ada" });

    const desk = (report) => report.players.find((player) => player.name === "Desk");
    const start = await ada.sees((it) => it.isInPlay && it.me?.grounded && desk(it)?.grounded);
    assert.equal(start.route, "direct");
    const toward = Math.sign(desk(start).x - start.me.x);
    const key = toward > 0 ? "ArrowRight" : "ArrowLeft";
    await page.keyboard.down(key);
    await ada.sees((it) => (desk(it).x - desk(start).x) * toward > 60);
    await page.keyboard.up(key);

    await ada.press("Enter");
    const browserInput = await page.createCDPSession();
    await browserInput.send("Input.imeSetComposition", {
      text: "にほんご",
      selectionStart: 4,
      selectionEnd: 4,
    });
    await ada.sees((it) => it.field === "にほんご");
    await browserInput.send("Input.insertText", { text: "日本語" });
    await ada.press("Enter");
    await server.logs("chat", { name: "Ada", text: "日本語" });
    assert((await ada.screenshot("match")).length > 20_000, "the picture is nearly blank");

    await page.keyboard.down(key);
    await page.reload();
    const back = await ada.stands();
    assert.deepEqual(
      [back.slot, back.me.name, back.players.length, back.move],
      [start.slot, "Ada", 2, 0],
    );
    assert.equal(server.events("joined", { name: "Ada" }).length, 1);
    assert((desk(back).x - desk(start).x) * toward > 30, "the push was only predicted");
  },
);

played(
  "a hidden tab lets go of its keys and plays on, and markup stays text",
  async (scope, browser) => {
    const server = await Server.start(scope, "--bots", 0);
    const ada = await Player.open(scope, browser, linkFor("Ada"));
    await ada.stands();
    await ada.page.keyboard.down("ArrowLeft");
    await ada.sees((it) => it.move < 0);

    const other = await Player.open(scope, browser, linkFor(MARKUP));
    const { name } = (await other.stands()).me;
    assert(name.length > 20 && MARKUP.startsWith(name), name);
    await other.press("Enter");
    await other.page.keyboard.type(MARKUP);
    await other.press("Enter");
    await server.logs("chat", { text: MARKUP });

    await until("the first tab to be hidden", () => ada.page.evaluate(() => document.hidden));
    const hidden = await ada.sees(
      (it) => it.move === 0 && it.players.some((player) => player.name === name),
    );
    await ada.sees((it) => it.inputs > hidden.inputs + 120);
    await ada.page.bringToFront();
    assert.equal((await ada.stands()).slot, hidden.slot);
    assert.equal(server.events("joined", { name: "Ada" }).length, 1);
    for (const { page } of [ada, other])
      assert.equal(await page.evaluate(() => document.images.length), 0);
  },
);

played("with UDP blocked it plays over a WebSocket, and says so", async (scope, browser) => {
  await Server.start(scope, "--bots", 0);
  blockUdp(scope);
  const ada = await Player.open(scope, browser, linkFor("Ada"));
  await ada.walks();
  assert.equal((await ada.report()).route, "WebSocket");
  assert.match(ada.console.join(), /may be rougher/);
});

played("a wrong password, a full server and a ban each say so", async (scope, browser) => {
  const server = await Server.start(
    scope,
    "--bots",
    0,
    "--password",
    "sesame",
    "--max-players",
    1,
    "--max-spectators",
    0,
  );
  async function givePassword(player, password) {
    await player.reaches("Password");
    await player.page.keyboard.type(password);
    await player.press("Enter");
  }
  const ada = await Player.open(scope, browser, linkFor("Ada"));
  await givePassword(ada, "barley");
  await ada.reaches("Password");
  await ada.screenshot("wrong-password");
  await givePassword(ada, "sesame");
  await ada.stands();
  await ada.page.reload();
  await ada.stands();

  const bob = await Player.open(scope, browser, linkFor("Bob"));
  await givePassword(bob, "sesame");
  assert.match((await bob.reaches("Message")).notice, /full/);

  server.admin("ban", "Ada", "--reason", "rude");
  assert.match((await ada.reaches("Message")).notice, /banned.*rude/);
});

played("the link's code names a room, and Copy works on plain http", async (scope, browser) => {
  await Server.start(scope, "--max-rooms", 1);
  const ada = await Player.open(scope, browser, `${linkFor("Ada")}#bcdf`);
  assert.match((await ada.reaches("Message")).notice, /No room has that code/);

  await ada.page.evaluate(async () => {
    const { copy } = await import("./typing.js");
    addEventListener("keydown", () => copy("Зоя"), { once: true });
  });
  await ada.press("Enter");
  await ada.choose("Join the game");
  await ada.page.keyboard.down("Control");
  await ada.page.keyboard.press("v", { commands: ["paste"] });
  await ada.sees((it) => it.field === "Зоя");
});

played("a phone watches, joins in and votes", async (scope, browser) => {
  await Server.start(scope, "--bots", 3, "--map", "ring,ice,springs", "--time-limit", "2s");
  const ada = await Player.open(scope, browser, `${LINK}?draw=off`, { viewport: PHONE });
  await ada.choose("Just watch");
  await ada.sees((it) => it.screen === "Match" && it.me && !it.me.visible);
  await ada.page.touchscreen.tap(PHONE.width - 28, 28);
  await ada.choose("Join the match");
  await ada.sees((it) => it.me.visible);
  await until("the vote to count", async () => {
    await ada.sees((it) => it.hasBallot);
    await ada.screenshot("phone-vote"); // the ballot can be tapped only once it is drawn
    await ada.page.touchscreen.tap(PHONE.width / 2, 325);
    return (await ada.report()).me.vote === 1;
  });
});

test("without WebGL it says so", () =>
  Scope.run(async (scope) => {
    await Server.start(scope);
    const { page } = await Player.open(
      scope,
      await launch(scope, "chromium", ["--disable-3d-apis"]),
      LINK,
    );
    await until("the sentence", async () =>
      /WebGL/.test(await page.evaluate(() => document.body.innerText)),
    );
  }));
