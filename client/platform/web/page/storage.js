// The player's settings, in the site's local storage. A browser may refuse any of it by throwing.

import { readString } from "./c_strings.js";

/** @param {() => unknown} action */
export function succeeds(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

/** @param {() => ArrayBuffer} memory */
export function storageImports(memory) {
  const string = (/** @type {number} */ address) => readString(memory(), address);
  return {
    isAllowed: () => succeeds(() => localStorage.length),
    /** @param {number} name @param {number} to @param {number} capacity */
    read(name, to, capacity) {
      const text = localStorage.getItem(string(name));
      if (text === null) return -1;
      const bytes = new TextEncoder().encode(text);
      new Uint8Array(memory(), to, capacity).set(bytes.subarray(0, capacity));
      return bytes.length;
    },
    /** @param {number} name @param {number} from @param {number} size */
    write(name, from, size) {
      const text = new TextDecoder().decode(new Uint8Array(memory(), from, size));
      return succeeds(() => localStorage.setItem(string(name), text));
    },
    /** @param {number} from @param {number} to */
    rename(from, to) {
      return succeeds(() => {
        localStorage.setItem(string(to), localStorage.getItem(string(from)) ?? "");
        localStorage.removeItem(string(from));
      });
    },
  };
}
