#include "netcode/ledger.h"

#include <string.h>

void ledger_note(Ledger *ledger, const Rig *rig, const HostEvent *event) {
    ledger->events[event->kind]++;
    switch (event->kind) {
    case HOST_JOINED:
        ledger->may_leave[event->slot] = false;
        ledger->is_new[event->slot] = true;
        break;
    case HOST_LEFT: rig_insist(rig, ledger->may_leave[event->slot], "a seat was lost"); break;
    case HOST_RING_OUT: ledger->fell[event->slot] = true; break;
    case HOST_MATCH_BEGAN: ledger->scores_restart = true; break;
    case HOST_PHASE:
        ledger->scores_restart |= strcmp(event->text, phase_name(PHASE_RESULT)) != 0 &&
                                  strcmp(event->text, phase_name(PHASE_ROUND_OVER)) != 0;
        break;
    default: break;
    }
}

void ledger_check_scores(Ledger *ledger, const Rig *rig) {
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &rig_board(rig)->players[slot];
        PlayerCard *before = &ledger->cards[slot];
        if (!card->present && !before->present) continue;
        if (before->present && !before->is_bot && !ledger->may_leave[slot] &&
            !ledger->is_new[slot]) {
            rig_insist(rig, card->present && strcmp(card->name, before->name) == 0,
                       "a seat changed hands");
            int32_t penalty = ledger->fell[slot] && !card->away;
            rig_insist(rig,
                       ledger->scores_restart || (card->score >= before->score - penalty &&
                                                  card->ring_outs >= before->ring_outs),
                       "a score was lost");
        }
        *before = *card;
        ledger->fell[slot] = ledger->is_new[slot] = false;
    }
    ledger->scores_restart = false;
}

static bool same_card(const PlayerCard *a, const PlayerCard *b) {
    if (!a->present || !b->present) return a->present == b->present;
    return a->is_bot == b->is_bot && a->away == b->away && a->role == b->role &&
           a->team == b->team && a->score == b->score && a->ring_outs == b->ring_outs &&
           a->falls == b->falls && a->queue_place == b->queue_place && a->vote == b->vote &&
           strcmp(a->name, b->name) == 0;
}

void ledger_check_view(const Rig *rig, const Guest *guest) {
    rig_insist(rig, client_state(guest->client) == CLIENT_PLAYING, "a client did not get back in");
    const Scoreboard *shown = guest->scene->board, *board = rig_board(rig);
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        rig_insist(rig, same_card(&shown->players[slot], &board->players[slot]),
                   "a client's scoreboard differs from the server's");
    const MatchStatus *a = &shown->status, *b = &board->status;
    rig_insist(rig,
               a->mode == b->mode && a->phase == b->phase && a->ticks_left == b->ticks_left &&
                   a->round == b->round && a->winner.slot == b->winner.slot &&
                   a->team_scores[TEAM_RED] == b->team_scores[TEAM_RED] &&
                   a->team_scores[TEAM_BLUE] == b->team_scores[TEAM_BLUE],
               "a client's match differs from the server's");
    const TileMap *seen = &guest->scene->stage->map, *map = &rig_world(rig)->map;
    rig_insist(rig,
               seen->width == map->width && seen->height == map->height &&
                   memcmp(seen->cells, map->cells, (size_t)map->width * (size_t)map->height) == 0,
               "a client has another map");

    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!client_seat_in_use(guest->client, seat)) continue;
        HostPlayer player;
        rig_insist(rig,
                   host_player(rig->host, guest->scene->own_slots[seat], &player) &&
                       ip_equal(player.address.ip, guest->config.ip) && !player.card.away,
                   "a client believes in a seat that is not its own");
    }
}
