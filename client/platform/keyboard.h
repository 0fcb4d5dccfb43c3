/* keyboard.h: typing, the clipboard, and what is printed on the keys. */
#pragma once

#include "platform/keys.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The field that has the focus. A platform that edits text by itself, as a browser does, starts
 * from what it holds. */
typedef struct {
    float x, y, w, h; /* in the window's points */
    const char *text;
    size_t capacity, caret, anchor; /* in bytes */
    bool secret;
} TypingField;

/* Turns on text events, the input method and a phone's keyboard. Call it again whenever the field
 * may have changed. */
void typing_start(const TypingField *field);
void typing_stop(void);

/* A browser allows this only while the game handles a press. */
bool clipboard_copy(const char *text);

/* Gives as much as fits. A browser gives nothing, as it pastes by EVENT_TEXT_EDITED. */
void clipboard_paste(char *text, size_t capacity);

/* The character that the key types under the present layout, or 0 for none. */
int32_t key_character(Key key);
