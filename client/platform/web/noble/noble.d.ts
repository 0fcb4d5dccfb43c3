// The types of noble.js, so that checking the page needs no download.

export function sha256(data: Uint8Array): Uint8Array;
export function hmac(hash: typeof sha256, key: Uint8Array, data: Uint8Array): Uint8Array;

/** `decrypt` throws if the message is forged. */
export function chacha20poly1305(key: Uint8Array, nonce: Uint8Array, associated: Uint8Array): {
  encrypt(plain: Uint8Array): Uint8Array;
  decrypt(sealed: Uint8Array): Uint8Array;
};

/** `getSharedSecret` throws for a public key of low order. */
export const x25519: {
  getPublicKey(secretKey: Uint8Array): Uint8Array;
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array;
};

export const ed25519: {
  getPublicKey(seed: Uint8Array): Uint8Array;
  sign(data: Uint8Array, seed: Uint8Array): Uint8Array;
  verify(signature: Uint8Array, data: Uint8Array, publicKey: Uint8Array,
    options: {zip215: boolean}): boolean;
};
