#include "app/match_view.h"

#include <string.h>

bool stand_open(Stand *stand) {
    stand->arena = arena_create();
    stand->hud = hud_create();
    return stand->arena && stand->hud;
}

void stand_close(Stand *stand) {
    if (stand->arena) arena_destroy(stand->arena);
    if (stand->hud) hud_destroy(stand->hud);
}

void stand_reset(Stand *stand) {
    arena_reset(stand->arena);
    hud_reset(stand->hud);
    memset(stand->muted, 0, sizeof stand->muted);
    memset(&stand->board, 0, sizeof stand->board);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) stand->own_slots[seat] = NO_SLOT;
    stand->boxes = false;
    stand->options = hud_default_options();
    stand->options.muted = stand->muted;
}

void stand_cue(Stand *stand, const Cue *cue, Audio *audio) {
    bool by_player = cue->kind == CUE_CHAT && cue->body >= 0 && cue->body < MATCH_SLOTS;
    if (by_player && stand->muted[cue->body]) return;
    Rect seen = arena_visible(stand->arena);
    arena_cue(stand->arena, stand->scene, cue);
    hud_cue(stand->hud, stand->scene, cue);
    audio_play_cue(audio, stand->scene, cue, (Earshot){seen.x, seen.y, seen.w, seen.h});
}

static bool can_be_followed(const Stand *stand, int32_t slot) {
    if (slot == NO_SLOT) return true;
    const PlayerCard *card = &stand->board.players[slot];
    return card->present && card->role == ROLE_PLAYING;
}

void stand_take_scene(Stand *stand) {
    stand->board = *stand->scene->board;
    memcpy(stand->own_slots, stand->scene->own_slots, sizeof stand->own_slots);
    const PlayerCard *cards = stand->board.players;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        if (cards[slot].present && strcmp(cards[slot].name, stand->muted_names[slot]) != 0)
            stand->muted[slot] = false;
    }
    int32_t followed = stand->options.follow_slot;
    if (followed != NO_SLOT && !cards[followed].present) stand->options.follow_slot = NO_SLOT;
}

void stand_update(Stand *stand, Micros match_elapsed, Micros real_elapsed) {
    arena_update(stand->arena, stand->scene, match_elapsed);
    hud_update(stand->hud, stand->scene, &stand->options, real_elapsed);
}

void stand_draw(Stand *stand, Painter *painter, bool shake) {
    ArenaOptions options = arena_default_options();
    options.shake = shake;
    options.boxes = stand->boxes;
    options.follow_slot = stand->options.follow_slot;
    arena_draw(stand->arena, painter, stand->scene, &options);
    hud_draw(stand->hud, painter, stand->scene, &stand->options);
}

void stand_follow_next(Stand *stand, int step) {
    enum { PLACES = MATCH_SLOTS + 1 };
    int32_t *slot = &stand->options.follow_slot;
    do {
        *slot = (*slot + 1 + step + PLACES) % PLACES - 1;
    } while (!can_be_followed(stand, *slot));
}

void stand_set_muted(Stand *stand, int32_t slot, bool muted) {
    stand->muted[slot] = muted;
    memcpy(stand->muted_names[slot], stand->board.players[slot].name, PLAYER_NAME_SIZE);
}
