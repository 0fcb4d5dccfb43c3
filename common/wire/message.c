#include "wire/message.h"

#include "base/utf8.h"
#include "wire/match_assets.h"

#include <assert.h>
#include <string.h>

enum { MAX_PIXEL = BODY_MAX_COORDINATE / FIXED_ONE, LENGTH_MAX_BYTES = 2 };

static void code_clean_text(Stream *stream, char *text, size_t capacity) {
    char raw[SENTENCE_SIZE];
    if (!stream_reads(stream)) {
        stream_text(stream, text, capacity);
        return;
    }
    stream_text(stream, raw, sizeof raw);
    utf8_clean(text, capacity, raw);
}

static int32_t code_seat(Stream *stream, int32_t seat) {
    return stream_count(stream, seat, MAX_SEATS - 1);
}

static int32_t code_slot(Stream *stream, int32_t slot) {
    return stream_count(stream, slot, MATCH_SLOTS - 1);
}

/* For an index whose -1 means "none". */
static int32_t code_optional(Stream *stream, int32_t index, int32_t count) {
    return stream_count(stream, index + 1, count) - 1;
}

static int32_t code_score(Stream *stream, int32_t score) {
    return stream_zigzag(stream, score, INT32_MIN, INT32_MAX);
}

static Team code_team(Stream *stream, Team team) {
    return (Team)stream_enum(stream, team, TEAM_COUNT);
}

static void code_hello(Stream *stream, Hello *hello) {
    hello->protocol_min = stream_varint(stream, hello->protocol_min);
    hello->protocol_max = stream_varint(stream, hello->protocol_max);
    /* A client that has left this version behind may lay out the rest in any way. */
    if (stream_reads(stream) && hello->protocol_min > PROTOCOL_MAX) return;
    hello->rules_version = stream_varint(stream, hello->rules_version);
    stream_bytes(stream, hello->token, sizeof hello->token);
    stream_text(stream, hello->password, sizeof hello->password);
    hello->spectate = stream_bool(stream, hello->spectate);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        hello->has_seat[seat] = stream_bool(stream, hello->has_seat[seat]);
        if (hello->has_seat[seat]) code_clean_text(stream, hello->names[seat], PLAYER_NAME_SIZE);
    }
}

static void code_welcome(Stream *stream, Welcome *welcome) {
    welcome->protocol = stream_varint(stream, welcome->protocol);
    welcome->rules_version = stream_varint(stream, welcome->rules_version);
    welcome->grace_s = stream_count(stream, welcome->grace_s, INT32_MAX);
    code_clean_text(stream, welcome->server_name, sizeof welcome->server_name);
}

static void code_offer(Stream *stream, StageOffer *offer) {
    offer->serial = stream_varint(stream, offer->serial);
    offer->tick = stream_bits(stream, offer->tick, 32);
    offer->size = stream_count(stream, offer->size, STAGE_MAX_BYTES);
    stream_bytes(stream, offer->hash, sizeof offer->hash);
}

static void code_side(Stream *stream, Side *side) {
    side->slot = code_optional(stream, side->slot, MATCH_SLOTS);
    side->team = code_team(stream, side->team);
}

static void code_status(Stream *stream, MatchStatus *status) {
    status->mode = (Mode)stream_enum(stream, status->mode, MODE_COUNT);
    status->teams = stream_bool(stream, status->teams);
    status->phase = (Phase)stream_enum(stream, status->phase, PHASE_COUNT);
    status->paused = stream_bool(stream, status->paused);
    status->clock_runs = stream_bool(stream, status->clock_runs);
    status->ticks_left = stream_count(stream, status->ticks_left, INT32_MAX);
    status->round = stream_count(stream, status->round, INT32_MAX);
    status->score_to_win = stream_count(stream, status->score_to_win, INT32_MAX);
    status->team_scores[TEAM_RED] = code_score(stream, status->team_scores[TEAM_RED]);
    status->team_scores[TEAM_BLUE] = code_score(stream, status->team_scores[TEAM_BLUE]);
    code_side(stream, &status->winner);
    code_side(stream, &status->hill_holder);
    status->hill_contested = stream_bool(stream, status->hill_contested);
    status->doomed_columns = stream_count(stream, status->doomed_columns, TILEMAP_MAX_SIDE);
    status->ballot_size = stream_count(stream, status->ballot_size, BALLOT_MAX_CHOICES);
    for (int32_t i = 0; i < status->ballot_size; i++)
        code_clean_text(stream, status->ballot[i], BALLOT_NAME_SIZE);
}

static void code_scores(Stream *stream, PlayerCard *card) {
    card->score = code_score(stream, card->score);
    card->ring_outs = stream_count(stream, card->ring_outs, INT32_MAX);
    card->falls = stream_count(stream, card->falls, INT32_MAX);
}

static void code_card(Stream *stream, PlayerCard *card) {
    card->present = stream_bool(stream, card->present);
    if (!card->present) return;
    card->is_bot = stream_bool(stream, card->is_bot);
    card->away = stream_bool(stream, card->away);
    card->role = (Role)stream_enum(stream, card->role, ROLE_COUNT);
    card->team = code_team(stream, card->team);
    code_scores(stream, card);
    card->queue_place = stream_count(stream, card->queue_place, MATCH_SLOTS);
    card->vote = code_optional(stream, card->vote, BALLOT_MAX_CHOICES);
    code_clean_text(stream, card->name, sizeof card->name);
}

static void code_ring_out(Stream *stream, RingOut *ring_out) {
    ring_out->tick = stream_bits(stream, ring_out->tick, 32);
    ring_out->body = stream_count(stream, ring_out->body, WORLD_MAX_BODIES - 1);
    ring_out->by_slot = code_optional(stream, ring_out->by_slot, MATCH_SLOTS);
    ring_out->x = PX(stream_zigzag(stream, ring_out->x / FIXED_ONE, -MAX_PIXEL, MAX_PIXEL));
    ring_out->y = PX(stream_zigzag(stream, ring_out->y / FIXED_ONE, -MAX_PIXEL, MAX_PIXEL));
}

/* Each of the three returns false for a type that is not among its own. */
static bool code_request(Stream *stream, Message *message) {
    if (message->type >= MESSAGE_ADD_SEAT && message->type <= MESSAGE_CHOOSE_TEAM)
        message->seat = code_seat(stream, message->seat);
    switch (message->type) {
    case MESSAGE_HELLO: code_hello(stream, &message->hello); break;
    case MESSAGE_LEAVE:
    case MESSAGE_REMOVE_SEAT: break;
    case MESSAGE_STAGE_WANTED:
    case MESSAGE_STAGE_READY:
        message->stage_serial = stream_varint(stream, message->stage_serial);
        break;
    case MESSAGE_ADD_SEAT: code_clean_text(stream, message->name, sizeof message->name); break;
    case MESSAGE_SAY: code_clean_text(stream, message->text, sizeof message->text); break;
    case MESSAGE_VOTE:
        message->choice = code_optional(stream, message->choice, BALLOT_MAX_CHOICES);
        break;
    case MESSAGE_SPECTATE: message->spectating = stream_bool(stream, message->spectating); break;
    case MESSAGE_CHOOSE_TEAM: message->team = code_team(stream, message->team); break;
    default: return false;
    }
    return true;
}

static bool code_reply(Stream *stream, Message *message) {
    switch (message->type) {
    case MESSAGE_WELCOME: code_welcome(stream, &message->welcome); break;
    case MESSAGE_GOODBYE:
        message->goodbye.reason =
            (Goodbye)stream_enum(stream, message->goodbye.reason, GOODBYE_COUNT);
        code_clean_text(stream, message->goodbye.sentence, sizeof message->goodbye.sentence);
        break;
    case MESSAGE_SEAT:
        message->seat = code_seat(stream, message->seat);
        message->slot = code_optional(stream, message->slot, MATCH_SLOTS);
        break;
    case MESSAGE_STAGE_OFFER: code_offer(stream, &message->offer); break;
    case MESSAGE_STAGE_PIECE:
        message->piece.bytes = stream_block(stream, message->piece.bytes, &message->piece.size);
        break;
    default: return false;
    }
    return true;
}

static bool code_news(Stream *stream, Message *message) {
    if (message->type >= MESSAGE_CARD && message->type <= MESSAGE_PING)
        message->slot = code_slot(stream, message->slot);
    switch (message->type) {
    case MESSAGE_STATUS:
        message->match.tick = stream_bits(stream, message->match.tick, 32);
        code_status(stream, &message->match.status);
        break;
    case MESSAGE_CARD: code_card(stream, &message->card); break;
    case MESSAGE_SCORE: code_scores(stream, &message->card); break;
    case MESSAGE_PING: message->ping_ms = stream_count(stream, message->ping_ms, UINT16_MAX); break;
    case MESSAGE_RING_OUT: code_ring_out(stream, &message->ring_out); break;
    case MESSAGE_CHAT:
        message->slot = code_optional(stream, message->slot, MATCH_SLOTS);
        code_clean_text(stream, message->text, sizeof message->text);
        break;
    default: return false;
    }
    return true;
}

static bool code_message(Stream *stream, Message *message) {
    message->type = (MessageType)stream_bits(stream, message->type, 8);
    return code_request(stream, message) || code_reply(stream, message) ||
           code_news(stream, message);
}

void message_encode(EncodedMessage *encoded, const Message *message) {
    uint8_t body[MESSAGE_MAX_BYTES - LENGTH_MAX_BYTES];
    Stream fields = stream_writer(body, sizeof body);
    Message copy = *message;
    code_message(&fields, &copy);
    assert(!fields.failed);

    Stream framed = stream_writer(encoded->bytes, sizeof encoded->bytes);
    size_t size = stream_size(&fields);
    stream_block(&framed, body, &size);
    encoded->size = stream_size(&framed);
}

void message_send(MessageSink sink, const Message *message) {
    EncodedMessage encoded;
    message_encode(&encoded, message);
    sink.put(sink.context, &encoded);
}

MessageResult message_decode(Message *message, const uint8_t *bytes, size_t size) {
    Stream stream = stream_reader(bytes, size);
    memset(message, 0, sizeof *message);
    bool known = code_message(&stream, message);
    if (stream.failed) return MESSAGE_MALFORMED;
    return known ? MESSAGE_READ : MESSAGE_UNKNOWN;
}

bool message_next(Stream *packet, Message *message, MessageResult *result) {
    if (packet->failed || packet->at_bits == packet->size_bits) return false;
    size_t size = 0;
    const uint8_t *bytes = stream_block(packet, NULL, &size);
    *result = message_decode(message, bytes, size);
    return true;
}
