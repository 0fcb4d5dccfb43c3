// The keyboard: a browser's key events become the keys of platform/keys.h.

import { Kind } from "./events.js";

/** @param {string} prefix @param {Iterable<string>} ends */
const each = (prefix, ends) => [...ends].map((end) => prefix + end);

/** Runs of `KeyboardEvent.code`, by the USB usage of the first. @type {[number, string[]][]} */
const RUNS = [
  [4, [...each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ...each("Digit", "1234567890")]],
  [40, ["Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal"]],
  [47, ["BracketLeft", "BracketRight", "Backslash"]],
  [51, ["Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock"]],
  [58, each("F", [..."123456789", "10", "11", "12"])],
  [70, ["PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End"]],
  [78, ["PageDown", ...each("Arrow", ["Right", "Left", "Down", "Up"]), "NumLock"]],
  [84, each("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890"])],
  [99, ["NumpadDecimal", "IntlBackslash", "ContextMenu"]],
  [135, ["IntlRo", "KanaMode", "IntlYen", "Convert", "NonConvert"]],
  [
    224,
    ["Left", "Right"].flatMap((side) => ["Control", "Shift", "Alt", "Meta"].map((it) => it + side)),
  ],
];
const KEYS = new Map(RUNS.flatMap(([first, codes]) => codes.map((code, i) => [code, first + i])));

/** What the keys from Minus to Slash type on a US keyboard. */
const PUNCTUATION = { first: 45, characters: "-=[]\\#;'`,./" };

/** A field is edited by the browser. These keys are the game's even there. */
const LEAVES_A_FIELD = /^(Enter|Escape|Tab|ArrowUp|ArrowDown|PageUp|PageDown|F\d+)$/;

/** A phone's keyboard and an input method give this for the keys that they keep. */
const KEPT_KEY_CODE = 229;

/** @param {KeyboardEvent} event */
function meaningOf(event) {
  if (event.key === " ") return KEYS.get("Space") ?? 0;
  const isLetter = /^[a-z]$/i.test(event.key);
  return KEYS.get(isLetter ? `Key${event.key.toUpperCase()}` : event.key) ?? 0;
}

/**
 * Reloading, switching tabs and the developer's tools stay as they are.
 * @param {KeyboardEvent} event
 */
function isTheBrowsers(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.code.startsWith("Arrow");
  return isShortcut || event.key === "F5" || event.key === "F12";
}

/**
 * @param {import("./events.js").Send} send
 * @param {HTMLInputElement} field
 */
export function keyboardImports(send, field) {
  /** A page on plain http cannot ask for the layout, so it learns from the keys pressed. */
  const typed = new Map([...PUNCTUATION.characters].map((it, i) => [PUNCTUATION.first + i, it]));

  /** @param {number} kind @param {KeyboardEvent} event */
  function sendKey(kind, event) {
    const modifiers =
      +event.shiftKey | (+(event.ctrlKey || event.metaKey) << 1) | (+event.altKey << 2);
    const position = KEYS.get(event.code) ?? 0;
    if (modifiers === 0 && /^\S$/u.test(event.key)) typed.set(position, event.key);
    send({ kind, numbers: [position, meaningOf(event), modifiers, +event.repeat] });
  }

  addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === KEPT_KEY_CODE) return;
    if (event.target === field && !LEAVES_A_FIELD.test(event.key)) return;
    if (!isTheBrowsers(event)) event.preventDefault();
    sendKey(Kind.keyDown, event);
  });
  addEventListener("keyup", (event) => {
    sendKey(Kind.keyUp, event);
    // macOS does not report the keys that were let go while Command was down.
    if (event.key !== "Meta") return;
    for (const position of KEYS.values()) send({ kind: Kind.keyUp, numbers: [position] });
  });

  return { character: (/** @type {number} */ key) => typed.get(key)?.codePointAt(0) ?? 0 };
}
