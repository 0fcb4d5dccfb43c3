#include "platform/web/stand_in/utf8proc.h"

#include "platform/web/imports.h"

#include <stdlib.h>
#include <string.h>

/* page/unicode.js describes these. */
PAGE_IMPORT("unicode", "category") utf8proc_category_t page_category(int32_t character);
PAGE_IMPORT("unicode", "upper") int32_t page_upper(int32_t character);
PAGE_IMPORT("unicode", "breaks") bool page_breaks(int32_t first, int32_t before, int32_t after);
PAGE_IMPORT("unicode", "fold")
int32_t page_fold(const uint8_t *text, size_t size, uint8_t *folded, size_t capacity);

enum { LAST_CHARACTER = 0x10FFFF, MAX_SEQUENCE = 4 };

static int32_t encoded_size(int32_t character) {
    return 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
}

bool utf8proc_codepoint_valid(int32_t character) {
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character >= 0 && character <= LAST_CHARACTER && !is_surrogate;
}

utf8proc_ssize_t utf8proc_iterate(const uint8_t *text, utf8proc_ssize_t size, int32_t *character) {
    *character = -1;
    if (size == 0) return 0;
    if (text[0] < 0x80) {
        *character = text[0];
        return 1;
    }
    int32_t length = 0; /* the first byte starts with that many ones */
    while (text[0] << length & 0x80) length++;
    if (length < 2 || length > MAX_SEQUENCE || (size > 0 && length > size)) return -1;
    int32_t value = text[0] & 0x7F >> length;
    for (int32_t i = 1; i < length; i++) {
        if (text[i] >> 6 != 2) return -1;
        value = value << 6 | (text[i] & 0x3F);
    }
    if (encoded_size(value) != length || !utf8proc_codepoint_valid(value)) return -1;
    *character = value;
    return length;
}

utf8proc_ssize_t utf8proc_encode_char(int32_t character, uint8_t *bytes) {
    if (character < 0 || character > LAST_CHARACTER) return 0;
    int32_t length = encoded_size(character);
    for (int32_t i = length - 1; i > 0; i--, character >>= 6)
        bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
    bytes[0] = (uint8_t)(length == 1 ? character : 0xFF00 >> length | character);
    return length;
}

utf8proc_category_t utf8proc_category(int32_t character) {
    if (character < 0 || character > LAST_CHARACTER) return UTF8PROC_CATEGORY_CN;
    return character > ' ' && character <= '~' ? UTF8PROC_CATEGORY_OTHER : page_category(character);
}

int32_t utf8proc_toupper(int32_t character) {
    return utf8proc_codepoint_valid(character) ? page_upper(character) : character;
}

/* The state is the character that began the cluster, or 0 if that is `before` itself. It is all the
 * context that flags and joined emoji need. */
bool utf8proc_grapheme_break_stateful(int32_t before, int32_t after, int32_t *state) {
    bool breaks = !utf8proc_codepoint_valid(before) || !utf8proc_codepoint_valid(after) ||
                  page_breaks(*state, before, after);
    if (breaks) {
        *state = 0;
    } else if (*state == 0) {
        *state = before;
    }
    return breaks;
}

uint8_t *utf8proc_NFKC_Casefold(const uint8_t *text) {
    size_t size = strlen((const char *)text);
    int32_t needed = page_fold(text, size, NULL, 0);
    uint8_t *folded = needed < 0 ? NULL : calloc((size_t)needed + 1, 1);
    if (folded) page_fold(text, size, folded, (size_t)needed);
    return folded;
}
