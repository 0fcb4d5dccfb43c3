#include "input/control_names.h"

#include "base/text.h"
#include "platform/keyboard.h"

#include <stdio.h>
#include <utf8proc.h>

#define NUMBERED_KEY "Code "

/* Settings files hold these names, so they never change. */
// clang-format off
static const char *const KEY_NAMES[KEY_COUNT] = {
    [KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q",
        "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9",
        "0",
    [KEY_RETURN] = "Return", "Escape", "Backspace", "Tab", "Space",
    [KEY_MINUS] = "Minus", "Equals", "Left Bracket", "Right Bracket", "Backslash",
    [KEY_SEMICOLON] = "Semicolon", "Apostrophe", "Grave", "Comma", "Period", "Slash", "CapsLock",
    [KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [KEY_PRINTSCREEN] = "PrintScreen", "ScrollLock", "Pause",
    [KEY_INSERT] = "Insert", "Home", "PageUp", "Delete", "End", "PageDown", "Right", "Left",
        "Down", "Up",
    [KEY_NUMLOCK] = "Numlock", "Keypad /", "Keypad *", "Keypad -", "Keypad +", "Keypad Enter",
        "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5", "Keypad 6", "Keypad 7",
        "Keypad 8", "Keypad 9", "Keypad 0", "Keypad .",
    [KEY_APPLICATION] = "Application",
    [KEY_LCTRL] = "Left Ctrl", "Left Shift", "Left Alt", "Left GUI", "Right Ctrl", "Right Shift",
        "Right Alt", "Right GUI",
};
// clang-format on

static const char *const PAD_NAMES[PAD_CONTROL_COUNT] = {
    [PAD_A] = "A",
    [PAD_B] = "B",
    [PAD_X] = "X",
    [PAD_Y] = "Y",
    [PAD_BACK] = "Back",
    [PAD_GUIDE] = "Guide",
    [PAD_START] = "Start",
    [PAD_LEFTSTICK] = "L3",
    [PAD_RIGHTSTICK] = "R3",
    [PAD_LEFTSHOULDER] = "LB",
    [PAD_RIGHTSHOULDER] = "RB",
    [PAD_DPAD_UP] = "Up",
    [PAD_DPAD_DOWN] = "Down",
    [PAD_DPAD_LEFT] = "Left",
    [PAD_DPAD_RIGHT] = "Right",
    [PAD_LEFT_TRIGGER] = "LT",
    [PAD_RIGHT_TRIGGER] = "RT",
};

static const char *given_name(Scheme scheme, Control control) {
    return scheme == SCHEME_PAD ? PAD_NAMES[control] : KEY_NAMES[control];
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
    Control end = scheme == SCHEME_PAD ? PAD_CONTROL_COUNT : KEY_COUNT;
    size_t prefix = sizeof NUMBERED_KEY - 1;
    int64_t number = 0;
    char start[sizeof NUMBERED_KEY];
    text_copy(start, sizeof start, name);
    if (text_is_keyword(start, NUMBERED_KEY) && text_to_int(name + prefix, 0, end - 1, &number)) {
        *control = (Control)number;
        return true;
    }
    for (*control = NO_CONTROL; *control < end; ++*control) {
        const char *given = *control == NO_CONTROL ? "None" : given_name(scheme, *control);
        if (given && text_is_keyword(name, given)) return true;
    }
    return false;
}

ControlText control_label(Scheme scheme, Control control) {
    ControlText label = {""};
    if (control == NO_CONTROL) return label;
    if (scheme == SCHEME_PAD) return control_name(scheme, control);

    bool is_keypad = control >= KEY_KP_DIVIDE && control <= KEY_KP_PERIOD;
    int32_t typed = is_keypad ? 0 : key_character(control);
    if (typed == '.' || typed == ',') { /* too small to be told apart */
        text_copy(label.text, sizeof label.text, typed == '.' ? "Period" : "Comma");
    } else if (typed) {
        utf8proc_encode_char(utf8proc_toupper(typed), (utf8proc_uint8_t *)label.text);
    } else if (control == KEY_RETURN) {
        text_copy(label.text, sizeof label.text, "Enter");
    }
    return label.text[0] ? label : control_name(scheme, control);
}
