#include "wire/message.h"

#include "base/utf8.h"
#include "game/modes/modes.h"
#include "wire/stand_in.h"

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

static uint32_t code_enum(Stream *stream, WireEnum kind, uint32_t value, uint32_t count) {
    return stream_enum(stream, stand_in_for(STAND_INS, kind, value, stream->version), count);
}

/* A hello and a welcome come before the version is settled, so each is coded at the one that it
 * names, as far as we speak it. */
static void lower_version(Stream *stream, uint32_t named) {
    if (named < stream->version) stream->version = named < PROTOCOL_MIN ? PROTOCOL_MIN : named;
}

static Team code_team(Stream *stream, Team team) {
    return (Team)code_enum(stream, WIRE_TEAM, team, TEAM_COUNT);
}

static Mode code_mode(Stream *stream, Mode mode) {
    return (Mode)code_enum(stream, WIRE_MODE, mode, MODE_COUNT);
}

static void code_room_request(Stream *stream, RoomRequest *request) {
    request->purpose = (RoomPurpose)stream_enum(stream, request->purpose, ROOM_PURPOSE_COUNT);
    code_clean_text(stream, request->code, sizeof request->code);
    request->listed = stream_bool(stream, request->listed);
}

static void code_hello(Stream *stream, Message *message) {
    Hello *hello = &message->hello;
    hello->protocol_min = stream_varint(stream, hello->protocol_min);
    hello->protocol_max = stream_varint(stream, hello->protocol_max);
    /* A client that has left this version behind may lay out the rest in any way. */
    if (stream_reads(stream) && hello->protocol_min > PROTOCOL_MAX) return;
    lower_version(stream, hello->protocol_max);
    hello->rules_version = stream_varint(stream, hello->rules_version);
    stream_bytes(stream, hello->token, sizeof hello->token);
    stream_text(stream, hello->password, sizeof hello->password);
    hello->spectate = stream_bool(stream, hello->spectate);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        hello->has_seat[seat] = stream_bool(stream, hello->has_seat[seat]);
        if (hello->has_seat[seat]) code_clean_text(stream, hello->names[seat], PLAYER_NAME_SIZE);
    }
    if (stream_since(stream, 2)) code_room_request(stream, &hello->room);
}

static void code_nothing(Stream *stream, Message *message) {
    (void)stream;
    (void)message;
}

static void code_stage_serial(Stream *stream, Message *message) {
    message->answer.serial = stream_varint(stream, message->answer.serial);
}

static void code_stage_wanted(Stream *stream, Message *message) {
    StageAnswer *answer = &message->answer;
    code_stage_serial(stream, message);
    if (!stream_since(stream, 2)) return;
    answer->can_inflate = stream_bool(stream, answer->can_inflate);
    answer->held = stream_count(stream, answer->held, 2 * STAGE_MAX_BYTES);
    answer->held_is_deflated = stream_bool(stream, answer->held_is_deflated);
}

static void code_add_seat(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    code_clean_text(stream, message->name, sizeof message->name);
}

static void code_remove_seat(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
}

static void code_say(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    code_clean_text(stream, message->text, sizeof message->text);
    message->line_number =
        stream_since(stream, 2) ? stream_varint(stream, message->line_number) : 0;
}

static void code_said(Stream *stream, Message *message) {
    message->line_number = stream_varint(stream, message->line_number);
}

static void code_vote(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    message->choice = code_optional(stream, message->choice, BALLOT_MAX_CHOICES);
}

static void code_spectate(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    message->spectating = stream_bool(stream, message->spectating);
}

static void code_choose_team(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    message->team = code_team(stream, message->team);
}

static void code_welcome(Stream *stream, Message *message) {
    Welcome *welcome = &message->welcome;
    welcome->protocol = stream_varint(stream, welcome->protocol);
    lower_version(stream, welcome->protocol);
    welcome->rules_version = stream_varint(stream, welcome->rules_version);
    welcome->grace_s = stream_count(stream, welcome->grace_s, INT32_MAX);
    code_clean_text(stream, welcome->server_name, sizeof welcome->server_name);
}

static void code_goodbye(Stream *stream, Message *message) {
    message->goodbye.reason =
        (Goodbye)code_enum(stream, WIRE_GOODBYE, message->goodbye.reason, GOODBYE_COUNT);
    code_clean_text(stream, message->goodbye.sentence, sizeof message->goodbye.sentence);
}

static void code_seat_answer(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    message->slot = code_optional(stream, message->slot, MATCH_SLOTS);
}

static void code_offer(Stream *stream, Message *message) {
    StageOffer *offer = &message->offer;
    offer->serial = stream_varint(stream, offer->serial);
    offer->tick = stream_bits(stream, offer->tick, 32);
    offer->size = stream_count(stream, offer->size, STAGE_MAX_BYTES);
    stream_bytes(stream, offer->hash, sizeof offer->hash);
    if (stream_since(stream, 2)) {
        offer->head_size = stream_count(stream, offer->head_size, offer->size);
        stream_bytes(stream, offer->tiles_hash, sizeof offer->tiles_hash);
    } else {
        memcpy(offer->tiles_hash, offer->hash, sizeof offer->hash);
    }
    offer->same_match = stream_since(stream, 2) && stream_bool(stream, offer->same_match);
}

static void code_piece(Stream *stream, Message *message) {
    message->piece.bytes = stream_block(stream, message->piece.bytes, &message->piece.size);
}

static void code_deflated_piece(Stream *stream, Message *message) {
    message->piece.percent = stream_count(stream, message->piece.percent, 100);
    code_piece(stream, message);
}

static void code_side(Stream *stream, Side *side) {
    side->slot = code_optional(stream, side->slot, MATCH_SLOTS);
    side->team = code_team(stream, side->team);
}

static void code_status(Stream *stream, Message *message) {
    MatchStatus *status = &message->match.status;
    message->match.tick = stream_bits(stream, message->match.tick, 32);
    status->mode = code_mode(stream, status->mode);
    status->teams = stream_bool(stream, status->teams);
    status->phase = (Phase)code_enum(stream, WIRE_PHASE, status->phase, PHASE_COUNT);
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
    status->in_lobby = stream_since(stream, 2) ? stream_bool(stream, status->in_lobby) : false;
    status->sudden_death = stream_since(stream, 2) && stream_bool(stream, status->sudden_death);
    status->twist =
        stream_since(stream, 2) ? stream_enum(stream, status->twist, TWIST_COUNT) : TWIST_NONE;
}

/* This is the middle of a card, so a new field cannot go here. */
static void code_scores(Stream *stream, PlayerCard *card) {
    card->score = code_score(stream, card->score);
    card->ring_outs = stream_count(stream, card->ring_outs, INT32_MAX);
    card->falls = stream_count(stream, card->falls, INT32_MAX);
}

/* What a later version has added reads as open. */
static void code_color_and_hat(Stream *stream, Outfit *outfit) {
    outfit->color = (int32_t)stream_enum(stream, (uint32_t)outfit->color, OUTFIT_COLORS + 1);
    outfit->hat = (int32_t)stream_enum(stream, (uint32_t)outfit->hat, OUTFIT_HATS + 1);
}

static void code_card(Stream *stream, Message *message) {
    PlayerCard *card = &message->card;
    message->slot = code_slot(stream, message->slot);
    card->present = stream_bool(stream, card->present);
    if (!card->present) return;
    card->is_bot = stream_bool(stream, card->is_bot);
    card->away = stream_bool(stream, card->away);
    card->role = (Role)code_enum(stream, WIRE_ROLE, card->role, ROLE_COUNT);
    card->team = code_team(stream, card->team);
    code_scores(stream, card);
    card->queue_place = stream_count(stream, card->queue_place, MATCH_SLOTS);
    card->vote = code_optional(stream, card->vote, BALLOT_MAX_CHOICES);
    code_clean_text(stream, card->name, sizeof card->name);
    card->ready = stream_since(stream, 2) ? stream_bool(stream, card->ready) : false;
    card->is_owner = stream_since(stream, 2) ? stream_bool(stream, card->is_owner) : false;
    card->wins = stream_since(stream, 2) ? stream_count(stream, card->wins, INT32_MAX) : 0;
    if (!stream_since(stream, 2)) return;
    code_color_and_hat(stream, &card->outfit);
    card->outfit.pattern =
        (int32_t)stream_enum(stream, (uint32_t)card->outfit.pattern, OUTFIT_PATTERNS);
}

static void code_score_change(Stream *stream, Message *message) {
    message->slot = code_slot(stream, message->slot);
    code_scores(stream, &message->card);
}

static void code_ping(Stream *stream, Message *message) {
    message->slot = code_slot(stream, message->slot);
    message->ping_ms = stream_count(stream, message->ping_ms, UINT16_MAX);
}

static void code_ring_out(Stream *stream, Message *message) {
    RingOut *ring_out = &message->ring_out;
    ring_out->tick = stream_bits(stream, ring_out->tick, 32);
    ring_out->body = stream_count(stream, ring_out->body, WORLD_MAX_BODIES - 1);
    ring_out->by_slot = code_optional(stream, ring_out->by_slot, MATCH_SLOTS);
    ring_out->x = PX(stream_zigzag(stream, ring_out->x / FIXED_ONE, -MAX_PIXEL, MAX_PIXEL));
    ring_out->y = PX(stream_zigzag(stream, ring_out->y / FIXED_ONE, -MAX_PIXEL, MAX_PIXEL));
}

static void code_chat(Stream *stream, Message *message) {
    message->slot = code_optional(stream, message->slot, MATCH_SLOTS);
    code_clean_text(stream, message->text, sizeof message->text);
}

static void code_wear(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    code_color_and_hat(stream, &message->outfit);
}

static void code_emote(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    message->emote = (Emote)stream_enum(stream, message->emote, EMOTE_COUNT);
}

static void code_emoted(Stream *stream, Message *message) {
    message->slot = code_slot(stream, message->slot);
    message->emote = (Emote)stream_enum(stream, message->emote, EMOTE_COUNT);
}

static void code_ready(Stream *stream, Message *message) {
    message->seat = code_seat(stream, message->seat);
    message->ready = stream_bool(stream, message->ready);
}

static void code_change_room(Stream *stream, Message *message) {
    RoomSettings *settings = &message->setup.settings;
    settings->mode = code_mode(stream, settings->mode);
    settings->teams = stream_bool(stream, settings->teams);
    settings->time_limit_s = stream_count(stream, settings->time_limit_s, INT32_MAX);
    settings->score_limit = stream_count(stream, settings->score_limit, INT32_MAX);
    settings->max_players = stream_count(stream, settings->max_players, MATCH_MAX_PLAYERS);
    settings->bots = stream_count(stream, settings->bots, MATCH_MAX_PLAYERS);
    settings->bot_level = stream_count(stream, settings->bot_level, INT8_MAX);
    settings->listed = stream_bool(stream, settings->listed);
    settings->rotation_size = stream_count(stream, settings->rotation_size, ROOM_MAX_ROTATION);
    for (int32_t i = 0; i < settings->rotation_size; i++)
        settings->rotation[i] =
            (uint8_t)stream_count(stream, settings->rotation[i], ROOM_MAX_MAPS - 1);
}

static void code_order(Stream *stream, Message *message) {
    message->order = (RoomOrder)stream_enum(stream, message->order, ORDER_COUNT);
    message->slot = code_optional(stream, message->slot, MATCH_SLOTS);
}

static void code_room(Stream *stream, Message *message) {
    RoomInfo *room = &message->room;
    code_clean_text(stream, room->code, sizeof room->code);
    room->has_lobby = stream_bool(stream, room->has_lobby);
    room->server_has_rooms = stream_bool(stream, room->server_has_rooms);
    room->most_players = stream_count(stream, room->most_players, MATCH_MAX_PLAYERS);
    code_clean_text(stream, room->address.host, sizeof room->address.host);
    room->address.port = stream_count(stream, room->address.port, UINT16_MAX);
    room->address.page_port = stream_count(stream, room->address.page_port, UINT16_MAX);
    room->address.is_https = stream_bool(stream, room->address.is_https);
}

static void code_room_map(Stream *stream, Message *message) {
    RoomMap *map = &message->room_map.map;
    message->room_map.number = stream_count(stream, message->room_map.number, ROOM_MAX_MAPS - 1);
    code_clean_text(stream, map->id, sizeof map->id);
    code_clean_text(stream, map->name, sizeof map->name);
    map->width = stream_count(stream, map->width, TILEMAP_MAX_SIDE);
    map->height = stream_count(stream, map->height, TILEMAP_MAX_SIDE);
}

static void code_room_settings(Stream *stream, Message *message) {
    message->setup.may_manage = stream_bool(stream, message->setup.may_manage);
    message->setup.is_answer = stream_bool(stream, message->setup.is_answer);
    code_change_room(stream, message);
}

static void code_room_entry(Stream *stream, Message *message) {
    RoomEntry *entry = &message->room_entry;
    code_clean_text(stream, entry->code, sizeof entry->code);
    code_clean_text(stream, entry->owner, sizeof entry->owner);
    code_clean_text(stream, entry->map, sizeof entry->map);
    entry->mode = code_mode(stream, entry->mode);
    entry->teams = stream_bool(stream, entry->teams);
    entry->in_lobby = stream_bool(stream, entry->in_lobby);
    entry->players = stream_count(stream, entry->players, MATCH_SLOTS);
    entry->bots = stream_count(stream, entry->bots, MATCH_SLOTS);
    entry->max_players = stream_count(stream, entry->max_players, MATCH_MAX_PLAYERS);
}

static void code_room_totals(Stream *stream, Message *message) {
    RoomTotals *totals = &message->room_totals;
    code_clean_text(stream, totals->server_name, sizeof totals->server_name);
    totals->rooms = stream_count(stream, totals->rooms, INT32_MAX);
    totals->max_rooms = stream_count(stream, totals->max_rooms, INT32_MAX);
}

static void code_proof(Stream *stream, Message *message) {
    stream_bytes(stream, message->proof, sizeof message->proof);
}

static void code_moderate(Stream *stream, Message *message) {
    ModerationRequest *request = &message->moderate;
    request->act = (ModerationAct)stream_enum(stream, request->act, MODERATE_COUNT);
    request->slot = code_optional(stream, request->slot, MATCH_SLOTS);
    code_clean_text(stream, request->name, sizeof request->name);
    request->departure = stream_varint(stream, request->departure);
}

static void code_moderation(Stream *stream, Message *message) {
    ModerationView *view = &message->moderation;
    view->vote.is_open = stream_bool(stream, view->vote.is_open);
    view->vote.may_vote = stream_bool(stream, view->vote.may_vote);
    view->vote.yes = stream_count(stream, view->vote.yes, MATCH_SLOTS);
    view->vote.needed = stream_count(stream, view->vote.needed, MATCH_SLOTS);
    code_clean_text(stream, view->vote.name, sizeof view->vote.name);
    view->is_moderator = stream_bool(stream, view->is_moderator);
    if (!view->is_moderator) return;
    stream_bytes(stream, view->muted_slots, sizeof view->muted_slots);
    view->departure_count = stream_count(stream, view->departure_count, SHOWN_DEPARTURES);
    for (int32_t i = 0; i < view->departure_count; i++) {
        ShownDeparture *departure = &view->departures[i];
        departure->number = stream_varint(stream, departure->number);
        departure->muted = stream_bool(stream, departure->muted);
        code_clean_text(stream, departure->name, sizeof departure->name);
    }
}

typedef struct {
    uint32_t since;
    MessageDirection direction;
    void (*code)(Stream *stream, Message *message); /* NULL for a number that no type has */
} MessageKind;

#define MESSAGE_KIND(name, number, since, direction, codec) [name] = {since, direction, codec},
static const MessageKind KINDS[UINT8_MAX + 1] = {MESSAGE_TYPES(MESSAGE_KIND)};

#define MESSAGE_CHECK(name, number, since, direction, codec)                                       \
    _Static_assert((since) >= 1 && (since) <= PROTOCOL_MAX, #name " needs a version we speak");    \
    _Static_assert((number) < 96 || (number) > 127, #name " has a replay record's number");
MESSAGE_TYPES(MESSAGE_CHECK)

MessageDirection message_direction(MessageType type) {
    return KINDS[type].direction;
}

/* Returns false for a type that the stream's version does not have. */
static bool code_message(Stream *stream, Message *message) {
    message->type = (MessageType)stream_bits(stream, message->type, 8);
    const MessageKind *kind = &KINDS[message->type];
    if (!kind->code || kind->since > stream->version) return false;
    stream->version_begun = kind->since;
    kind->code(stream, message);
    return true;
}

bool message_encode(EncodedMessage *encoded, const Message *message, uint32_t protocol) {
    uint8_t body[MESSAGE_MAX_BYTES - LENGTH_MAX_BYTES];
    Stream fields = stream_versioned(stream_writer(body, sizeof body), protocol);
    Message copy = *message;
    encoded->size = 0;
    if (!code_message(&fields, &copy)) return false;
    assert(!fields.failed);

    Stream framed = stream_writer(encoded->bytes, sizeof encoded->bytes);
    size_t size = stream_size(&fields);
    stream_block(&framed, body, &size);
    encoded->size = stream_size(&framed);
    return true;
}

MessageResult message_decode(Message *message, const uint8_t *bytes, size_t size,
                             uint32_t protocol) {
    Stream stream = stream_versioned(stream_reader(bytes, size), protocol);
    memset(message, 0, sizeof *message);
    bool known = code_message(&stream, message);
    if (stream.failed) return MESSAGE_MALFORMED;
    return known ? MESSAGE_READ : MESSAGE_UNKNOWN;
}

bool message_next(Stream *packet, uint32_t protocol, Message *message, MessageResult *result) {
    if (packet->failed || packet->at_bits == packet->size_bits) return false;
    size_t size = 0;
    const uint8_t *bytes = stream_block(packet, NULL, &size);
    *result = message_decode(message, bytes, size, protocol);
    return true;
}
