// Text between JavaScript and the module's memory, where it is UTF-8 that ends with a zero.

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/**
 * @param {ArrayBuffer} memory
 * @param {number} address
 */
export function readString(memory, address) {
  const bytes = new Uint8Array(memory, address);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * Writes as much as fits, cutting between characters.
 * @param {ArrayBuffer} memory
 * @param {number} address
 * @param {number} capacity
 * @param {string} text
 */
export function writeString(memory, address, capacity, text) {
  const bytes = new Uint8Array(memory, address, capacity);
  bytes[encoder.encodeInto(text, bytes.subarray(0, capacity - 1)).written ?? 0] = 0;
}

/** @param {string} text */
export function byteLength(text) {
  return encoder.encode(text).length;
}

/**
 * The longest start of the text that fits in so many bytes.
 * @param {string} text
 * @param {number} size
 */
export function cutToBytes(text, size) {
  return text.slice(0, encoder.encodeInto(text, new Uint8Array(size)).read);
}
