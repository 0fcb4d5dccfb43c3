#include "ui/text_field.h"

#include "base/text.h"
#include "platform/keyboard.h"

#include <string.h>
#include <utf8proc.h>

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

TextField text_field_create(const char *text, size_t capacity) {
    TextField field = {.capacity = lesser(capacity, TEXT_FIELD_SIZE)};
    text_field_insert(&field, text);
    return field;
}

/* Gives a negative code, and one byte, for an invalid sequence. */
static size_t decode(const char *text, int32_t *code) {
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strlen(text), code);
    return size > 0 ? (size_t)size : 1;
}

size_t text_field_next_place(const TextField *field, size_t place) {
    int32_t before = -1, state = 0;
    while (field->text[place]) {
        int32_t code;
        size_t size = decode(field->text + place, &code);
        if (before >= 0 && utf8proc_grapheme_break_stateful(before, code, &state)) break;
        before = code;
        place += size;
    }
    return place;
}

static size_t previous_place(const TextField *field, size_t place) {
    size_t previous = 0;
    for (size_t at = 0; at < place; at = text_field_next_place(field, at)) previous = at;
    return previous;
}

static size_t place_beside_caret(const TextField *field, bool forward, bool by_word) {
    size_t at = field->caret;
    if (!by_word) return forward ? text_field_next_place(field, at) : previous_place(field, at);
    if (forward) {
        at += strspn(field->text + at, " ");
        return at + strcspn(field->text + at, " ");
    }
    while (at > 0 && field->text[at - 1] == ' ') at--;
    while (at > 0 && field->text[at - 1] != ' ') at--;
    return at;
}

static void erase_selection(TextField *field) {
    size_t from = lesser(field->caret, field->anchor), to = field->caret + field->anchor - from;
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = field->anchor = from;
}

void text_field_insert(TextField *field, const char *text) {
    erase_selection(field);
    for (size_t size = 0; *text; text += size) {
        int32_t code;
        size = decode(text, &code);
        if (code < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC) continue;
        if (strlen(field->text) + size >= field->capacity) break;
        char *at = field->text + field->caret;
        memmove(at + size, at, strlen(at) + 1);
        memcpy(at, text, size);
        field->anchor = field->caret += size;
    }
}

static void erase(TextField *field, bool forward, bool by_word) {
    if (field->caret == field->anchor) field->caret = place_beside_caret(field, forward, by_word);
    erase_selection(field);
}

void text_field_erase_back(TextField *field) {
    erase(field, false, false);
}

void text_field_select_all(TextField *field) {
    field->anchor = 0;
    field->caret = strlen(field->text);
}

static void copy(const TextField *field) {
    size_t from = lesser(field->caret, field->anchor), to = field->caret + field->anchor - from;
    if (field->secret || from == to) return;
    char selection[TEXT_FIELD_SIZE];
    text_copy(selection, to - from + 1, field->text + from);
    clipboard_copy(selection);
}

void text_field_paste(TextField *field) {
    char text[2 * TEXT_FIELD_SIZE]; /* with room for what the field leaves out */
    clipboard_paste(text, sizeof text);
    text_field_insert(field, text);
}

static bool handle_shortcut(TextField *field, Key key) {
    if (key == KEY_A) {
        text_field_select_all(field);
    } else if (key == KEY_V) {
        text_field_paste(field);
    } else if (key == KEY_C || key == KEY_X) {
        copy(field);
        if (key == KEY_X) erase_selection(field);
    } else {
        return false;
    }
    return true;
}

static void move_caret(TextField *field, size_t place, bool selecting) {
    field->caret = place;
    if (!selecting) field->anchor = place;
}

static bool handle_key(TextField *field, KeyEvent key) {
    if (key.meaning == KEY_ESCAPE) return false;
    if (field->composing[0]) return true;
    /* Windows reports AltGr, which types characters, as Ctrl with Alt. */
    bool command = (key.modifiers & MODIFIER_COMMAND) && !(key.modifiers & MODIFIER_ALT);
    bool shift = key.modifiers & MODIFIER_SHIFT;
    if (command && handle_shortcut(field, key.meaning)) return true;
    switch (key.meaning) {
    case KEY_BACKSPACE: erase(field, false, command); break;
    case KEY_DELETE: erase(field, true, command); break;
    case KEY_LEFT: move_caret(field, place_beside_caret(field, false, command), shift); break;
    case KEY_RIGHT: move_caret(field, place_beside_caret(field, true, command), shift); break;
    case KEY_HOME: move_caret(field, 0, shift); break;
    case KEY_END: move_caret(field, strlen(field->text), shift); break;
    case KEY_INSERT:
        if (shift) text_field_paste(field);
        break;
    case KEY_SPACE: break;
    default: return false;
    }
    return true;
}

/* The nearest place that is not before `offset`, or else the end. */
static size_t place_at(const TextField *field, size_t offset) {
    size_t place = 0;
    while (place < offset && field->text[place]) place = text_field_next_place(field, place);
    return place;
}

static void take_edit(TextField *field, const Event *edit) {
    text_field_select_all(field);
    text_field_insert(field, edit->text);
    field->caret = place_at(field, edit->caret);
    field->anchor = place_at(field, edit->anchor);
}

bool text_field_handle(TextField *field, const Event *event) {
    switch (event->kind) {
    case EVENT_KEY_DOWN: return handle_key(field, event->key);
    case EVENT_TEXT_TYPED:
        field->composing[0] = '\0';
        text_field_insert(field, event->text);
        return true;
    case EVENT_TEXT_COMPOSING:
        text_copy(field->composing, sizeof field->composing, event->text);
        return true;
    case EVENT_TEXT_EDITED: take_edit(field, event); return true;
    default: return false;
    }
}
