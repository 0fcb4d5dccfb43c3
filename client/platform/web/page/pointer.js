// The mouse and fingers on the canvas.

import { Kind } from "./events.js";

const PIXELS_PER_ROW = 54;
const MOUSE_OTHER = 4;

/**
 * @param {import("./events.js").Send} send
 * @param {HTMLCanvasElement} canvas
 */
export function watchPointer(send, canvas) {
  /** The game's number for each finger that is down. @type {Map<number, number>} */
  const fingers = new Map();
  let lastFinger = 0;

  /** @param {number} kind @param {PointerEvent} event */
  function sendPointer(kind, event) {
    const finger = event.pointerType === "mouse" ? 0 : fingers.get(event.pointerId);
    if (finger === undefined) return;
    const { left, top } = canvas.getBoundingClientRect();
    const button = finger ? 0 : Math.min(Math.max(event.button, 0), MOUSE_OTHER);
    // A touch that the system takes away ends off the canvas, so that it taps nothing.
    const y = event.type === "pointercancel" ? -1 : event.clientY - top;
    send({ kind, numbers: [event.clientX - left, y, button, finger] });
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") canvas.setPointerCapture(event.pointerId);
    else fingers.set(event.pointerId, ++lastFinger);
    sendPointer(Kind.pointerDown, event);
  });
  canvas.addEventListener("pointermove", (event) => sendPointer(Kind.pointerMove, event));
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      sendPointer(Kind.pointerUp, event);
      fingers.delete(event.pointerId);
    });
  }
  canvas.addEventListener(
    "wheel",
    (event) => {
      const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      send({ kind: Kind.wheel, numbers: [event.deltaY / (inPixels ? PIXELS_PER_ROW : 3)] });
    },
    { passive: true },
  );

  // These would take the focus from a text field, zoom the page, or open the browser's menu.
  for (const type of ["mousedown", "touchend", "contextmenu"]) {
    canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault());
  }
}
