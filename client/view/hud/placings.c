#include "view/hud/placings.h"

void placings_make(Placings *placings, const HudFrame *frame, Team team) {
    const Ranking *ranking = frame->ranking;
    const PlayerCard *cards = frame->scene->board->players;
    int32_t winner = frame->status->winner.slot;
    placings->count = 0;
    if (scene_card(frame->scene, winner)) placings->rows[placings->count++] = (Placing){winner, 1};
    placings->contenders = placings->count;
    for (int32_t i = 0; i < ranking->count; i++) {
        int32_t slot = ranking->slots[i], place = placings->count + 1;
        if (slot == winner || (team != TEAM_NONE && cards[slot].team != team)) continue;
        const Placing *above = placings->count > 0 ? &placings->rows[placings->count - 1] : NULL;
        if (above && above->slot != winner && cards[above->slot].score == cards[slot].score)
            place = above->place;
        bool contended = i < ranking->count - ranking->queued;
        placings->rows[placings->count++] = (Placing){slot, contended ? place : 0};
        placings->contenders += contended;
    }
}

static const struct {
    const char *title;
    bool counts_falls;
    int32_t sign; /* 1 if the most win it, and -1 if the fewest do */
} AWARDS[MAX_AWARDS] = {{"Bulldozer", false, 1}, {"Rock", true, -1}, {"Frequent flyer", true, 1}};

int32_t placings_awards(const Placings *placings, const Scene *scene, Award awards[MAX_AWARDS]) {
    int32_t given = 0;
    for (int32_t kind = 0; kind < MAX_AWARDS && placings->contenders > 1; kind++) {
        int32_t holder = NO_SLOT, holders = 0, record = 0;
        for (int32_t i = 0; i < placings->contenders; i++) {
            const PlayerCard *card = &scene->board->players[placings->rows[i].slot];
            int32_t count = AWARDS[kind].counts_falls ? card->falls : card->ring_outs;
            int64_t lead = AWARDS[kind].sign * ((int64_t)count - record);
            if (i > 0 && lead < 0) continue;
            holders = i > 0 && lead == 0 ? holders + 1 : 1;
            if (holders == 1 || scene_is_own(scene, placings->rows[i].slot))
                holder = placings->rows[i].slot;
            record = count;
        }
        if (holders == placings->contenders) continue;
        awards[given++] = (Award){
            holder, holders,
            hud_words("%s: %s %s%s", AWARDS[kind].title, hud_number(record).text,
                      AWARDS[kind].counts_falls ? "fall" : "ring-out", record == 1 ? "" : "s")};
    }
    return given;
}
