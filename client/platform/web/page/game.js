// Runs the module: gives it events, frames and time for the network. app/page/page.c is its side.

import { writeString } from "./c_strings.js";
import { watchGamepads } from "./gamepads.js";
import { takeKeptVisit } from "./launch.js";
import { fitCanvas } from "./window.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {() => number} text The buffer that text goes in by.
 * @property {() => number} textCapacity
 * @property {() => number} start Gives 0, or a sentence about why it could not.
 * @property {(kind: number, ...numbers: number[]) => void} event
 * @property {(isDrawn: boolean) => void} frame
 * @property {() => number} serve Gives the milliseconds until it is next due, or -1.
 * @property {() => void} leave The page may be about to go.
 * @property {() => number} report
 */

export class Game {
  /** @type {Exports | null} */
  exports = null;
  /** In frames a second; 0 follows the display. */
  frameCap = 0;
  isDrawn = true;

  /** @type {import("./events.js").GameEvent[]} */
  #waiting = [];
  #isBusy = true;
  #timer = 0;
  #nextFrame = 0;
  /** @type {Worker | null} */
  #metronome = null;
  #pollGamepads = watchGamepads((event) => this.send(event));
  #canvas;
  #onCrash;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(error: unknown) => void} onCrash
   */
  constructor(canvas, onCrash) {
    this.#canvas = canvas;
    this.#onCrash = onCrash;
  }

  /**
   * The game handles an event at once, because a browser opens a phone's keyboard, copies and goes
   * fullscreen only during the press that asks for it. One that the game itself causes, as by
   * moving the focus, waits until the game has returned.
   * @param {import("./events.js").GameEvent} event
   */
  send(event) {
    this.#waiting.push(event);
    this.#call(() => {});
    // A press goes to the server without waiting for the next frame.
    this.#serveIn(0);
  }

  /** For once `start` has succeeded. */
  run() {
    this.#isBusy = false;
    addEventListener("pagehide", () => this.#call((game) => game.leave()));
    document.addEventListener("visibilitychange", () => this.#followVisibility());
    this.#followVisibility();
    this.#animate(performance.now());
  }

  /** @param {(game: Exports) => void} action */
  #call(action) {
    const game = this.exports;
    if (this.#isBusy || !game) return;
    this.#isBusy = true;
    try {
      action(game);
      for (let event; (event = this.#waiting.shift());) {
        writeString(game.memory.buffer, game.text(), game.textCapacity(), event.text ?? "");
        game.event(event.kind, ...[0, 1, 2, 3].map((i) => event?.numbers?.[i] ?? 0));
      }
      this.#isBusy = false;
    } catch (error) {
      this.#onCrash(error);
    }
  }

  /** Inputs are due at each tick, and packets are read as they come, whenever the frames do. */
  serve() {
    this.#pollGamepads();
    this.#call((game) => this.#serveIn(game.serve()));
  }

  /** @param {number} wait In milliseconds, or -1 for never. */
  #serveIn(wait) {
    clearTimeout(this.#timer);
    if (wait >= 0) this.#timer = setTimeout(() => this.serve(), Math.ceil(wait));
  }

  /** @param {boolean} isDrawn */
  #frame(isDrawn) {
    this.#pollGamepads();
    this.#call((game) => game.frame(isDrawn));
    this.serve();
  }

  /** @param {number} now */
  #animate(now) {
    requestAnimationFrame((time) => this.#animate(time));
    const EARLY_MS = 2;
    if (now < this.#nextFrame - EARLY_MS) return;
    this.#nextFrame = this.frameCap ? Math.max(this.#nextFrame + 1000 / this.frameCap, now) : 0;
    fitCanvas(this.#canvas);
    this.#frame(this.isDrawn);
  }

  #followVisibility() {
    this.#metronome?.terminate();
    this.#metronome = null;
    if (!document.hidden) return void takeKeptVisit();
    // A phone may end a hidden tab without another word.
    this.#call((game) => game.leave());
    this.#metronome = new Worker(new URL("metronome.js", import.meta.url));
    this.#metronome.onmessage = () => this.#frame(false);
  }
}
