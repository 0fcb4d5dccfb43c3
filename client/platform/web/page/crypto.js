// The primitives behind stand_in/sodium.c. They are @noble's, as a page on plain http has no
// crypto.subtle. The build makes noble.js from the packages that ../noble/package-lock.json pins.
import {chacha20poly1305, ed25519, hmac, sha256, x25519} from "./noble.js";

const KEY_SIZE = 32, NONCE_SIZE = 12, SIGNATURE_SIZE = 64, MAX_RANDOM_SIZE = 65536;

/**
 * Makes the imports of the module "crypto". Those that can fail return 0 or -1, as libsodium does.
 * @param {() => ArrayBuffer} memory
 */
export function cryptoImports(memory) {
  /** @type {(at: number, size: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (at, size) => new Uint8Array(memory(), at, size);

  /** @type {(at: number, result: Uint8Array) => void} */
  const put = (at, result) => bytes(at, result.length).set(result);

  /** @type {(at: number, compute: () => Uint8Array) => number} */
  function tryToPut(at, compute) {
    try {
      put(at, compute());
      return 0;
    } catch {
      return -1;
    }
  }

  /** @type {(at: number) => Uint8Array} */
  const keyAt = (at) => bytes(at, KEY_SIZE).slice();

  /**
   * @param {number} key
   * @param {number} nonce
   * @param {Uint8Array} associated
   */
  const cipher = (key, nonce, associated) =>
    chacha20poly1305(keyAt(key), bytes(nonce, NONCE_SIZE).slice(), associated);

  /** @type {Record<string, (...args: number[]) => number | void>} */
  const imports = {
    random(to, size) {
      for (let done = 0; done < size; done += MAX_RANDOM_SIZE) {
        crypto.getRandomValues(bytes(to + done, Math.min(size - done, MAX_RANDOM_SIZE)));
      }
    },
    sha256: (to, data, size) => put(to, sha256(bytes(data, size))),
    hmacSha256: (to, data, size, key) => put(to, hmac(sha256, keyAt(key), bytes(data, size))),
    x25519PublicKey: (to, secret) => tryToPut(to, () => x25519.getPublicKey(keyAt(secret))),
    x25519: (to, secret, point) =>
      tryToPut(to, () => x25519.getSharedSecret(keyAt(secret), keyAt(point))),
    seal: (to, data, size, extra, extraSize, nonce, key) =>
      put(to, cipher(key, nonce, bytes(extra, extraSize)).encrypt(bytes(data, size))),
    open: (to, data, size, extra, extraSize, nonce, key) =>
      tryToPut(to, () => cipher(key, nonce, bytes(extra, extraSize)).decrypt(bytes(data, size))),
    ed25519PublicKey: (to, seed) => put(to, ed25519.getPublicKey(keyAt(seed))),
    ed25519Sign: (to, data, size, seed) => put(to, ed25519.sign(bytes(data, size), keyAt(seed))),
    ed25519Verify(signature, data, size, key) {
      const signed = bytes(signature, SIGNATURE_SIZE);
      return ed25519.verify(signed, bytes(data, size), keyAt(key), {zip215: false}) ? 0 : -1;
    },
  };
  return imports;
}
