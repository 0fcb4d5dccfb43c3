// Loads the game, and gives it its imports.

import { readString, writeString } from "./c_strings.js";
import { cryptoImports } from "./crypto.js";
import { Game } from "./game.js";
import { gamepadImports } from "./gamepads.js";
import { glImports } from "./gl.js";
import { glyphImports, loadFont } from "./glyphs.js";
import { inflateImports } from "./inflate.js";
import { keyboardImports } from "./keyboard.js";
import { launchImports } from "./launch.js";
import { libcImports } from "./libc.js";
import { findServer, linkImports } from "./link.js";
import { watchPointer } from "./pointer.js";
import { soundImports } from "./sound.js";
import { storageImports } from "./storage.js";
import { typingImports } from "./typing.js";
import { unicodeImports } from "./unicode.js";
import { fitCanvas, windowImports } from "./window.js";

const element = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("game"));
const field = /** @type {HTMLInputElement} */ (element("typing"));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

async function downloadModule() {
  const response = await fetch("ringout.wasm");
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // Of a compressed download, the length that is announced is not that of what arrives here.
  const size = response.headers.has("content-encoding")
    ? 0
    : Number(response.headers.get("content-length"));
  const reader = response.body.getReader();
  const parts = [];
  let received = 0;
  for (let part; (part = (await reader.read()).value);) {
    parts.push(part);
    received += part.length;
    if (size) progress.value = received / size;
    if (!progress.hidden)
      element("message").textContent = `Loading… ${Math.round(received / 1000)} kB`;
  }
  return new Blob(parts).arrayBuffer();
}

/**
 * What it throws has a sentence for the player.
 * @param {(sentence: string) => void} showFailure
 * @param {(error: unknown) => never} failToDownload
 */
export async function start(showFailure, failToDownload) {
  const game = new Game(canvas, (error) => {
    console.error(error);
    showFailure(`The game has stopped (${error}). Reload the page to go on.`);
  });
  const exports = () => /** @type {import("./game.js").Exports} */ (game.exports);
  const memory = () => exports().memory.buffer;
  const send = game.send.bind(game);
  const downloads = Promise.all([downloadModule(), findServer(), loadFont()]).catch(failToDownload);
  const gl = glImports(memory, canvas);
  const [bytes, server] = await downloads;

  // The browser connects on other threads, while this one compiles and draws the first frame.
  const launch = launchImports(memory, Boolean(server));
  const link = linkImports(memory, server, () => game.serve());
  if (launch.joinsAtOnce()) link.openEarly();
  const { instance } = await WebAssembly.instantiate(bytes, {
    crypto: cryptoImports(memory),
    gamepads: gamepadImports(),
    gl,
    glyphs: glyphImports(memory),
    inflate: inflateImports(memory),
    keyboard: keyboardImports(send, field),
    launch,
    link,
    sound: soundImports(memory),
    storage: storageImports(memory),
    typing: typingImports(memory, send, field),
    unicode: unicodeImports(memory),
    wasi_snapshot_preview1: libcImports(memory),
    window: windowImports(memory, send, canvas, (cap) => (game.frameCap = cap)),
  });
  game.exports = /** @type {import("./game.js").Exports} */ (instance.exports);
  game.isDrawn = new URLSearchParams(location.search).get("draw") !== "off";
  exports()._initialize();
  fitCanvas(canvas);
  const failure = exports().start();
  if (failure) throw new Error(`The game could not start: ${readString(memory(), failure)}.`);

  /** For tests and benchmarks: see app/page/report.h. @param {string} label */
  function ringoutReport(label = "") {
    writeString(memory(), exports().text(), exports().textCapacity(), label);
    const report = exports().report();
    return JSON.parse(readString(memory(), report));
  }
  Object.assign(window, {
    ringoutReport,
    ringoutDraw: (/** @type {boolean} */ on) => (game.isDrawn = on),
  });
  addEventListener("hashchange", () => location.reload());
  watchPointer(send, canvas);
  element("loading").hidden = true;
  game.run();
}
