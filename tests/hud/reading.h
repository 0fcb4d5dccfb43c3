/* reading.h: the words that a HUD draws, and where. */
#pragma once

#include "booth.h"
#include "support/check.h"

enum { READING_MAX_PHRASES = 512 };

typedef struct {
    char text[256];
    Rect place; /* about what its letters cover */
    bool cut;   /* it did not fit, and ends in an ellipsis */
} Phrase;

typedef struct {
    int32_t count;
    Phrase phrases[READING_MAX_PHRASES];
} Reading;

/* Updates the HUD with no time passing, and draws it. The result holds until the next call. */
const Reading *read_hud(Booth *booth);

/* The first phrase that is exactly `text`, or NULL. */
const Phrase *reading_find(const Reading *reading, const char *text);

#define assert_shown(booth, text) assert_non_null(reading_find(read_hud(booth), text))
#define assert_not_shown(booth, text) assert_null(reading_find(read_hud(booth), text))

/* A group of these tests shares one small booth. */
int open_small_booth(void **state);
int close_booth(void **state);
#define BOOTH_TEST(name)                                                                           \
    static void name##_in(Booth *booth);                                                           \
    static void name(void **state) {                                                               \
        name##_in(*state);                                                                         \
    }                                                                                              \
    static void name##_in(Booth *booth)
