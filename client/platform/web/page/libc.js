// The few system calls that the C library links to. What the game prints goes to the console.

const NOT_SUPPORTED = 52;

/** @param {() => ArrayBuffer} memory */
export function libcImports(memory) {
  const decoder = new TextDecoder();
  let line = "";
  return {
    /** @param {number} _file @param {number} parts @param {number} count @param {number} result */
    fd_write(_file, parts, count, result) {
      const words = new Uint32Array(memory(), parts, 2 * count);
      let written = 0;
      for (let i = 0; i < words.length; i += 2) {
        line += decoder.decode(new Uint8Array(memory(), words[i], words[i + 1]), { stream: true });
        written += words[i + 1];
      }
      if (line.endsWith("\n")) {
        console.warn("%s", line.trimEnd());
        line = "";
      }
      new DataView(memory()).setUint32(result, written, true);
      return 0;
    },
    fd_close: () => NOT_SUPPORTED,
    fd_seek: () => NOT_SUPPORTED,
  };
}
