#include "app/match_view.h"

#include "input/thumbs.h"

#include <string.h>

/* On a phone the match is drawn larger, on a canvas of this height, which the result just fits. */
enum { SHORT_HUD_HEIGHT = 540 };

bool match_view_open(MatchView *match_view) {
    match_view->world_view = world_view_create();
    match_view->hud = hud_create();
    match_view->rerun = rerun_create();
    return match_view->world_view && match_view->rerun && match_view->hud;
}

void match_view_close(MatchView *match_view) {
    if (match_view->world_view) world_view_destroy(match_view->world_view);
    if (match_view->hud) hud_destroy(match_view->hud);
    rerun_destroy(match_view->rerun);
    ballot_maps_free(&match_view->ballot_maps);
}

void match_view_reset(MatchView *match_view) {
    world_view_reset(match_view->world_view);
    hud_reset(match_view->hud);
    rerun_reset(match_view->rerun);
    ballot_maps_free(&match_view->ballot_maps);
    memset(match_view->muted, 0, sizeof match_view->muted);
    memset(&match_view->board, 0, sizeof match_view->board);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) match_view->own_slots[seat] = NO_SLOT;
    match_view->boxes = false;
    match_view->options = hud_default_options();
    match_view->options.muted = match_view->muted;
}

void match_view_cue(MatchView *match_view, const Cue *cue, Audio *audio) {
    bool by_player = (cue->kind == CUE_CHAT || cue->kind == CUE_EMOTE) && cue->body >= 0 &&
                     cue->body < MATCH_SLOTS;
    if (by_player && match_view->muted[cue->body]) return;
    Rect seen = world_view_visible(match_view->world_view);
    world_view_cue(match_view->world_view, match_view->scene, cue);
    hud_cue(match_view->hud, match_view->scene, cue);
    rerun_cue(match_view->rerun, cue);
    audio_play_cue(audio, match_view->scene, cue, (Earshot){seen.x, seen.y, seen.w, seen.h});
}

static bool can_be_followed(const MatchView *match_view, int32_t slot) {
    if (slot == NO_SLOT) return true;
    const PlayerCard *card = &match_view->board.players[slot];
    return card->present && card->role == ROLE_PLAYING;
}

void match_view_take_scene(MatchView *match_view) {
    match_view->board = *match_view->scene->board;
    memcpy(match_view->own_slots, match_view->scene->own_slots, sizeof match_view->own_slots);
    const PlayerCard *cards = match_view->board.players;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        if (cards[slot].present && strcmp(cards[slot].name, match_view->muted_names[slot]) != 0)
            match_view->muted[slot] = false;
    }
    ballot_maps_find(&match_view->ballot_maps, match_view->scene,
                     match_view->options.ballot_stages);
    int32_t followed = match_view->options.follow_slot;
    if (followed != NO_SLOT && !cards[followed].present) match_view->options.follow_slot = NO_SLOT;
}

void match_view_update(MatchView *match_view, Micros match_elapsed, Micros real_elapsed) {
    world_view_update(match_view->world_view, match_view->scene, match_elapsed);
    rerun_update(match_view->rerun, match_view->scene, match_elapsed);
    hud_update(match_view->hud, match_view->scene, &match_view->options, real_elapsed);
}

int32_t match_view_vote_at(const MatchView *match_view, float across, float down) {
    Rect canvas = match_view->hud_canvas;
    return hud_vote_at(match_view->hud, (Point){across * canvas.w, down * canvas.h});
}

void match_view_draw(MatchView *match_view, const Ui *ui, bool shake) {
    Painter *painter = ui->painter;
    painter_set_min_height(painter, ui_is_short(ui) ? SHORT_HUD_HEIGHT : CANVAS_MIN_HEIGHT);
    WorldViewOptions options = world_view_default_options();
    options.shake = shake;
    options.boxes = match_view->boxes;
    options.follow_slot = match_view->options.follow_slot;
    world_view_draw(match_view->world_view, painter, match_view->scene, &options);
    /* The open chat must meet its field, which is a widget. */
    if (match_view->options.chat_open && match_view->board.status.phase != PHASE_RESULT)
        painter_set_min_height(painter, ui_canvas_height(ui));
    float units_per_point = painter_canvas(painter).w / window_size(ui->window).width;
    match_view->options.corner_inset = ui->by_touch ? THUMB_COLUMN_WIDTH * units_per_point : 0;
    match_view->options.stick_height = ui->by_touch ? THUMB_STICK_TOP * units_per_point : 0;
    match_view->hud_canvas = painter_canvas(painter);
    hud_draw(match_view->hud, painter, match_view->scene, &match_view->options);
    if (!match_view->options.chat_open)
        rerun_draw(match_view->rerun, painter, hud_rerun_window(match_view->hud));
}

void match_view_follow_next(MatchView *match_view, int step) {
    enum { PLACES = MATCH_SLOTS + 1 };
    int32_t *slot = &match_view->options.follow_slot;
    do {
        *slot = (*slot + 1 + step + PLACES) % PLACES - 1;
    } while (!can_be_followed(match_view, *slot));
}

void match_view_set_muted(MatchView *match_view, int32_t slot, bool muted) {
    match_view->muted[slot] = muted;
    memcpy(match_view->muted_names[slot], match_view->board.players[slot].name, PLAYER_NAME_SIZE);
}
