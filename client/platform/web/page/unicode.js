// The browser's Unicode tables, for stand_in/utf8proc.c.

/** In the order of utf8proc_category_t, which keeps 0 for all the others. */
const CATEGORIES = ["Cc", "Cf", "Cn", "Co", "Cs", "Mc", "Me", "Mn", "Zl", "Zp", "Zs"].map(
  (name) => new RegExp(`\\p{${name}}`, "u"));

/**
 * Unicode's NFKC_Casefold. JavaScript has no case folding, but a trip through upper case comes to
 * the same: it turns "ß" into "ss", and a final sigma into the plain one.
 * @param {string} text
 */
function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/\p{Changes_When_Casefolded}/gu, (it) => it.toLowerCase().toUpperCase().toLowerCase())
    .normalize("NFKC");
}

/** @param {() => ArrayBuffer} memory */
export function unicodeImports(memory) {
  const graphemes = new Intl.Segmenter();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return {
    /** @param {number} character */
    category(character) {
      const text = String.fromCodePoint(character);
      return CATEGORIES.findIndex((category) => category.test(text)) + 1;
    },

    /**
     * A character whose capital is several letters stays as it is.
     * @param {number} character
     */
    upper(character) {
      const letters = [...String.fromCodePoint(character).toUpperCase()];
      return letters.length === 1 ? letters[0].codePointAt(0) : character;
    },

    /**
     * Whether a new grapheme cluster starts between two neighbours.
     * @param {number} first the character that began the cluster; 0 if that is `before`
     * @param {number} before
     * @param {number} after
     */
    breaks(first, before, after) {
      const start = first ? String.fromCodePoint(first, before) : String.fromCodePoint(before);
      const clusters = graphemes.segment(start + String.fromCodePoint(after));
      return clusters.containing(start.length)?.index === start.length;
    },

    /**
     * Returns the size of the folded text, or -1 if the text is not UTF-8. Writes it if it fits.
     * @param {number} text
     * @param {number} size
     * @param {number} folded
     * @param {number} capacity
     */
    fold(text, size, folded, capacity) {
      let decoded;
      try {
        decoded = decoder.decode(new Uint8Array(memory(), text, size));
      } catch {
        return -1;
      }
      const bytes = new TextEncoder().encode(fold(decoded));
      if (bytes.length <= capacity) new Uint8Array(memory(), folded).set(bytes);
      return bytes.length;
    },
  };
}
