/* text_field.h: one line of text being edited, with a caret, a selection and an input method. */
#pragma once

#include "platform/event.h"

enum { TEXT_FIELD_SIZE = 272 };

/* Places are byte offsets, and always lie between characters. */
typedef struct {
    char text[TEXT_FIELD_SIZE];
    size_t capacity;      /* in bytes, with the NUL */
    size_t caret, anchor; /* the selection lies between them */
    char composing[128];  /* what the input method has not committed yet */
    bool secret;          /* is drawn as dots, and cannot be copied */
} TextField;

TextField text_field_create(const char *text, size_t capacity);

/* Replaces the selection with as much as fits, less control characters and invalid bytes. */
void text_field_insert(TextField *field, const char *text);
void text_field_paste(TextField *field);
void text_field_erase_back(TextField *field);
void text_field_select_all(TextField *field);

/* The place after the character at `place`, marks and joined emoji included. */
size_t text_field_next_place(const TextField *field, size_t place);

/* Returns whether the event was for the field. Escape never is. */
bool text_field_handle(TextField *field, const Event *event);
