// Inflates a map's tiles in the background, for compression_web.c.

// The InflateResult of common/base/compression.h.
const DONE = 0, PENDING = 1, FAILED = 2;

/**
 * Stops at the first piece too many, as a few bytes can stand for a great many.
 * @param {Uint8Array<ArrayBuffer>} deflated
 * @param {number} size
 */
async function inflateExactly(deflated, size) {
  const stream = new DecompressionStream("deflate-raw");
  const writer = stream.writable.getWriter();
  // The reader gets the same errors.
  Promise.all([writer.write(deflated), writer.close()]).catch(() => {});
  const reader = stream.readable.getReader();
  const plain = new Uint8Array(size);
  let filled = 0;
  for (let piece; (piece = (await reader.read()).value); filled += piece.length) {
    if (piece.length > size - filled) throw new RangeError("too long");
    plain.set(piece, filled);
  }
  if (filled < size) throw new RangeError("too short");
  return plain;
}

/** @param {() => ArrayBuffer} memory */
export function inflateImports(memory) {
  /** Only the latest counts. @type {{result: number, plain?: Uint8Array}} */
  let job = { result: FAILED };
  return {
    /** @param {number} from @param {number} size @param {number} plainSize */
    start(from, size, plainSize) {
      const started = (job = { result: PENDING });
      inflateExactly(new Uint8Array(memory(), from, size).slice(), plainSize).then(
        (plain) => Object.assign(started, { result: DONE, plain }),
        () => (started.result = FAILED),
      );
    },
    /** Gives the result, and writes the bytes once they are there. @param {number} to */
    finish(to) {
      if (job.plain) new Uint8Array(memory(), to).set(job.plain);
      delete job.plain;
      return job.result;
    },
  };
}
