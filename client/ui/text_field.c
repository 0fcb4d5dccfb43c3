#include "ui/text_field.h"

#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

TextField text_field_create(const char *text, size_t capacity) {
    TextField field = {.capacity = SDL_min(capacity, TEXT_FIELD_SIZE)};
    text_field_insert(&field, text);
    return field;
}

/* Gives a negative code, and one byte, for an invalid sequence. */
static size_t decode(const char *text, int32_t *code) {
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)SDL_strlen(text), code);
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
    size_t from = SDL_min(field->caret, field->anchor), to = SDL_max(field->caret, field->anchor);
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
    size_t from = SDL_min(field->caret, field->anchor), to = SDL_max(field->caret, field->anchor);
    if (field->secret || from == to) return;
    char selection[TEXT_FIELD_SIZE];
    text_copy(selection, to - from + 1, field->text + from);
    SDL_SetClipboardText(selection);
}

void text_field_paste(TextField *field) {
    char *text = SDL_GetClipboardText();
    if (text) text_field_insert(field, text);
    SDL_free(text);
}

/* On a layout without Latin letters, a shortcut is where it is on a US keyboard. */
static bool is_letter(SDL_Keysym key, char letter) {
    if (key.sym >= 'a' && key.sym <= 'z') return key.sym == letter;
    return key.sym > SDLK_DELETE && (int)key.scancode == SDL_SCANCODE_A + (letter - 'a');
}

static bool handle_shortcut(TextField *field, SDL_Keysym key) {
    if (is_letter(key, 'a')) {
        text_field_select_all(field);
    } else if (is_letter(key, 'v')) {
        text_field_paste(field);
    } else if (is_letter(key, 'c') || is_letter(key, 'x')) {
        copy(field);
        if (is_letter(key, 'x')) erase_selection(field);
    } else {
        return false;
    }
    return true;
}

static void move_caret(TextField *field, size_t place, bool selecting) {
    field->caret = place;
    if (!selecting) field->anchor = place;
}

static bool handle_key(TextField *field, SDL_Keysym key) {
    if (key.sym == SDLK_ESCAPE) return false;
    if (field->composing[0]) return true;
    /* Windows reports AltGr, which types characters, as Ctrl with Alt. */
    bool command = (key.mod & (KMOD_CTRL | KMOD_GUI)) && !(key.mod & KMOD_ALT);
    bool shift = key.mod & KMOD_SHIFT;
    if (command && handle_shortcut(field, key)) return true;
    switch (key.sym) {
    case SDLK_BACKSPACE: erase(field, false, command); break;
    case SDLK_DELETE: erase(field, true, command); break;
    case SDLK_LEFT: move_caret(field, place_beside_caret(field, false, command), shift); break;
    case SDLK_RIGHT: move_caret(field, place_beside_caret(field, true, command), shift); break;
    case SDLK_HOME: move_caret(field, 0, shift); break;
    case SDLK_END: move_caret(field, strlen(field->text), shift); break;
    case SDLK_INSERT:
        if (shift) text_field_paste(field);
        break;
    case SDLK_SPACE: break;
    default: return false;
    }
    return true;
}

bool text_field_handle(TextField *field, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN: return handle_key(field, event->key.keysym);
    case SDL_TEXTINPUT:
        field->composing[0] = '\0';
        text_field_insert(field, event->text.text);
        return true;
    case SDL_TEXTEDITING:
        text_copy(field->composing, sizeof field->composing, event->edit.text);
        return true;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        text_copy(field->composing, sizeof field->composing, event->editExt.text);
        return true;
#endif
    default: return false;
    }
}
