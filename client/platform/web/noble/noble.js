// What the page takes from @noble. The build joins it into one module, without the unused parts.
export {chacha20poly1305} from "@noble/ciphers/chacha.js";
export {ed25519, x25519} from "@noble/curves/ed25519.js";
export {hmac} from "@noble/hashes/hmac.js";
export {sha256} from "@noble/hashes/sha2.js";
