// A server, real browsers, and a player's hands on the page. scripts/check-browsers runs what uses
// this in a network namespace of its own, where ADDRESS is the only one beside loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const puppeteer = createRequire(import.meta.url)("puppeteer-core");
const { TEST_ADDRESS, TEST_BIN_DIR, TEST_IMAGE, TEST_SCREENSHOTS } = process.env;
assert(TEST_ADDRESS, "run this through scripts/check-browsers");

export const ADDRESS = TEST_ADDRESS;
export const PORT = 7420;
export const LINK = `http://${ADDRESS}:${PORT}/`;
export const PAGE_FOLDER = process.env.TEST_PAGE_DIR ?? path.join(TEST_BIN_DIR, "../page");
export const LAPTOP = { width: 800, height: 500 };
export const PHONE = { width: 844, height: 390, isMobile: true, hasTouch: true, isLandscape: true };

/** A container's start adds an interface, and Chromium then drops whatever it is loading. */
const NETWORK_CHANGED = /ERR_NETWORK_CHANGED/;

/** Walled in, so that nobody falls however long a test takes. */
const ROOM = [
  "version 1",
  "map",
  "#".repeat(24),
  ...Array(6).fill(`#${".".repeat(22)}#`),
  "#.........S..S.........#",
  "#".repeat(24),
  "end",
  "",
].join("\n");

/** Gives the first true value. Only a hang reaches the limit. */
export async function until(what, condition) {
  for (const limit = Date.now() + 60_000; Date.now() < limit; await sleep(25)) {
    const value = await condition();
    if (value) return value;
  }
  assert.fail(`gave up waiting for ${typeof what === "function" ? await what() : what}`);
}

/** Collects what must be ended, for one test or benchmark. */
export class Scope {
  #endings = [];
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "ringout-browser-"));

  static async run(body) {
    const scope = new Scope();
    try {
      return await body(scope);
    } finally {
      for (const end of scope.#endings.reverse()) await end();
      fs.rmSync(scope.folder, { recursive: true });
    }
  }

  defer(end) {
    this.#endings.push(end);
  }

  spawn(program, args, env = {}) {
    const child = spawn(program, args.map(String), {
      stdio: ["ignore", "pipe", "inherit"],
      env: { ...process.env, ...env },
    });
    const ended = new Promise((resolve) => child.on("close", resolve));
    this.defer(() => (child.kill(), ended));
    return child;
  }
}

/** The port can stay taken for a moment after podman reports that the last container has ended. */
function portIsFree() {
  const holders = () => execFileSync("ss", ["-Hlntup", `sport = :${PORT}`], { encoding: "utf8" });
  return until(
    () => `this to close: ${holders()}`,
    () => !holders(),
  );
}

/** The locked-down container if there is an image, or else the built program. */
export class Server {
  #log = [];

  static async start(scope, ...flags) {
    const server = new Server();
    const map = path.join(scope.folder, "room.map");
    fs.writeFileSync(map, ROOM, { mode: 0o644 });
    const args = [
      "--web",
      PORT,
      "--log-format",
      "json",
      ...(flags.includes("--map") ? [] : ["--map", map]),
      ...flags,
    ];
    await portIsFree();
    let child;
    if (TEST_IMAGE) {
      const podman = ["--runtime", "runc"];
      const name = path.basename(scope.folder);
      child = scope.spawn("podman", [
        ...podman,
        "run",
        "--rm",
        "--name",
        name,
        "--pull=never",
        "--ulimit",
        "nofile=4096:4096",
        "--ulimit",
        "nproc=4096:4096",
        "--read-only",
        "--cap-drop=ALL",
        "--security-opt",
        "no-new-privileges",
        "--memory",
        "128m",
        "--publish",
        `${PORT}:${PORT}/udp`,
        "--publish",
        `${PORT}:${PORT}/tcp`,
        "--volume",
        `${map}:${map}:ro`,
        TEST_IMAGE,
        ...args,
      ]);
      server.command = ["podman", ...podman, "exec", name, "ringout-server", "admin"];
    } else {
      const program = path.join(TEST_BIN_DIR, "ringout-server");
      const data = ["--data-dir", path.join(scope.folder, "data")];
      child = scope.spawn(program, [...data, ...args]);
      server.command = [program, "admin", ...data];
    }
    createInterface({ input: child.stdout }).on("line", (line) => {
      if (line.startsWith("{")) server.#log.push(JSON.parse(line));
    });
    await until("the server", () => server.events("started")[0] || child.exitCode !== null);
    assert.equal(child.exitCode, null, "the server has ended");
    return server;
  }

  events(event, fields = {}) {
    const wanted = Object.entries({ event, ...fields });
    return this.#log.filter((line) => wanted.every(([key, value]) => line[key] === value));
  }

  logs(event, fields) {
    const what = () => `${event} ${JSON.stringify(fields)} in ${JSON.stringify(this.#log)}`;
    return until(what, () => this.events(event, fields)[0]);
  }

  admin(...words) {
    const [program, ...args] = this.command;
    return JSON.parse(execFileSync(program, [...args, "--json", ...words], { encoding: "utf8" }));
  }
}

/** The desktop game, by default with no window. It draws seldom, to spare the CPU. */
export function startDesktopGame(scope, args, env = { SDL_VIDEODRIVER: "dummy" }) {
  const folder = path.join(scope.folder, "ringout");
  fs.mkdirSync(folder);
  fs.writeFileSync(path.join(folder, "settings.txt"), "frame-cap = 10\nrecord = false\n");
  scope.spawn(path.join(TEST_BIN_DIR, "ringout"), [...args, "--window", "640x480"], {
    ...env,
    SDL_AUDIODRIVER: "dummy",
    XDG_DATA_HOME: scope.folder,
  });
}

export function blockUdp(scope) {
  const rule = ["OUTPUT", "-t", "raw", "-p", "udp", "--dport", String(PORT), "-j", "DROP"];
  execFileSync("iptables", ["-A", ...rule]);
  scope.defer(() => execFileSync("iptables", ["-D", ...rule]));
}

/** Gives the variables for a program that opens a window. */
export async function startDisplay(scope) {
  const display = scope.spawn(
    "Xvfb",
    "-displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset".split(" "),
  );
  const number = await new Promise((resolve) => display.stdout.once("data", resolve));
  return { ...process.env, DISPLAY: `:${String(number).trim()}` };
}

/** The desktop game in a window, and its keyboard. The window's title names its screen. */
export class Desktop {
  #env;
  #window;

  static async start(scope, ...args) {
    const desktop = new Desktop();
    desktop.#env = await startDisplay(scope);
    desktop.#xdotool("mousemove", "0", "0"); // or what it points at would take the focus
    // For OpenGL, SDL replaces the window that it has just shown.
    const software = { SDL_RENDER_DRIVER: "software", SDL_FRAMEBUFFER_ACCELERATION: "0" };
    startDesktopGame(scope, args, { ...desktop.#env, ...software });
    desktop.#window = await until("the window", () =>
      desktop.#xdotool("search", "--onlyvisible", "--name", "^Ringout$"),
    );
    desktop.#xdotool("windowfocus", "--sync", desktop.#window);
    return desktop;
  }

  #xdotool(...args) {
    return spawnSync("xdotool", args, { env: this.#env, encoding: "utf8" }).stdout.trim();
  }

  screen() {
    return this.#xdotool("getwindowname", this.#window).replace(/( - )?Ringout$/, "");
  }

  press(...keys) {
    this.#xdotool("key", ...keys);
    return this;
  }

  type(text) {
    this.#xdotool("type", text);
  }

  reaches(screen) {
    return until(
      () => `the desktop to go from "${this.screen()}" to "${screen}"`,
      () => this.screen() === screen,
    );
  }
}

/** Firefox has WebGL only with a window, so it gets a display. */
export async function launch(scope, which, flags = []) {
  let options = {
    executablePath: "/usr/bin/chromium",
    args: [
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-component-update",
      "--no-proxy-server",
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
      ...flags,
    ],
    // A hidden tab must be slowed here as it is for a player.
    ignoreDefaultArgs: [
      "--disable-background-timer-throttling",
      "--disable-renderer-backgrounding",
    ],
  };
  if (which === "firefox") {
    options = {
      browser: "firefox",
      executablePath: "/usr/bin/firefox-esr",
      headless: false,
      env: await startDisplay(scope),
      extraPrefsFirefox: { "network.proxy.type": 0 },
    };
  }
  const browser = await puppeteer.launch({ ...options, timeout: 120_000 });
  scope.defer(() => browser.close());
  return browser;
}

/** One tab. An error or a dialog in it fails the test. */
export class Player {
  console = [];
  #faults = [];

  /** `prepare` runs in the page before its scripts. */
  static async open(scope, browser, link, { viewport = LAPTOP, prepare } = {}) {
    const player = new Player();
    const page = (player.page = await browser.newPage());
    scope.defer(() => page.isClosed() || page.close());
    page.on("console", (message) => player.console.push(message.text()));
    page.on("pageerror", (error) => player.#faults.push(error.message));
    page.on(
      "dialog",
      (dialog) => (player.#faults.push(`a dialog: ${dialog.message()}`), dialog.dismiss()),
    );
    await page.setViewport(viewport);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    player.openedAt = performance.now();
    await until(link, () =>
      page.goto(link, { waitUntil: "domcontentloaded" }).then(
        () => true,
        (error) => assert.match(error.message, NETWORK_CHANGED),
      ),
    );
    return player;
  }

  /** As client/app/page/report.c writes it, with `me` for the first seat's player. */
  async report(label = "") {
    assert.deepEqual(this.#faults, []);
    const report = (await this.page.evaluate((it) => window.ringoutReport?.(it), label)) ?? {};
    return { ...report, me: report.players?.find((player) => player.slot === report.slot) };
  }

  /** Waits for a report that passes, and gives it. */
  sees(passes, label) {
    const what = async () =>
      `${passes} in ${JSON.stringify([await this.report(label), this.console])}`;
    return until(what, async () => {
      const report = await this.report(label);
      if (!report.screen && this.console.some((line) => NETWORK_CHANGED.test(line))) {
        this.console.length = 0;
        await this.page.reload({ waitUntil: "domcontentloaded" });
      }
      return passes(report) && report;
    });
  }

  reaches(screen) {
    return this.sees((report) => report.screen === screen);
  }

  stands() {
    return this.sees(
      (it) => it.screen === "Match" && it.me?.visible && it.me.grounded && it.canMove,
    );
  }

  /** Holds a key until the body has gone some way. */
  async walks() {
    const from = (await this.stands()).me.x;
    await this.page.keyboard.down("ArrowLeft");
    await this.sees((it) => it.me?.x < from - 8);
    await this.page.keyboard.up("ArrowLeft");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** With a finger on a phone, which must find it large enough, and else with the mouse. */
  async choose(label) {
    const { widget } = await this.sees((it) => it.widget, label);
    if (!this.page.viewport().hasTouch) return this.page.mouse.click(widget.x, widget.y);
    assert(widget.height >= 35, `${label} is ${widget.height} points high`);
    return this.page.touchscreen.tap(widget.x, widget.y);
  }

  async swipe(x, fromY, toY) {
    const finger = await this.page.touchscreen.touchStart(x, fromY);
    for (const share of [0.2, 0.6, 1]) await finger.move(x, fromY + (toY - fromY) * share);
    await finger.end();
  }

  /** Draws, also where the link has turned drawing off, and saves the picture. */
  async screenshot(name) {
    await this.page.evaluate(async () => {
      window.ringoutDraw?.(true);
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    fs.mkdirSync(TEST_SCREENSHOTS, { recursive: true });
    const picture = await this.page.screenshot({
      path: path.join(TEST_SCREENSHOTS, `page-${name}.png`),
    });
    await this.page.evaluate(() => window.ringoutDraw?.(!location.search.includes("draw=off")));
    return picture;
  }
}
