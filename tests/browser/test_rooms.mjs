// Rooms and their lobby, between the desktop game and the page.

import assert from "node:assert/strict";
import test from "node:test";
import { ADDRESS, Desktop, launch, LINK, PHONE, Player, Scope, Server, until } from "./rig.mjs";

const played = (name, body) =>
  test(name, () => Scope.run(async (scope) => body(scope, await launch(scope, "chromium"))));
const named = (report, name) => report.players?.find((player) => player.name === name);

played("the desktop makes a room, and a browser plays by its link", async (scope, browser) => {
  const server = await Server.start(scope, "--bots", 0, "--max-rooms", 2, "--result-time", "1s");
  const desk = await Desktop.start(scope, "--name", "Desk");
  await desk.press("Down", "Return").reaches("Join a game");
  desk.type(ADDRESS);
  await desk.press("Tab", "Tab", "Return").reaches("Rooms");
  await desk.press("Down", "Return").reaches("Invite friends");
  // The link is copied, and then pasted into the chat, where the server's log shows it.
  await desk.press("Down", "Return", "Escape").reaches("Match");
  await desk.press("t").reaches("Chat");
  await desk.press("ctrl+v", "Return").reaches("Match");
  const link = new URL((await server.logs("chat", { name: "Desk" })).text);
  assert.match(link.href, new RegExp(`^${LINK}#[A-Z]+[2-9]+$`));

  link.search = "draw=off";
  const ada = await Player.open(scope, browser, link.href);
  await ada.reaches("Your name");
  await ada.page.keyboard.type("Ada");
  await ada.press("Enter");
  await ada.walks();
  const lobby = await ada.sees((it) => it.isInLobby && named(it, "Desk")?.isOwner);
  assert.equal(`#${lobby.code}`, link.hash);
  assert.equal((await ada.report("Set up")).widget, undefined, "a guest is offered the setup");

  const openSetup = async () => {
    await desk.press("Escape").reaches("Menu");
    await desk.press("Tab", "Return").reaches("Set up");
  };
  await openSetup();
  desk.press("Down", "Right");
  await ada.sees((it) => it.mode === "brawl");
  await desk.press("Down", "Down", "Right", "Escape").reaches("Match"); // of ten seconds
  await ada.reaches("Match");
  await ada.press("r");
  assert((await ada.sees((it) => it.me?.ready)).isInLobby, "the owner was not waited for");
  await ada.screenshot("lobby");
  desk.press("r");
  await ada.sees((it) => it.isInPlay);
  await server.logs("result", { room: lobby.code });

  await ada.sees((it) => it.isInLobby && it.mode === "brawl");
  await openSetup();
  desk.press("Down", "Right");
  const after = await ada.sees((it) => it.mode === "last");
  assert.deepEqual([after.slot, after.players.length], [lobby.slot, 2]);
  assert.deepEqual([server.events("joined").length, server.events("left").length], [2, 0]);
});

played("a phone makes a room and keeps it, and a friend finds it", async (scope, browser) => {
  await Server.start(scope, "--bots", 0, "--max-rooms", 1);
  const ada = await Player.open(scope, browser, `${LINK}?draw=off`, { viewport: PHONE });
  await ada.choose("Rooms");
  await ada.reaches("Rooms");
  await ada.screenshot("phone-rooms");
  await ada.choose("Make a listed room");
  const { code } = await ada.reaches("Invite friends");
  await ada.screenshot("phone-invite");
  assert.equal(await ada.page.evaluate(() => location.hash), `#${code}`);
  await ada.page.reload();
  const back = await ada.sees((it) => it.isInLobby && it.me?.isOwner);
  assert.deepEqual([back.code, back.players.length], [code, 1]);

  await ada.choose("Set up");
  await ada.choose("Bots");
  await ada.screenshot("phone-setup");
  await ada.choose("Maps");
  await ada.reaches("Maps");
  await ada.screenshot("phone-maps");
  await ada.choose("Back");
  await ada.reaches("Set up");
  await ada.choose("Back");
  await ada.sees((it) => it.screen === "Match" && it.players?.length > 1);
  await ada.screenshot("phone-lobby");

  const bob = await Player.open(scope, browser, `${LINK}?draw=off&name=Bob#NOSUCH22`);
  assert.match((await bob.reaches("Message")).notice, /No room has that code/);
  await until("the code to go", () => bob.page.evaluate(() => location.hash === ""));
  await bob.choose("OK");
  await bob.choose("Rooms");
  await bob.reaches("Rooms");
  assert.equal((await bob.report("Make a listed room")).widget, undefined, "the server is full");
  await bob.choose(code);
  await bob.sees((it) => it.screen === "Match" && it.code === code && it.me);
  await bob.press("r");
  await bob.sees((it) => it.me?.ready);
  await ada.page.bringToFront();
  await ada.choose("Ready");
  await ada.sees((it) => it.isInPlay && named(it, "Bob"));
});

played("a server without rooms says so, and can still be joined", async (scope, browser) => {
  await Server.start(scope, "--bots", 0);
  const ada = await Player.open(scope, browser, `${LINK}?draw=off`);
  await ada.choose("Rooms");
  assert.match((await ada.reaches("Message")).notice, /rooms/);
  await ada.choose("OK");
  await ada.choose("Join the game");
  await ada.choose("Play");
  await ada.stands();
  await ada.press("Escape");
  await ada.reaches("Menu");
  assert.equal((await ada.report("Leave for another room")).widget, undefined);
});
