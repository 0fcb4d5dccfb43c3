#include "base/utf8.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Enough for Burmese, Tibetan and pointed Hebrew; too few to scribble over the next line. */
enum { MAX_STACKED_MARKS = 4 };

typedef enum { DROPPED, SPACE, STACKING_MARK, SPACING_MARK, BASE } Role;

/* Letters, marks and symbols by their category, which draw nothing. */
static const struct {
    int32_t first, last;
} BLANKS[] = {
    {0x034F, 0x034F},   /* combining grapheme joiner */
    {0x115F, 0x1160},   /* Hangul jamo fillers */
    {0x17B4, 0x17B5},   /* Khmer inherent vowels */
    {0x180B, 0x180F},   /* Mongolian variation selectors */
    {0x2800, 0x2800},   /* braille blank */
    {0x303F, 0x303F},   /* ideographic half fill space */
    {0x3164, 0x3164},   /* Hangul filler */
    {0xFE00, 0xFE0F},   /* variation selectors */
    {0xFFA0, 0xFFA0},   /* halfwidth Hangul filler */
    {0xFFFC, 0xFFFC},   /* object replacement */
    {0x13441, 0x13442}, /* hieroglyph blanks */
    {0x16FE4, 0x16FE4}, /* Khitan filler */
    {0x1D159, 0x1D159}, /* null notehead */
    {0xE0100, 0xE01EF}, /* more variation selectors */
};

static Role role_of(int32_t character) {
    if (character < 0) return DROPPED;
    if (character >= '\t' && character <= '\r') return SPACE;
    for (size_t i = 0; i < sizeof BLANKS / sizeof *BLANKS; i++)
        if (character >= BLANKS[i].first && character <= BLANKS[i].last) return DROPPED;
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CS: return DROPPED;
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return SPACE;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME: return STACKING_MARK;
    case UTF8PROC_CATEGORY_MC: return SPACING_MARK;
    default: return BASE;
    }
}

/* Gives -1 for a byte that starts no valid sequence, and steps over only that byte. */
static int32_t next_character(const uint8_t **at, const uint8_t *end) {
    int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate(*at, end - *at, &character);
    *at += length > 0 ? length : 1;
    return length > 0 ? character : -1;
}

typedef struct {
    char *text;
    size_t capacity, length;
    size_t last_boundary; /* where to cut, so that a letter keeps its accents and a flag is whole */
    int32_t previous, break_state;
    int stacked_marks;
    bool owes_space;
} Cleaner;

static bool accepts(Cleaner *cleaner, int32_t character) {
    Role role = role_of(character);
    bool has_baseline = cleaner->length > 0 && !cleaner->owes_space;
    switch (role) {
    case BASE: cleaner->stacked_marks = 0; return true;
    case SPACING_MARK: return has_baseline;
    case STACKING_MARK:
        /* A repeated mark is often drawn exactly over the first. */
        if (!has_baseline || character == cleaner->previous) return false;
        if (cleaner->stacked_marks == MAX_STACKED_MARKS) return false;
        cleaner->stacked_marks++;
        return true;
    case SPACE: cleaner->owes_space = cleaner->length > 0; return false;
    default: return false;
    }
}

static bool append(Cleaner *cleaner, int32_t character) {
    uint8_t bytes[5] = {' '};
    size_t size = cleaner->owes_space ? 1 : 0;
    size += (size_t)utf8proc_encode_char(character, bytes + size);
    if (cleaner->owes_space) {
        cleaner->previous = ' ';
        cleaner->break_state = 0;
    }
    if (utf8proc_grapheme_break_stateful(cleaner->previous, character, &cleaner->break_state) ||
        cleaner->owes_space)
        cleaner->last_boundary = cleaner->length;
    if (cleaner->length + size >= cleaner->capacity) {
        cleaner->length = cleaner->last_boundary;
        return false;
    }
    memcpy(cleaner->text + cleaner->length, bytes, size);
    cleaner->length += size;
    cleaner->previous = character;
    cleaner->owes_space = false;
    return true;
}

void utf8_clean(char *to, size_t capacity, const char *from) {
    if (capacity == 0) return;
    Cleaner cleaner = {.text = to, .capacity = capacity, .previous = ' '};
    const uint8_t *at = (const uint8_t *)from, *end = at + strlen(from);
    while (at < end) {
        int32_t character = next_character(&at, end);
        if (accepts(&cleaner, character) && !append(&cleaner, character)) break;
    }
    to[cleaner.length] = '\0';
}

bool utf8_same_name(const char *a, const char *b) {
    char *folded_a = (char *)utf8proc_NFKC_Casefold((const uint8_t *)a);
    char *folded_b = (char *)utf8proc_NFKC_Casefold((const uint8_t *)b);
    bool same = strcmp(folded_a ? folded_a : a, folded_b ? folded_b : b) == 0;
    free(folded_a);
    free(folded_b);
    return same;
}

uint64_t utf8_name_key(const char *name) {
    uint8_t *folded = utf8proc_NFKC_Casefold((const uint8_t *)name);
    uint64_t key = UINT64_C(0xCBF29CE484222325); /* FNV-1a */
    for (const uint8_t *at = folded ? folded : (const uint8_t *)name; *at; at++)
        key = (key ^ *at) * UINT64_C(0x100000001B3);
    free(folded);
    return key;
}
