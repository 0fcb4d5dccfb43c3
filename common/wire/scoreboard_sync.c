#include "wire/scoreboard_sync.h"

#include <string.h>

/* The codec decides what counts as a change, so a field that is added to it cannot be forgotten
 * here. Callers first rule out the usual case, in which not a byte has changed. */
static bool encode_alike(const Message *a, const Message *b) {
    EncodedMessage first, second;
    message_encode(&first, a, PROTOCOL_MAX);
    message_encode(&second, b, PROTOCOL_MAX);
    return first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0;
}

/* Padding can only make equal values look different, and encode_alike then corrects that. */
static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static bool same_but_for_the_clock(const MatchStatus *status, const MatchStatus *sent) {
    MatchStatus now = *status;
    now.ticks_left = sent->ticks_left;
    return same_bytes(&now, sent, sizeof now) ||
           encode_alike(&(Message){.type = MESSAGE_STATUS, .match.status = now},
                        &(Message){.type = MESSAGE_STATUS, .match.status = *sent});
}

static void copy_scores(PlayerCard *to, const PlayerCard *from) {
    to->score = from->score;
    to->ring_outs = from->ring_outs;
    to->falls = from->falls;
}

static bool same_but_for_scores(const PlayerCard *card, const PlayerCard *sent) {
    PlayerCard now = *card;
    copy_scores(&now, sent);
    return same_bytes(&now, sent, sizeof now) ||
           encode_alike(&(Message){.type = MESSAGE_CARD, .card = now},
                        &(Message){.type = MESSAGE_CARD, .card = *sent});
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
    case MESSAGE_SCORE: copy_scores(&players[message->slot], &message->card); break;
    case MESSAGE_PING: replica->pings_ms[message->slot] = (uint16_t)message->ping_ms; break;
    default: break;
    }
}
