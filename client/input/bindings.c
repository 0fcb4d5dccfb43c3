#include "input/bindings.h"

#include <stddef.h>

static const struct {
    Scheme scheme;
    Intent intent;
    int count;
    Control controls[CONTROLS_PER_INTENT];
} DEFAULTS[] = {
    {SCHEME_KEYS, INTENT_LEFT, 2, {KEY_LEFT, KEY_A}},
    {SCHEME_KEYS, INTENT_RIGHT, 2, {KEY_RIGHT, KEY_D}},
    {SCHEME_KEYS, INTENT_JUMP, 3, {KEY_SPACE, KEY_UP, KEY_W}},
    {SCHEME_KEYS, INTENT_DOWN, 2, {KEY_DOWN, KEY_S}},
    {SCHEME_KEYS, INTENT_DASH, 2, {KEY_X, KEY_J}},
    {SCHEME_KEYS, INTENT_BACKSTEP, 2, {KEY_Z, KEY_K}},
    {SCHEME_KEYS, INTENT_CHAT, 2, {KEY_RETURN, KEY_T}},
    {SCHEME_KEYS, INTENT_SCORES, 1, {KEY_TAB}},
    {SCHEME_KEYS, INTENT_MENU, 1, {KEY_ESCAPE}},
    {SCHEME_KEYS, INTENT_READY, 1, {KEY_R}},
    {SCHEME_KEYS, INTENT_PREVIOUS, 1, {KEY_Q}},
    {SCHEME_KEYS, INTENT_NEXT, 1, {KEY_E}},
    {SCHEME_KEYS, INTENT_VOTE_1, 1, {KEY_1}},
    {SCHEME_KEYS, INTENT_VOTE_2, 1, {KEY_2}},
    {SCHEME_KEYS, INTENT_VOTE_3, 1, {KEY_3}},
    {SCHEME_KEYS, INTENT_VOTE_4, 1, {KEY_4}},
    {SCHEME_KEYS, INTENT_EMOTE, 1, {KEY_F}},
    {SCHEME_KEYS, INTENT_EMOTE_1, 1, {KEY_5}},
    {SCHEME_KEYS, INTENT_EMOTE_2, 1, {KEY_6}},
    {SCHEME_KEYS, INTENT_EMOTE_3, 1, {KEY_7}},
    {SCHEME_KEYS, INTENT_EMOTE_4, 1, {KEY_8}},
    {SCHEME_KEYS, INTENT_NET_GRAPH, 1, {KEY_F3}},
    {SCHEME_KEYS, INTENT_BOXES, 1, {KEY_F4}},
    {SCHEME_KEYS, INTENT_FULLSCREEN, 1, {KEY_F11}},

    {SCHEME_SECOND_KEYS, INTENT_LEFT, 1, {KEY_LEFT}},
    {SCHEME_SECOND_KEYS, INTENT_RIGHT, 1, {KEY_RIGHT}},
    {SCHEME_SECOND_KEYS, INTENT_JUMP, 1, {KEY_UP}},
    {SCHEME_SECOND_KEYS, INTENT_DOWN, 1, {KEY_DOWN}},
    {SCHEME_SECOND_KEYS, INTENT_DASH, 2, {KEY_PERIOD, KEY_KP_2}},
    {SCHEME_SECOND_KEYS, INTENT_BACKSTEP, 2, {KEY_COMMA, KEY_KP_1}},
    {SCHEME_SECOND_KEYS, INTENT_EMOTE, 2, {KEY_SLASH, KEY_KP_3}},

    {SCHEME_PAD, INTENT_LEFT, 1, {PAD_DPAD_LEFT}},
    {SCHEME_PAD, INTENT_RIGHT, 1, {PAD_DPAD_RIGHT}},
    {SCHEME_PAD, INTENT_JUMP, 1, {PAD_A}},
    {SCHEME_PAD, INTENT_DOWN, 1, {PAD_DPAD_DOWN}},
    {SCHEME_PAD, INTENT_DASH, 2, {PAD_X, PAD_RIGHT_TRIGGER}},
    {SCHEME_PAD, INTENT_BACKSTEP, 2, {PAD_B, PAD_LEFT_TRIGGER}},
    {SCHEME_PAD, INTENT_SCORES, 1, {PAD_BACK}},
    {SCHEME_PAD, INTENT_MENU, 1, {PAD_START}},
    {SCHEME_PAD, INTENT_READY, 1, {PAD_Y}},
    {SCHEME_PAD, INTENT_PREVIOUS, 1, {PAD_LEFTSHOULDER}},
    {SCHEME_PAD, INTENT_NEXT, 1, {PAD_RIGHTSHOULDER}},
    {SCHEME_PAD, INTENT_EMOTE, 2, {PAD_DPAD_UP, PAD_RIGHTSTICK}},

    {SCHEME_REPLAY_KEYS, INTENT_PAUSE, 1, {KEY_SPACE}},
    {SCHEME_REPLAY_KEYS, INTENT_FRAME_BACK, 1, {KEY_COMMA}},
    {SCHEME_REPLAY_KEYS, INTENT_FRAME_ON, 1, {KEY_PERIOD}},
    {SCHEME_REPLAY_KEYS, INTENT_SLOWER, 2, {KEY_MINUS, KEY_KP_MINUS}},
    {SCHEME_REPLAY_KEYS, INTENT_FASTER, 2, {KEY_EQUALS, KEY_KP_PLUS}},
    {SCHEME_REPLAY_KEYS, INTENT_TO_START, 1, {KEY_HOME}},
    {SCHEME_REPLAY_KEYS, INTENT_TO_END, 1, {KEY_END}},
};

Bindings bindings_default(void) {
    Bindings bindings;
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) bindings_reset(&bindings, scheme);
    return bindings;
}

void bindings_reset(Bindings *bindings, Scheme scheme) {
    for (Intent intent = 0; intent < INTENT_COUNT; intent++) {
        for (int place = 0; place < CONTROLS_PER_INTENT; place++)
            bindings->controls[scheme][intent][place] = NO_CONTROL;
    }
    for (size_t row = 0; row < sizeof DEFAULTS / sizeof *DEFAULTS; row++) {
        if (DEFAULTS[row].scheme != scheme) continue;
        for (int place = 0; place < DEFAULTS[row].count; place++)
            bindings->controls[scheme][DEFAULTS[row].intent][place] = DEFAULTS[row].controls[place];
    }
}

bool scheme_has_intent(Scheme scheme, Intent intent) {
    if (scheme == SCHEME_SECOND_KEYS) return intent_moves_body(intent) || intent == INTENT_EMOTE;
    return (scheme == SCHEME_REPLAY_KEYS) == (intent >= INTENT_PAUSE);
}

void bindings_assign(Bindings *bindings, Scheme scheme, Intent intent, int place, Control control) {
    for (Intent other = 0; other < INTENT_COUNT; other++) {
        Control *controls = bindings->controls[scheme][other];
        for (int i = 0; i < CONTROLS_PER_INTENT; i++) {
            if (controls[i] == control) controls[i] = NO_CONTROL;
        }
    }
    bindings->controls[scheme][intent][place] = control;
}

bool bindings_find(const Bindings *bindings, Scheme scheme, Control control, Intent *intent) {
    if (scheme != SCHEME_PAD && control == KEY_ESCAPE) {
        *intent = INTENT_MENU;
        return scheme == SCHEME_KEYS;
    }
    for (*intent = 0; *intent < INTENT_COUNT; ++*intent) {
        for (int place = 0; place < CONTROLS_PER_INTENT; place++) {
            if (bindings->controls[scheme][*intent][place] == control) return true;
        }
    }
    return false;
}

Control bindings_first(const Bindings *bindings, Scheme scheme, Intent intent,
                       bool keyboard_shared) {
    for (int place = 0; place < CONTROLS_PER_INTENT; place++) {
        Control control = bindings->controls[scheme][intent][place];
        if (control == NO_CONTROL) continue;
        Intent other;
        bool taken = keyboard_shared && scheme == SCHEME_KEYS &&
                     bindings_find(bindings, SCHEME_SECOND_KEYS, control, &other);
        if (!taken) return control;
    }
    return NO_CONTROL;
}
