#include "input/control_names.h"

#include "base/text.h"

#include <stdio.h>
#include <utf8proc.h>

#define NUMBERED_KEY "Code "

/* Keys whose name in SDL is punctuation, or differs between systems. */
static const char *const KEY_NAMES[SDL_SCANCODE_RGUI + 1] = {
    [SDL_SCANCODE_MINUS] = "Minus",
    [SDL_SCANCODE_EQUALS] = "Equals",
    [SDL_SCANCODE_LEFTBRACKET] = "Left Bracket",
    [SDL_SCANCODE_RIGHTBRACKET] = "Right Bracket",
    [SDL_SCANCODE_BACKSLASH] = "Backslash",
    [SDL_SCANCODE_SEMICOLON] = "Semicolon",
    [SDL_SCANCODE_APOSTROPHE] = "Apostrophe",
    [SDL_SCANCODE_GRAVE] = "Grave",
    [SDL_SCANCODE_COMMA] = "Comma",
    [SDL_SCANCODE_PERIOD] = "Period",
    [SDL_SCANCODE_SLASH] = "Slash",
    [SDL_SCANCODE_APPLICATION] = "Application",
    [SDL_SCANCODE_LCTRL] = "Left Ctrl",
    [SDL_SCANCODE_LSHIFT] = "Left Shift",
    [SDL_SCANCODE_LALT] = "Left Alt",
    [SDL_SCANCODE_LGUI] = "Left GUI",
    [SDL_SCANCODE_RCTRL] = "Right Ctrl",
    [SDL_SCANCODE_RSHIFT] = "Right Shift",
    [SDL_SCANCODE_RALT] = "Right Alt",
    [SDL_SCANCODE_RGUI] = "Right GUI",
};

static const char *const PAD_NAMES[PAD_CONTROL_COUNT] = {
    [SDL_CONTROLLER_BUTTON_A] = "A",
    [SDL_CONTROLLER_BUTTON_B] = "B",
    [SDL_CONTROLLER_BUTTON_X] = "X",
    [SDL_CONTROLLER_BUTTON_Y] = "Y",
    [SDL_CONTROLLER_BUTTON_BACK] = "Back",
    [SDL_CONTROLLER_BUTTON_GUIDE] = "Guide",
    [SDL_CONTROLLER_BUTTON_START] = "Start",
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = "L3",
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = "R3",
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "LB",
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "RB",
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = "Up",
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "Down",
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "Left",
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "Right",
    [PAD_LEFT_TRIGGER] = "LT",
    [PAD_RIGHT_TRIGGER] = "RT",
};

static const char *given_name(Scheme scheme, Control control) {
    if (scheme == SCHEME_PAD) return PAD_NAMES[control];
    if (control <= SDL_SCANCODE_RGUI && KEY_NAMES[control]) return KEY_NAMES[control];
    bool is_common = control >= SDL_SCANCODE_A && control <= SDL_SCANCODE_KP_PERIOD &&
                     control != SDL_SCANCODE_NONUSHASH;
    return is_common ? SDL_GetScancodeName((SDL_Scancode)control) : NULL;
}

ControlText control_name(Scheme scheme, Control control) {
    ControlText name;
    const char *given = control == NO_CONTROL ? "None" : given_name(scheme, control);
    if (given) {
        text_copy(name.text, sizeof name.text, given);
    } else {
        snprintf(name.text, sizeof name.text, NUMBERED_KEY "%d", control);
    }
    return name;
}

bool control_from_name(Scheme scheme, const char *name, Control *control) {
    Control end = scheme == SCHEME_PAD ? PAD_CONTROL_COUNT : SDL_NUM_SCANCODES;
    size_t prefix = sizeof NUMBERED_KEY - 1;
    int64_t number = 0;
    if (SDL_strncasecmp(name, NUMBERED_KEY, prefix) == 0 &&
        text_to_int(name + prefix, 0, end - 1, &number)) {
        *control = (Control)number;
        return true;
    }
    for (*control = NO_CONTROL; *control < end; ++*control) {
        const char *given = *control == NO_CONTROL ? "None" : given_name(scheme, *control);
        if (given && SDL_strcasecmp(name, given) == 0) return true;
    }
    return false;
}

ControlText control_label(Scheme scheme, Control control) {
    ControlText label = {""};
    if (control == NO_CONTROL) return label;
    if (scheme == SCHEME_PAD) return control_name(scheme, control);

    SDL_Keycode key = SDL_GetKeyFromScancode((SDL_Scancode)control);
    if (key == '.' || key == ',') { /* too small to be told apart */
        text_copy(label.text, sizeof label.text, key == '.' ? "Period" : "Comma");
    } else if (key > ' ' && key != SDLK_DELETE && utf8proc_codepoint_valid(key)) {
        utf8proc_encode_char(utf8proc_toupper(key), (utf8proc_uint8_t *)label.text);
    } else {
        text_copy(label.text, sizeof label.text,
                  key == SDLK_RETURN ? "Enter" : SDL_GetKeyName(key));
    }
    return label.text[0] ? label : control_name(scheme, control);
}
