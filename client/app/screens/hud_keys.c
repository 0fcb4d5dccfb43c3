#include "app/screens/hud_keys.h"

#include <stdio.h>

int32_t vote_beside(int32_t vote, int step, int32_t ballot_size) {
    if (vote == NO_VOTE) return step > 0 ? 0 : ballot_size - 1;
    return (vote + step + ballot_size) % ballot_size;
}

static const char *label_of(const KeyLabels *labels, Intent intent) {
    return labels->intents[intent].text[0] ? labels->intents[intent].text : NULL;
}

static const char *join_pair(char *to, size_t capacity, const KeyLabels *labels, Intent first) {
    if (!label_of(labels, first) || !label_of(labels, first + 1)) return NULL;
    snprintf(to, capacity, "%s / %s", labels->intents[first].text, labels->intents[first + 1].text);
    return to;
}

static HudKeys keys_of_scheme(KeyLabels *labels, const Bindings *bindings, const Seats *seats,
                              Scheme scheme) {
    bool by_pad = scheme == SCHEME_PAD;
    bool shared = seats_find(seats, DEVICE_SECOND_KEYS) != NO_SEAT;
    for (Intent intent = 0; intent < INTENT_COUNT; intent++)
        labels->intents[intent] =
            control_label(scheme, bindings_first(bindings, scheme, intent, shared));
    labels->join =
        control_label(SCHEME_PAD, bindings_first(bindings, SCHEME_PAD, INTENT_MENU, false));

    return (HudKeys){
        .move =
            by_pad ? "Stick" : join_pair(labels->move, sizeof labels->move, labels, INTENT_LEFT),
        .jump = label_of(labels, INTENT_JUMP),
        .dash = label_of(labels, INTENT_DASH),
        .backstep = label_of(labels, INTENT_BACKSTEP),
        .drop = label_of(labels, INTENT_DOWN),
        .scoreboard = label_of(labels, INTENT_SCORES),
        .chat = label_of(labels, INTENT_CHAT),
        .menu = label_of(labels, INTENT_MENU),
        .ready = label_of(labels, INTENT_READY),
        .join = labels->join.text[0] && seats_count(seats) < MAX_SEATS ? labels->join.text : NULL,
        .follow = join_pair(labels->follow, sizeof labels->follow, labels, INTENT_PREVIOUS),
    };
}

HudKeys hud_keys_of_seat(KeyLabels *labels, const Bindings *bindings, const Seats *seats,
                         int32_t seat, bool by_touch) {
    Device device = seats->devices[seat];
    /* The buttons of a touch screen have their names on them. */
    if (by_touch && device < DEVICE_SECOND_KEYS)
        return (HudKeys){.move = "Left thumb", .follow = "Tap"};
    return keys_of_scheme(labels, bindings, seats, device_scheme(device));
}

HudKeys hud_keys_make(KeyLabels *labels, const Bindings *bindings, const Seats *seats, bool by_pad,
                      int32_t ballot_size, int32_t vote) {
    Device device = seats->devices[seats_first(seats)];
    if (device != NO_DEVICE) by_pad = device >= DEVICE_FIRST_PAD;
    HudKeys keys = keys_of_scheme(labels, bindings, seats, by_pad ? SCHEME_PAD : SCHEME_KEYS);
    for (int32_t choice = 0; choice < int_min(ballot_size, BALLOT_MAX_CHOICES); choice++) {
        keys.votes[choice] = label_of(labels, (Intent)(INTENT_VOTE_1 + choice));
        if (keys.votes[choice] || choice == vote) continue;
        if (choice == vote_beside(vote, -1, ballot_size))
            keys.votes[choice] = label_of(labels, INTENT_PREVIOUS);
        if (choice == vote_beside(vote, 1, ballot_size))
            keys.votes[choice] = label_of(labels, INTENT_NEXT);
    }
    return keys;
}
