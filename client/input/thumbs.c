#include "input/thumbs.h"

#include <math.h>

/* A thumb that is not looked at lands beside its button. */
static const float BODY_BUTTON_SLACK = 34, SMALL_BUTTON_SLACK = 6;

/* Those that move a body are placed from the bottom right corner, the others from the top right.
 */
static const ThumbButton BUTTONS[THUMB_BUTTON_COUNT] = {
    {INTENT_JUMP, -72, -76, 44},  {INTENT_DASH, -172, -58, 38}, {INTENT_BACKSTEP, -100, -172, 34},
    {INTENT_MENU, -28, 28, 20},   {INTENT_CHAT, -28, 74, 20},   {INTENT_SCORES, -28, 120, 20},
    {INTENT_EMOTE, -28, 166, 20},
};

ThumbButton thumb_button(int index, WindowSize window) {
    ThumbButton button = BUTTONS[index];
    button.x += window.width;
    button.y += intent_moves_body(button.intent) ? window.height : 0;
    return button;
}

static int nearest_button(PointerEvent at, WindowSize window, bool moves_body) {
    int nearest = -1;
    float least = moves_body ? BODY_BUTTON_SLACK : SMALL_BUTTON_SLACK;
    for (int index = 0; index < THUMB_BUTTON_COUNT; index++) {
        ThumbButton button = thumb_button(index, window);
        float distance = hypotf(at.x - button.x, at.y - button.y) - button.radius;
        if (intent_moves_body(button.intent) != moves_body || distance >= least) continue;
        least = distance;
        nearest = index;
    }
    return nearest;
}

static Finger *find_finger(Thumbs *thumbs, int number) {
    for (Finger *finger = thumbs->fingers; finger < thumbs->fingers + MAX_FINGERS; finger++) {
        if (finger->number == number) return finger;
    }
    return NULL;
}

static bool is_on_small_button(const Finger *finger) {
    return finger->button >= 0 && !intent_moves_body(BUTTONS[finger->button].intent);
}

static void land(Thumbs *thumbs, PointerEvent at, WindowSize window, bool steers) {
    Finger *finger = find_finger(thumbs, 0);
    int button = nearest_button(at, window, false);
    if (button >= 0 && BUTTONS[button].intent == INTENT_EMOTE && !thumbs->has_emotes) button = -1;
    bool is_left = at.x < window.width / 2;
    if (!finger || (button < 0 && (!steers || (is_left && thumbs_stick(thumbs))))) return;
    bool on_stick = button < 0 && is_left;
    if (button < 0 && !is_left) button = nearest_button(at, window, true);
    *finger = (Finger){at.finger, on_stick, button, at.x, at.y, at.x, at.y};
}

/* The stick's middle trails a thumb that goes past its reach, so that turning round is quick. */
static void slide(Finger *finger, PointerEvent to, WindowSize window) {
    finger->x = to.x;
    finger->y = to.y;
    float dx = to.x - finger->from_x, dy = to.y - finger->from_y, distance = hypotf(dx, dy);
    if (finger->on_stick && distance > THUMB_STICK_REACH) {
        finger->from_x = to.x - dx * THUMB_STICK_REACH / distance;
        finger->from_y = to.y - dy * THUMB_STICK_REACH / distance;
    }
    if (!finger->on_stick && !is_on_small_button(finger))
        finger->button = nearest_button(to, window, true);
}

IntentSet thumbs_handle(Thumbs *thumbs, const Event *event, WindowSize window, bool steers) {
    PointerEvent at = event->pointer;
    if (at.finger == 0) return 0;
    if (event->kind == EVENT_POINTER_DOWN) land(thumbs, at, window, steers);
    Finger *finger = find_finger(thumbs, at.finger);
    if (finger && event->kind == EVENT_POINTER_MOVE) slide(finger, at, window);
    if (!finger || event->kind != EVENT_POINTER_UP) return 0;
    finger->number = 0;
    bool taps = is_on_small_button(finger) && nearest_button(at, window, false) == finger->button;
    return taps ? intent_bit(BUTTONS[finger->button].intent) : 0;
}

const Finger *thumbs_stick(const Thumbs *thumbs) {
    for (int i = 0; i < MAX_FINGERS; i++) {
        if (thumbs->fingers[i].number && thumbs->fingers[i].on_stick) return &thumbs->fingers[i];
    }
    return NULL;
}

bool thumbs_hold_button(const Thumbs *thumbs, int index) {
    for (int i = 0; i < MAX_FINGERS; i++) {
        if (thumbs->fingers[i].number && thumbs->fingers[i].button == index) return true;
    }
    return false;
}

ThumbInput thumbs_input(const Thumbs *thumbs) {
    ThumbInput input = {0};
    for (int index = 0; index < THUMB_BUTTON_COUNT; index++) {
        if (intent_moves_body(BUTTONS[index].intent) && thumbs_hold_button(thumbs, index))
            input.held |= intent_bit(BUTTONS[index].intent);
    }
    const Finger *stick = thumbs_stick(thumbs);
    if (stick) {
        input.x = (stick->x - stick->from_x) / THUMB_STICK_REACH;
        input.y = (stick->y - stick->from_y) / THUMB_STICK_REACH;
    }
    return input;
}
