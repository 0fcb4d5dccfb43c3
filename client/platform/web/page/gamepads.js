// Gamepads. A browser gives only their state, so this makes events of the changes.

import { Kind } from "./events.js";

const MAX_PADS = 8;

/** For each button of platform/keys.h, its place in a browser's standard layout. */
const BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const TRIGGERS = [6, 7];

/** A site's policy may forbid gamepads, and then the call throws. */
function allPads() {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

/** @param {Gamepad} pad */
function stateOf(pad) {
  const triggers = TRIGGERS.map((place) => pad.buttons[place]?.value ?? 0);
  return {
    buttons: BUTTONS.map((place) => pad.buttons[place]?.pressed ?? false),
    axes: [pad.axes[0] ?? 0, pad.axes[1] ?? 0, ...triggers],
  };
}

/**
 * Returns the function that looks for changes.
 * @param {import("./events.js").Send} send
 */
export function watchGamepads(send) {
  /** @type {(ReturnType<typeof stateOf> | undefined)[]} */
  const known = [];
  return () => {
    const pads = allPads();
    for (let index = 0; index < MAX_PADS; index++) {
      const pad = pads[index];
      const before = known[index];
      const now = (known[index] = pad?.connected ? stateOf(pad) : undefined);
      if (!now !== !before)
        send({ kind: now ? Kind.padPlugged : Kind.padUnplugged, numbers: [index] });
      now?.buttons.forEach((down, button) => {
        if (down === (before?.buttons[button] ?? false)) return;
        send({ kind: down ? Kind.padDown : Kind.padUp, numbers: [index, button] });
      });
      now?.axes.forEach((value, axis) => {
        if (value !== (before?.axes[axis] ?? 0))
          send({ kind: Kind.padAxis, numbers: [index, axis, value] });
      });
    }
  };
}

export function gamepadImports() {
  return {
    /** @param {number} index @param {number} strength @param {number} duration */
    rumble(index, strength, duration) {
      const effect = { duration, strongMagnitude: strength, weakMagnitude: strength / 2 };
      const motor = allPads()[index]?.vibrationActuator;
      motor?.playEffect("dual-rumble", effect).catch(() => {});
    },
  };
}
