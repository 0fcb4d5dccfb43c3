/* iconv would do this, but it loads modules at run time, and the server's image has none. */
#include "base/text.h"

#include <stdlib.h>
#include <utf8proc.h>

typedef enum { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

typedef struct {
    const uint8_t *at, *end;
    Encoding encoding;
} Decoder;

enum { BYTE_ORDER_MARK = 0xFEFF, INVALID = -1 };

/* UTF-16 starts with its mark, or with an ASCII character, of which one byte is zero. */
static Encoding detect_encoding(const uint8_t *bytes, size_t size) {
    if (size < 2) return UTF8;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1])) return UTF16_LITTLE;
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1])) return UTF16_BIG;
    return UTF8;
}

static int32_t next_utf8(Decoder *decoder) {
    if (*decoder->at < 0x80) return *decoder->at++;
    int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate(decoder->at, decoder->end - decoder->at, &character);
    if (length < 0) return INVALID;
    decoder->at += length;
    return character;
}

static int32_t next_utf16_unit(Decoder *decoder) {
    if (decoder->end - decoder->at < 2) return INVALID;
    const uint8_t *pair = decoder->at;
    decoder->at += 2;
    return decoder->encoding == UTF16_BIG ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0];
}

static int32_t next_utf16(Decoder *decoder) {
    int32_t first = next_utf16_unit(decoder);
    if (first < 0xD800 || first > 0xDFFF) return first;
    int32_t second = next_utf16_unit(decoder);
    if (first > 0xDBFF || second < 0xDC00 || second > 0xDFFF) return INVALID;
    return 0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00);
}

/* Returns 0, or the line on which the bytes stop being text. */
static int transcode(Decoder *decoder, uint8_t *out) {
    int line = 1;
    int32_t previous = 0;
    while (decoder->at < decoder->end) {
        int32_t character = decoder->encoding == UTF8 ? next_utf8(decoder) : next_utf16(decoder);
        if (character <= 0) return line;
        if (character == '\r' || (character == '\n' && previous != '\r')) {
            *out++ = '\n';
            line++;
        } else if (character >= 0x80) {
            /* Files that were joined together have marks in the middle. */
            if (character != BYTE_ORDER_MARK) out += utf8proc_encode_char(character, out);
        } else if (character != '\n') {
            *out++ = (uint8_t)character;
        }
        previous = character;
    }
    *out = '\0';
    return 0;
}

char *text_decode(const uint8_t *bytes, size_t size, const char *file, Error *error) {
    Decoder decoder = {bytes, size ? bytes + size : bytes, detect_encoding(bytes, size)};
    uint8_t *text = malloc((decoder.encoding == UTF8 ? size : size / 2 * 3) + 1);
    if (!text) {
        error_at(error, file, 0, "out of memory");
        return NULL;
    }
    int bad_line = transcode(&decoder, text);
    if (bad_line == 0) return (char *)text;
    free(text);
    error_at(error, file, bad_line, "this is not UTF-8 or UTF-16 text; save the file as UTF-8");
    return NULL;
}
