/* utf8proc.h: the part of utf8proc that Ringout uses, for the page. The library's tables would be a
 * large share of the download, and the browser has its own. Those may be of a newer Unicode. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t utf8proc_uint8_t;
typedef int32_t utf8proc_int32_t;
typedef ptrdiff_t utf8proc_ssize_t;

/* In the order of CATEGORIES in unicode.js. */
typedef enum {
    UTF8PROC_CATEGORY_OTHER, /* a letter, number, punctuation mark or symbol */
    UTF8PROC_CATEGORY_CC,
    UTF8PROC_CATEGORY_CF,
    UTF8PROC_CATEGORY_CN,
    UTF8PROC_CATEGORY_CO,
    UTF8PROC_CATEGORY_CS,
    UTF8PROC_CATEGORY_MC,
    UTF8PROC_CATEGORY_ME,
    UTF8PROC_CATEGORY_MN,
    UTF8PROC_CATEGORY_ZL,
    UTF8PROC_CATEGORY_ZP,
    UTF8PROC_CATEGORY_ZS,
} utf8proc_category_t;

/* Decodes one character and returns its size. For bytes that are not UTF-8 both are negative. */
utf8proc_ssize_t utf8proc_iterate(const uint8_t *text, utf8proc_ssize_t size, int32_t *character);
utf8proc_ssize_t utf8proc_encode_char(int32_t character, uint8_t *bytes);
bool utf8proc_codepoint_valid(int32_t character);

utf8proc_category_t utf8proc_category(int32_t character);
int32_t utf8proc_toupper(int32_t character);

/* Call it for each pair of neighbours in turn, with `*state` at 0 for the first. */
bool utf8proc_grapheme_break_stateful(int32_t before, int32_t after, int32_t *state);

/* The caller frees the result, which is NULL without memory or for bytes that are not UTF-8. */
uint8_t *utf8proc_NFKC_Casefold(const uint8_t *text);
