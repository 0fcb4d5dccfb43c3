/* scene_facts.h: what the world view, the HUD and the sound ask of a scene. These are safe whatever
 * values a server has put in it. */
#pragma once

#include "netcode/scene.h"

/* NULL unless somebody has that slot. */
static inline const PlayerCard *scene_card(const Scene *scene, int32_t slot) {
    if (slot < 0 || slot >= MATCH_SLOTS || !scene->board->players[slot].present) return NULL;
    return &scene->board->players[slot];
}

/* NO_SEAT unless that body is played on this machine. */
static inline int32_t scene_seat_of(const Scene *scene, int32_t body) {
    for (int32_t seat = 0; seat < MAX_SEATS && body >= 0 && body < MATCH_SLOTS; seat++)
        if (scene->own_slots[seat] == body) return seat;
    return NO_SEAT;
}

static inline bool scene_is_own(const Scene *scene, int32_t slot) {
    return scene_card(scene, slot) && scene_seat_of(scene, slot) != NO_SEAT;
}

static inline bool scene_is_own_side(const Scene *scene, Side side) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerCard *card = scene_card(scene, scene->own_slots[seat]);
        if (!card || card->role == ROLE_SPECTATOR) continue;
        if (side.team != TEAM_NONE ? card->team == side.team : scene->own_slots[seat] == side.slot)
            return true;
    }
    return false;
}

/* The seconds left of the phase, rounded up, and capped at what the HUD's clock can show. */
static inline int32_t scene_seconds_left(const Scene *scene) {
    const int32_t longest = 1000 * 60 - 1;
    int32_t ticks = scene->board->status.ticks_left;
    if (ticks <= 0) return 0;
    return int_min((ticks - 1) / int_max(scene->tuning->tick_rate, 1) + 1, longest);
}
