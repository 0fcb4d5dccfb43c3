// The link where hosts put it: behind a router that changes the port, under a name, and behind
// Caddy's https. The server listens on loopback only, so nothing reaches it but by those ways.

import assert from "node:assert/strict";
import dgram from "node:dgram";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import test from "node:test";
import { ADDRESS, launch, Player, PORT, Scope, until } from "./rig.mjs";

const OUTSIDE_PORT = 9000;
const NAME = "play.example.com";

async function serve(scope, ...flags) {
  const server = scope.spawn(path.join(process.env.TEST_BIN_DIR, "ringout-server"), [
    ...["--bind", "127.0.0.1", "--data-dir", path.join(scope.folder, "data"), "--bots", 0],
    ...["--password", "sesame", "--log-format", "json", ...flags],
  ]);
  let log = "";
  server.stdout.on("data", (text) => (log += text));
  const events = () => log.split("\n").slice(0, -1).map((line) => JSON.parse(line));
  const logs = (event, name) =>
    until(event, () => events().find((line) => line.event === event && line.name === name));
  return { logs, link: (await logs("page_started")).link };
}

/** Forwards ADDRESS:port to the server as a router does, and loses every twentieth datagram. */
function forwardUdp(scope, port) {
  const outside = dgram.createSocket("udp4").bind(port, ADDRESS);
  const insides = new Map();
  let count = 0;
  const isLost = () => ++count % 20 === 0;
  outside.on("message", (data, from) => {
    if (!insides.has(from.port)) {
      const inside = dgram.createSocket("udp4");
      inside.on("message", (reply) => isLost() || outside.send(reply, from.port, from.address));
      insides.set(from.port, inside);
    }
    if (!isLost()) insides.get(from.port).send(data, PORT, "127.0.0.1");
  });
  const close = () => [outside, ...insides.values()].forEach((socket) => socket.close());
  let isOpen = true;
  const stop = () => isOpen && ((isOpen = false), close());
  scope.defer(stop);
  return stop;
}

function forwardTcp(scope, port) {
  const listener = net.createServer((outside) => {
    const inside = net.connect(PORT, "127.0.0.1");
    for (const end of [outside, inside]) end.on("error", () => {});
    outside.pipe(inside).pipe(outside);
  });
  listener.listen(port, ADDRESS);
  scope.defer(() => listener.close());
}

/** Gives the route by which the player came, and the server's record of the join. */
async function join(scope, browser, server, link, name) {
  const player = await Player.open(scope, browser, `${link}?draw=off&name=${name}`);
  await player.reaches("Password");
  await player.page.keyboard.type("sesame");
  await player.press("Enter");
  const { address } = await server.logs("joined", name);
  await player.sees((report) => report.screen === "Match" && report.me);
  const { route } = await player.report();
  await player.page.close();
  return { route, address };
}

function launchChromium(scope) {
  const flags = [`--host-resolver-rules=MAP ${NAME} ${ADDRESS}`, "--ignore-certificate-errors"];
  return launch(scope, "chromium", flags);
}

test("a router that changes the port needs no setting", () =>
  Scope.run(async (scope) => {
    const server = await serve(scope, "--web", PORT);
    forwardTcp(scope, OUTSIDE_PORT);
    forwardUdp(scope, OUTSIDE_PORT);
    const link = `http://${ADDRESS}:${OUTSIDE_PORT}/`;
    const { route } = await join(scope, await launchChromium(scope), server, link, "Ada");
    assert.equal(route, "direct");
  }));

test("the manual's Caddyfile serves https under a name, with UDP and without", () =>
  Scope.run(async (scope) => {
    const manual = fs.readFileSync("../../docs/networks.md", "utf8");
    const caddyfile = path.join(scope.folder, "Caddyfile");
    const offline = "{\n  admin off\n  local_certs\n  skip_install_trust\n}\n";
    fs.writeFileSync(caddyfile, offline + manual.match(/```caddy\n(.*?)```/s)[1]);
    const home = { HOME: scope.folder, XDG_DATA_HOME: scope.folder, XDG_CONFIG_HOME: scope.folder };
    scope.spawn("sh", ["-c", `exec caddy run --config ${caddyfile} 2>/dev/null`], home);
    const issued = path.join(scope.folder, "caddy/certificates/local", NAME, `${NAME}.json`);
    await until("Caddy's certificate", () => fs.existsSync(issued));

    // Only the browser knows the name here, so the server is given the address behind it.
    const server = await serve(scope, "--web", "127.0.0.1:8080", "--web-proxy", "127.0.0.1",
      "--public-address", `https://${ADDRESS}`);
    assert.equal(server.link, `https://${ADDRESS}/`);
    const stopUdp = forwardUdp(scope, PORT);
    const browser = await launchChromium(scope);
    const link = `https://${NAME}/`;
    assert.equal((await join(scope, browser, server, link, "Ada")).route, "direct");
    stopUdp();
    const { route, address } = await join(scope, browser, server, link, "Bob");
    assert.equal(route, "WebSocket");
    assert.equal(address.replace(/:\d+$/, ""), ADDRESS);
  }));
