#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMPARED_LENGTH = 63 };

/* The bytes that a space at `text` takes, or 0. Text pasted from web pages has no-break spaces. */
static size_t space_length(const char *text) {
    if (*text == ' ' || (*text >= '\t' && *text <= '\r')) return 1;
    return text[0] == '\xC2' && text[1] == '\xA0' ? 2 : 0;
}

static char *skip_spaces(char *text) {
    while (space_length(text)) text += space_length(text);
    return text;
}

char *text_trim(char *text) {
    text = skip_spaces(text);
    char *end = text;
    for (char *at = text; *at; at = skip_spaces(at)) end = ++at;
    *end = '\0';
    return text;
}

char *text_next_line(TextLines *lines) {
    while (*lines->rest) {
        char *line = lines->rest;
        lines->rest += strcspn(line, "\n");
        if (*lines->rest) *lines->rest++ = '\0';
        lines->number++;
        line = text_trim(line);
        if (*line) return line;
    }
    return NULL;
}

char *text_next_word(char **rest) {
    char *word = skip_spaces(*rest);
    char *end = word;
    while (*end && !space_length(end)) end++;
    *rest = skip_spaces(end);
    *end = '\0';
    return *word ? word : NULL;
}

/* Not tolower, whose result depends on the locale. */
static int fold(char letter) {
    if (letter == '_') return '-';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_is_keyword(const char *text, const char *keyword) {
    for (; fold(*text) == fold(*keyword); text++, keyword++)
        if (!*text) return true;
    return false;
}

bool text_to_int(const char *text, int64_t min, int64_t max, int64_t *value) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (!*digits || digits[strspn(digits, "0123456789")]) return false;
    errno = 0;
    long long number = strtoll(text, NULL, 10);
    if (errno == ERANGE || number < min || number > max) return false;
    *value = number;
    return true;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Counts insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length > MAX_COMPARED_LENGTH || b_length > MAX_COMPARED_LENGTH) return SIZE_MAX;
    uint8_t cost[MAX_COMPARED_LENGTH + 1][MAX_COMPARED_LENGTH + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) cost[i][0] = (uint8_t)i;
    for (size_t j = 0; j <= b_length; j++) cost[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a_length; i++) {
        for (size_t j = 1; j <= b_length; j++) {
            size_t best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]) ? 1u : 0u));
            bool swapped = i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                           fold(a[i - 2]) == fold(b[j - 1]);
            if (swapped) best = smaller(best, cost[i - 2][j - 2] + 1u);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

const char *text_nearest(const char *text, const char *const *names, size_t count) {
    const char *nearest = NULL;
    size_t too_far = smaller((strlen(text) + 1) / 3, 3) + 1;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(text, names[i]);
        if (distance >= too_far) continue;
        too_far = distance;
        nearest = names[i];
    }
    return nearest;
}

void text_copy(char *to, size_t capacity, const char *from) {
    if (capacity == 0) return;
    size_t length = 0;
    while (length < capacity - 1 && from[length]) length++;
    if (from[length])
        while (length > 0 && ((uint8_t)from[length] & 0xC0) == 0x80) length--;
    memmove(to, from, length);
    to[length] = '\0';
}
