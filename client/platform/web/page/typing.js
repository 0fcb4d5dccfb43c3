// Text fields. The game draws them, but a real <input> holds the text and has the focus, as only
// that gets input methods, pasting and a phone's keyboard. The game gets each change whole.

import { byteLength, cutToBytes, readString } from "./c_strings.js";
import { Kind } from "./events.js";

/** `navigator.clipboard` is absent on plain http, but this works there too. @param {string} text */
export function copy(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const focused = document.activeElement;
  const source = document.createElement("textarea");
  source.value = text;
  source.readOnly = true;
  document.body.append(source);
  source.select();
  source.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  source.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}

/**
 * @param {() => ArrayBuffer} memory
 * @param {import("./events.js").Send} send
 * @param {HTMLInputElement} field
 */
export function typingImports(memory, send, field) {
  let maxBytes = 0;
  /** What an input method has not committed yet, or null. @type {string | null} */
  let composing = null;
  /** The field as the game last knew it. */
  let agreed = "";

  function read() {
    const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
    let [caret, anchor] = field.selectionDirection === "backward" ? [start, end] : [end, start];
    // The game shows an uncommitted part as it does a selection.
    if (composing) anchor = Math.max(caret - composing.length, 0);
    [caret, anchor] = [caret, anchor].map((at) => byteLength(field.value.slice(0, at)));
    return { text: field.value, numbers: [caret, anchor] };
  }

  function report() {
    if (field.hidden) return;
    if (composing === null && byteLength(field.value) > maxBytes) {
      field.value = cutToBytes(field.value, maxBytes);
    }
    const state = read();
    if (JSON.stringify(state) === agreed) return;
    agreed = JSON.stringify(state);
    send({ kind: Kind.textEdited, ...state });
  }

  field.addEventListener("compositionupdate", (event) => (composing = event.data));
  field.addEventListener("compositionend", () => {
    composing = null;
    report();
  });
  for (const type of ["input", "keyup", "selectionchange"]) field.addEventListener(type, report);
  document.addEventListener("selectionchange", report);
  // A phone's keyboard takes its room from the visual viewport only.
  visualViewport?.addEventListener("resize", () => {
    field.classList.toggle("covered", (visualViewport?.height ?? 0) < 0.8 * innerHeight);
  });

  /** @param {string} text @param {number} caret @param {number} anchor */
  function show(text, caret, anchor) {
    const state = JSON.stringify({ text, numbers: [caret, anchor] });
    if (composing !== null || state === agreed) return;
    agreed = state;
    if (field.value !== text) field.value = text;
    const [start, end] = [Math.min(caret, anchor), Math.max(caret, anchor)];
    const direction = caret < anchor ? "backward" : "forward";
    field.setSelectionRange(
      cutToBytes(text, start).length,
      cutToBytes(text, end).length,
      direction,
    );
  }

  return {
    /** @param {number[]} members Those of a TypingField. */
    start(...members) {
      const [x, y, width, height, text, capacity, caret, anchor, secret] = members;
      for (const [name, value] of Object.entries({ x, y, width, height })) {
        field.style.setProperty(`--${name}`, `${value}px`);
      }
      maxBytes = capacity - 1;
      const type = secret ? "password" : "text";
      if (field.type !== type) field.type = type;
      field.hidden = false;
      show(readString(memory(), text), caret, anchor);
      field.focus({ preventScroll: true });
    },
    stop() {
      if (field.hidden) return;
      field.hidden = true;
      field.blur();
      field.value = agreed = "";
      composing = null;
    },
    copy: (/** @type {number} */ text) => copy(readString(memory(), text)),
  };
}
