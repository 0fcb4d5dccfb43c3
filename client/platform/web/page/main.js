// Loads the game, and says in a sentence why if it cannot.

import { readString, writeString } from "./c_strings.js";
import { cryptoImports } from "./crypto.js";
import { Game } from "./game.js";
import { gamepadImports } from "./gamepads.js";
import { glImports } from "./gl.js";
import { glyphImports, loadFont } from "./glyphs.js";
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

/** @param {string} sentence */
function showFailure(sentence) {
  element("loading").hidden = false;
  progress.hidden = true;
  element("message").textContent = sentence;
}

/** @param {unknown} error */
function showCrash(error) {
  console.error(error);
  showFailure(`The game has stopped (${error}). Reload the page to go on.`);
}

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

/** @param {unknown} error @returns {never} */
function failToDownload(error) {
  const cause = error instanceof Error ? error.message : error;
  throw new Error(`The game could not be downloaded (${cause}). Reload the page to try again.`);
}

async function start() {
  if (!("WebAssembly" in window))
    throw new Error("The game needs WebAssembly, which this browser lacks.");
  const game = new Game(canvas, showCrash);
  const exports = () => /** @type {import("./game.js").Exports} */ (game.exports);
  const memory = () => exports().memory.buffer;
  const send = game.send.bind(game);
  const downloads = Promise.all([downloadModule(), findServer(), loadFont()]).catch(failToDownload);
  const gl = glImports(memory, canvas);
  const [bytes, server] = await downloads;

  const { instance } = await WebAssembly.instantiate(bytes, {
    crypto: cryptoImports(memory),
    gamepads: gamepadImports(),
    gl,
    glyphs: glyphImports(memory),
    keyboard: keyboardImports(send, field),
    launch: launchImports(memory, Boolean(server)),
    link: linkImports(memory, server, () => game.serve()),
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

start().catch((error) => {
  console.error(error);
  showFailure(error.message);
});
