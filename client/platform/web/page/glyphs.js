// Text, for glyphs_web.c. It is only ever drawn on a canvas, so it cannot become markup.

const FAMILY = "Ringout";

/** Await it before the module starts. If the font does not come, the browser's own is used. */
export async function loadFont() {
  const font = new FontFace(FAMILY, `url("${new URL("font.ttf", import.meta.url)}")`,
    { weight: "bold" });
  try {
    document.fonts.add(await font.load());
  } catch (error) {
    console.warn("The game's font did not load.", error);
  }
}

/** @param {() => ArrayBuffer} memory */
export function glyphImports(memory) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw text on a canvas, which the game needs.");
  const decoder = new TextDecoder();

  /** @type {(text: number, bytes: number) => string} */
  const read = (text, bytes) => decoder.decode(new Uint8Array(memory(), text, bytes));

  /** @type {(size: number) => void} */
  const setSize = (size) => {
    pen.font = `bold ${size}px ${FAMILY}, sans-serif`;
  };

  return {
    /** The height of a capital, as a share of the font's size. */
    capHeight() {
      const size = 100;
      setSize(size);
      return pen.measureText("H").actualBoundingBoxAscent / size;
    },

    /**
     * @param {number} text
     * @param {number} bytes
     * @param {number} size
     */
    width(text, bytes, size) {
      setSize(size);
      return Math.ceil(pen.measureText(read(text, bytes)).width);
    },

    /**
     * As glyphs_draw in glyphs.h.
     * @param {number} text
     * @param {number} bytes
     * @param {number} size
     * @param {number} rgb
     * @param {number} pixels
     * @param {number} width
     * @param {number} height
     * @param {number} left
     * @param {number} baseline
     */
    draw(text, bytes, size, rgb, pixels, width, height, left, baseline) {
      // It only grows, because each change of size makes a new bitmap.
      if (canvas.width < width) canvas.width = width;
      if (canvas.height < height) canvas.height = height;
      pen.clearRect(0, 0, width, height);
      setSize(size);
      pen.fillStyle = `#${rgb.toString(16).padStart(6, "0")}`;
      pen.fillText(read(text, bytes), left, baseline);
      const drawn = pen.getImageData(0, 0, width, height).data;
      const sheet = new Uint32Array(memory(), pixels, width * height);
      for (let i = 0, at = 0; i < sheet.length; i++, at += 4) {
        if (drawn[at + 3] <= sheet[i] >>> 24) continue;
        sheet[i] = drawn[at + 3] << 24 | drawn[at] << 16 | drawn[at + 1] << 8 | drawn[at + 2];
      }
    },
  };
}
