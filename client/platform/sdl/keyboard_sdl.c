#include "base/text.h"
#include "platform/keyboard.h"

#include <SDL.h>

void typing_start(const TypingField *field) {
    if (!SDL_IsTextInputActive()) SDL_StartTextInput();
    SDL_SetTextInputRect(&(SDL_Rect){(int)field->x, (int)field->y, (int)field->w, (int)field->h});
}

void typing_stop(void) {
    if (SDL_IsTextInputActive()) SDL_StopTextInput();
}

bool clipboard_copy(const char *text) {
    return SDL_SetClipboardText(text) == 0;
}

void clipboard_paste(char *text, size_t capacity) {
    char *whole = SDL_GetClipboardText();
    text_copy(text, capacity, whole ? whole : "");
    SDL_free(whole);
}

int32_t key_character(Key key) {
    SDL_Keycode code = SDL_GetKeyFromScancode((SDL_Scancode)key);
    return code > ' ' && code != SDLK_DELETE && !(code & SDLK_SCANCODE_MASK) ? code : 0;
}
