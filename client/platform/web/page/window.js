// The page as the game's window: its size, title, focus and fullscreen, and the clock.

import { readString } from "./c_strings.js";
import { Kind } from "./events.js";

/** More than this is too fine to see, and costs a phone its battery. */
const MAX_PIXEL_RATIO = 2;

/** Gives the canvas a pixel for each of the screen's. @param {HTMLCanvasElement} canvas */
export function fitCanvas(canvas) {
  const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const width = Math.max(Math.round(canvas.clientWidth * ratio), 1);
  const height = Math.max(Math.round(canvas.clientHeight * ratio), 1);
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/**
 * @param {() => ArrayBuffer} memory
 * @param {import("./events.js").Send} send
 * @param {HTMLCanvasElement} canvas
 * @param {(framesPerSecond: number) => void} setFrameCap
 */
export function windowImports(memory, send, canvas, setFrameCap) {
  const loseFocus = () => send({ kind: Kind.focusLost });
  const leaveFullscreen = () => send({ kind: Kind.fullscreenLeft });
  addEventListener("blur", loseFocus);
  document.addEventListener("visibilitychange", () => document.hidden && loseFocus());
  // Upright, a phone shows only the advice to turn it.
  matchMedia("(orientation: portrait) and (pointer: coarse)").addEventListener(
    "change",
    (query) => {
      if (query.matches) loseFocus();
    },
  );
  document.addEventListener(
    "fullscreenchange",
    () => document.fullscreenElement ?? leaveFullscreen(),
  );

  return {
    milliseconds: () => performance.now(),
    width: () => Math.max(canvas.clientWidth, 1),
    height: () => Math.max(canvas.clientHeight, 1),
    isHidden: () => document.hidden,
    isTouchScreen: () => matchMedia("(pointer: coarse)").matches,
    isFullscreen: () => Boolean(document.fullscreenElement),
    /** A browser agrees only during a press, and an iPhone never. @param {number} wanted */
    setFullscreen(wanted) {
      if (Boolean(wanted) === Boolean(document.fullscreenElement)) return;
      if (!wanted) document.exitFullscreen();
      else if (!document.fullscreenEnabled || navigator.userActivation?.isActive === false)
        leaveFullscreen();
      else
        document.documentElement.requestFullscreen({ navigationUI: "hide" }).catch(leaveFullscreen);
    },
    setTitle: (/** @type {number} */ title) => void (document.title = readString(memory(), title)),
    showCursor: (/** @type {number} */ shown) => void (canvas.style.cursor = shown ? "" : "none"),
    setFrameCap,
  };
}
