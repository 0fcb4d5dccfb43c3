#include "wire/scoreboard_sync.h"

#include <string.h>

static bool same_side(Side a, Side b) {
    return a.slot == b.slot && a.team == b.team;
}

static bool same_ballot(const MatchStatus *a, const MatchStatus *b) {
    if (a->ballot_size != b->ballot_size) return false;
    for (int32_t i = 0; i < a->ballot_size; i++)
        if (strcmp(a->ballot[i], b->ballot[i]) != 0) return false;
    return true;
}

static bool same_but_for_the_clock(const MatchStatus *a, const MatchStatus *b) {
    return a->mode == b->mode && a->teams == b->teams && a->phase == b->phase &&
           a->paused == b->paused && a->clock_runs == b->clock_runs && a->round == b->round &&
           a->score_to_win == b->score_to_win &&
           a->team_scores[TEAM_RED] == b->team_scores[TEAM_RED] &&
           a->team_scores[TEAM_BLUE] == b->team_scores[TEAM_BLUE] &&
           same_side(a->winner, b->winner) && same_side(a->hill_holder, b->hill_holder) &&
           a->hill_contested == b->hill_contested && a->doomed_columns == b->doomed_columns &&
           same_ballot(a, b);
}

static bool same_but_for_scores(const PlayerCard *a, const PlayerCard *b) {
    return a->present == b->present && a->is_bot == b->is_bot && a->away == b->away &&
           a->role == b->role && a->team == b->team && a->queue_place == b->queue_place &&
           a->vote == b->vote && strcmp(a->name, b->name) == 0;
}

static bool same_scores(const PlayerCard *a, const PlayerCard *b) {
    return a->score == b->score && a->ring_outs == b->ring_outs && a->falls == b->falls;
}

int32_t scoreboard_sync_ticks_left(const ScoreboardReplica *replica, Tick tick) {
    const MatchStatus *status = &replica->board.status;
    int32_t elapsed = status->clock_runs ? int_max(tick_diff(tick, replica->status_tick), 0) : 0;
    return int_max(status->ticks_left - elapsed, 0);
}

static void apply_and_send(ScoreboardReplica *replica, const Message *message, MessageSink sink) {
    scoreboard_sync_apply(replica, message);
    message_send(sink, message);
}

void scoreboard_sync_send_changes(ScoreboardReplica *replica, const Scoreboard *board, Tick tick,
                                  MessageSink sink) {
    /* Cards go first, so that a status never names a winner whose card the receiver lacks. */
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &board->players[slot];
        const PlayerCard *sent = &replica->board.players[slot];
        if (!card->present && !sent->present) continue;
        bool same_player = same_but_for_scores(card, sent);
        if (same_player && same_scores(card, sent)) continue;
        MessageType type = same_player ? MESSAGE_SCORE : MESSAGE_CARD;
        apply_and_send(replica, &(Message){.type = type, .slot = slot, .card = *card}, sink);
    }
    if (!replica->has_status || !same_but_for_the_clock(&board->status, &replica->board.status) ||
        board->status.ticks_left != scoreboard_sync_ticks_left(replica, tick))
        apply_and_send(replica, &(Message){.type = MESSAGE_STATUS, .match = {tick, board->status}},
                       sink);
}

void scoreboard_sync_send_all(const ScoreboardReplica *replica, MessageSink sink) {
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &replica->board.players[slot];
        if (!card->present) continue;
        message_send(sink, &(Message){.type = MESSAGE_CARD, .slot = slot, .card = *card});
        int32_t ping_ms = replica->pings_ms[slot];
        if (ping_ms > 0)
            message_send(sink, &(Message){.type = MESSAGE_PING, .slot = slot, .ping_ms = ping_ms});
    }
    if (replica->has_status)
        message_send(sink, &(Message){.type = MESSAGE_STATUS,
                                      .match = {replica->status_tick, replica->board.status}});
}

void scoreboard_sync_apply(ScoreboardReplica *replica, const Message *message) {
    PlayerCard *players = replica->board.players;
    switch (message->type) {
    case MESSAGE_STATUS:
        replica->has_status = true;
        replica->status_tick = message->match.tick;
        replica->clock_end = tick_add(message->match.tick, message->match.status.ticks_left);
        replica->board.status = message->match.status;
        break;
    case MESSAGE_CARD:
        players[message->slot] = message->card;
        if (!message->card.present || message->card.is_bot) replica->pings_ms[message->slot] = 0;
        break;
    case MESSAGE_SCORE:
        players[message->slot].score = message->card.score;
        players[message->slot].ring_outs = message->card.ring_outs;
        players[message->slot].falls = message->card.falls;
        break;
    case MESSAGE_PING: replica->pings_ms[message->slot] = (uint16_t)message->ping_ms; break;
    default: break;
    }
}
