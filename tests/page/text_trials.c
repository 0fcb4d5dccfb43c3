#include "base/utf8.h"
#include "page/exhibit.h"
#include "sim/rng.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Only characters that have long been in Unicode, as the browser's version is not utf8proc's. */
static const char *const PIECES[] = {"a",
                                     "Z",
                                     "7",
                                     " ",
                                     "\t",
                                     "\x7F",
                                     "\u00A0",
                                     "\u2028",
                                     "\u00AD",
                                     "\u200D",
                                     "\uE000",
                                     "\uFEFF",
                                     "ß",
                                     "ẞ",
                                     "Σ",
                                     "ς",
                                     "İ",
                                     "ı",
                                     "Ж",
                                     "é",
                                     "e",
                                     "\u0301",
                                     "\u0323",
                                     "\u20DD",
                                     "ﬁ",
                                     "Ａ",
                                     "①",
                                     "さ",
                                     "\u3099",
                                     "ｶ",
                                     "ﾞ",
                                     "한",
                                     "\u1112",
                                     "\u1161",
                                     "\u11AB",
                                     "क",
                                     "\u093E",
                                     "ع",
                                     "😀",
                                     "🇯",
                                     "🇵",
                                     "🏽",
                                     "\xFF",
                                     "\xC0\x8A",
                                     "\xE3\x81",
                                     "\xED\xA0\x80",
                                     "\xF4\x90\x80\x80",
                                     "\x80"};

const char *text_trial(int32_t seed) {
    static char line[EXHIBIT_TEXT_SIZE];
    char text[64] = "", cleaned[64];
    Rng rng = {(uint64_t)seed};
    for (int32_t left = rng_between(&rng, 1, 8); left > 0; left--) {
        size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s",
                 PIECES[rng_between(&rng, 0, sizeof PIECES / sizeof *PIECES - 1)]);
    }
    /* Often too little room, so that the text is cut between clusters. */
    utf8_clean(cleaned, (size_t)rng_between(&rng, 4, 24), text);
    snprintf(line, sizeof line, "%" PRId32 " [%s] %" PRIx64 " %" PRIx64, seed, cleaned,
             utf8_name_key(cleaned), utf8_name_key(text));
    return line;
}
