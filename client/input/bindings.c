#include "input/bindings.h"

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) SDL_CONTROLLER_BUTTON_##name

static const struct {
    Scheme scheme;
    Intent intent;
    int count;
    Control controls[CONTROLS_PER_INTENT];
} DEFAULTS[] = {
    {SCHEME_KEYS, INTENT_LEFT, 2, {KEY(LEFT), KEY(A)}},
    {SCHEME_KEYS, INTENT_RIGHT, 2, {KEY(RIGHT), KEY(D)}},
    {SCHEME_KEYS, INTENT_JUMP, 3, {KEY(SPACE), KEY(UP), KEY(W)}},
    {SCHEME_KEYS, INTENT_DOWN, 2, {KEY(DOWN), KEY(S)}},
    {SCHEME_KEYS, INTENT_DASH, 2, {KEY(X), KEY(J)}},
    {SCHEME_KEYS, INTENT_BACKSTEP, 2, {KEY(Z), KEY(K)}},
    {SCHEME_KEYS, INTENT_CHAT, 2, {KEY(RETURN), KEY(T)}},
    {SCHEME_KEYS, INTENT_SCORES, 1, {KEY(TAB)}},
    {SCHEME_KEYS, INTENT_MENU, 1, {KEY(ESCAPE)}},
    {SCHEME_KEYS, INTENT_PREVIOUS, 1, {KEY(Q)}},
    {SCHEME_KEYS, INTENT_NEXT, 1, {KEY(E)}},
    {SCHEME_KEYS, INTENT_VOTE_1, 1, {KEY(1)}},
    {SCHEME_KEYS, INTENT_VOTE_2, 1, {KEY(2)}},
    {SCHEME_KEYS, INTENT_VOTE_3, 1, {KEY(3)}},
    {SCHEME_KEYS, INTENT_VOTE_4, 1, {KEY(4)}},
    {SCHEME_KEYS, INTENT_NET_GRAPH, 1, {KEY(F3)}},
    {SCHEME_KEYS, INTENT_BOXES, 1, {KEY(F4)}},
    {SCHEME_KEYS, INTENT_FULLSCREEN, 1, {KEY(F11)}},

    {SCHEME_SECOND_KEYS, INTENT_LEFT, 1, {KEY(LEFT)}},
    {SCHEME_SECOND_KEYS, INTENT_RIGHT, 1, {KEY(RIGHT)}},
    {SCHEME_SECOND_KEYS, INTENT_JUMP, 1, {KEY(UP)}},
    {SCHEME_SECOND_KEYS, INTENT_DOWN, 1, {KEY(DOWN)}},
    {SCHEME_SECOND_KEYS, INTENT_DASH, 2, {KEY(PERIOD), KEY(KP_2)}},
    {SCHEME_SECOND_KEYS, INTENT_BACKSTEP, 2, {KEY(COMMA), KEY(KP_1)}},

    {SCHEME_PAD, INTENT_LEFT, 1, {PAD(DPAD_LEFT)}},
    {SCHEME_PAD, INTENT_RIGHT, 1, {PAD(DPAD_RIGHT)}},
    {SCHEME_PAD, INTENT_JUMP, 1, {PAD(A)}},
    {SCHEME_PAD, INTENT_DOWN, 1, {PAD(DPAD_DOWN)}},
    {SCHEME_PAD, INTENT_DASH, 2, {PAD(X), PAD_RIGHT_TRIGGER}},
    {SCHEME_PAD, INTENT_BACKSTEP, 2, {PAD(B), PAD_LEFT_TRIGGER}},
    {SCHEME_PAD, INTENT_SCORES, 1, {PAD(BACK)}},
    {SCHEME_PAD, INTENT_MENU, 1, {PAD(START)}},
    {SCHEME_PAD, INTENT_PREVIOUS, 1, {PAD(LEFTSHOULDER)}},
    {SCHEME_PAD, INTENT_NEXT, 1, {PAD(RIGHTSHOULDER)}},

    {SCHEME_REPLAY_KEYS, INTENT_PAUSE, 1, {KEY(SPACE)}},
    {SCHEME_REPLAY_KEYS, INTENT_FRAME_BACK, 1, {KEY(COMMA)}},
    {SCHEME_REPLAY_KEYS, INTENT_FRAME_ON, 1, {KEY(PERIOD)}},
    {SCHEME_REPLAY_KEYS, INTENT_SLOWER, 2, {KEY(MINUS), KEY(KP_MINUS)}},
    {SCHEME_REPLAY_KEYS, INTENT_FASTER, 2, {KEY(EQUALS), KEY(KP_PLUS)}},
    {SCHEME_REPLAY_KEYS, INTENT_TO_START, 1, {KEY(HOME)}},
    {SCHEME_REPLAY_KEYS, INTENT_TO_END, 1, {KEY(END)}},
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
    for (size_t row = 0; row < SDL_arraysize(DEFAULTS); row++) {
        if (DEFAULTS[row].scheme != scheme) continue;
        for (int place = 0; place < DEFAULTS[row].count; place++)
            bindings->controls[scheme][DEFAULTS[row].intent][place] = DEFAULTS[row].controls[place];
    }
}

bool scheme_has_intent(Scheme scheme, Intent intent) {
    if (scheme == SCHEME_SECOND_KEYS) return intent_moves_body(intent);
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
    if (scheme != SCHEME_PAD && control == SDL_SCANCODE_ESCAPE) {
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
