#include "platform/keyboard.h"
#include "platform/web/imports.h"

PAGE_IMPORT("typing", "start")
void page_start_typing(float x, float y, float w, float h, const char *text, size_t capacity,
                       size_t caret, size_t anchor, bool secret);
PAGE_IMPORT("typing", "stop") void page_stop_typing(void);
PAGE_IMPORT("typing", "copy") bool page_copy(const char *text);
PAGE_IMPORT("keyboard", "character") int32_t page_key_character(Key key);

void typing_start(const TypingField *field) {
    page_start_typing(field->x, field->y, field->w, field->h, field->text, field->capacity,
                      field->caret, field->anchor, field->secret);
}

void typing_stop(void) {
    page_stop_typing();
}

bool clipboard_copy(const char *text) {
    return page_copy(text);
}

void clipboard_paste(char *text, size_t capacity) {
    (void)capacity;
    text[0] = '\0';
}

int32_t key_character(Key key) {
    return page_key_character(key);
}
