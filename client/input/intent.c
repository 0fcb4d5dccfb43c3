#include "input/intent.h"

static const struct {
    const char *name, *label;
} INTENTS[] = {
    [INTENT_LEFT] = {"left", "Left"},
    [INTENT_RIGHT] = {"right", "Right"},
    [INTENT_JUMP] = {"jump", "Jump"},
    [INTENT_DOWN] = {"drop", "Drop"},
    [INTENT_DASH] = {"dash", "Dash"},
    [INTENT_BACKSTEP] = {"backstep", "Backstep"},
    [INTENT_CHAT] = {"chat", "Chat"},
    [INTENT_SCORES] = {"scores", "Scores"},
    [INTENT_MENU] = {"menu", "Menu"},
    [INTENT_READY] = {"ready", "Ready, in a lobby"},
    [INTENT_PREVIOUS] = {"previous", "Previous player or map"},
    [INTENT_NEXT] = {"next", "Next player or map"},
    [INTENT_VOTE_1] = {"vote-1", "Vote for map 1"},
    [INTENT_VOTE_2] = {"vote-2", "Vote for map 2"},
    [INTENT_VOTE_3] = {"vote-3", "Vote for map 3"},
    [INTENT_VOTE_4] = {"vote-4", "Vote for map 4"},
    [INTENT_EMOTE] = {"emote", "Pick an emote"},
    [INTENT_EMOTE_1] = {"emote-1", "Emote: smile"},
    [INTENT_EMOTE_2] = {"emote-2", "Emote: laugh"},
    [INTENT_EMOTE_3] = {"emote-3", "Emote: cry"},
    [INTENT_EMOTE_4] = {"emote-4", "Emote: rage"},
    [INTENT_NET_GRAPH] = {"net-graph", "Net graph"},
    [INTENT_BOXES] = {"boxes", "Boxes"},
    [INTENT_FULLSCREEN] = {"fullscreen", "Fullscreen"},
    [INTENT_PAUSE] = {"pause", "Pause"},
    [INTENT_FRAME_BACK] = {"frame-back", "One frame back"},
    [INTENT_FRAME_ON] = {"frame-on", "One frame on"},
    [INTENT_SLOWER] = {"slower", "Slower"},
    [INTENT_FASTER] = {"faster", "Faster"},
    [INTENT_TO_START] = {"start", "To the start"},
    [INTENT_TO_END] = {"end", "To the end"},
};
_Static_assert(sizeof INTENTS / sizeof *INTENTS == INTENT_COUNT, "one row per intent");

const char *intent_name(Intent intent) {
    return INTENTS[intent].name;
}

const char *intent_label(Intent intent) {
    return INTENTS[intent].label;
}
