#include "ops/ticker/ticker.h"

#include "base/deflate/deflate.h"
#include "base/os/os.h"
#include "base/text.h"
#include "ops/ticker/game_log.h"

_Static_assert((int)RECORDING_TRACKS > (int)ROOMS_MAX, "a track for each room and the main one");

enum { MODERATOR_BAN_S = 24 * 3600 };

static void on_event(void *context, const HostEvent *event) {
    Ticker *ticker = context;
    if (event->kind == HOST_JOINED) ticker->joins++;
    if (event->kind == HOST_JOINED &&
        known_players_see(&ticker->known, event->id, event->name, os_unix_seconds(), os_now())) {
        atomic_store(&ticker->has_unsaved_players, true);
        ticker->wants_saving = true;
    }
    if (event->kind == HOST_ROOM_MADE) ticker->rooms_made++;
    if (event->kind == HOST_STALLED) {
        /* A stall holds up the whole thread, and each room reports it. */
        if (ticker->has_logged_stall) return;
        ticker->has_logged_stall = true;
    }
    game_log_event(ticker->log, event);
}

static ReplaySink replays_for(void *context, int32_t place, const char *code) {
    const Ticker *ticker = context;
    char prefix[ROOM_CODE_SIZE + 1];
    snprintf(prefix, sizeof prefix, "%s_", code);
    return recorder_track_sink(ticker->recorder, 1 + place, prefix);
}

static bool is_banned(void *context, IpAddress ip, char sentence[SENTENCE_SIZE]) {
    const Ticker *ticker = context;
    const Ban *ban = bans_find(&ticker->bans, ip, os_unix_seconds());
    if (ban) ban_sentence(ban, sentence);
    return ban != NULL;
}

static void recognise(void *context, PlayerId id, Recognition *recognition) {
    const Ticker *ticker = context;
    const KnownPlayer *known = known_players_find(&ticker->known, id);
    if (known) recognition->known_since = known->since;
    recognition->is_moderator = roles_find(&ticker->roles, id) != NULL;
    recognition->is_locked_out = ticker->roles.is_locked && !known && !recognition->is_moderator;
    const Ban *ban = bans_find_player(&ticker->bans, id, os_unix_seconds());
    recognition->is_banned = ban != NULL;
    if (ban) ban_sentence(ban, recognition->ban_sentence);
}

static bool queue_ban(void *context, const Person *person, bool by_address) {
    Ticker *ticker = context;
    int count = atomic_load(&ticker->pending_ban_count);
    if (count == TICKER_PENDING_BANS) return false;
    ticker->pending_bans[count] = (Ban){.range = ip_range_of_key(person->address.ip),
                                        .until = os_unix_seconds() + MODERATOR_BAN_S,
                                        .reason = "by a moderator",
                                        .id = person->id,
                                        .is_id_only = !by_address};
    atomic_store(&ticker->pending_ban_count, count + 1);
    ticker->wants_saving = true;
    return true;
}

bool ticker_open(Ticker *ticker, const HostConfig *config, Transport *transport, uint64_t seed,
                 Error *error) {
    HostHooks hooks = {.context = ticker,
                       .on_event = on_event,
                       .is_banned = is_banned,
                       .recognise = recognise,
                       .ban = queue_ban,
                       .replays = recorder_sink(ticker->recorder),
                       .deflate = deflate_slice};
    ticker->rooms = rooms_create(config, &(RoomsHooks){hooks, replays_for}, transport, seed, error);
    if (!ticker->rooms) return false;
    ticker->opened_at = os_now();
    return true;
}

void ticker_close(Ticker *ticker) {
    rooms_destroy(ticker->rooms);
    ticker->rooms = NULL;
    bans_free(&ticker->bans);
}

void ticker_update(Ticker *ticker) {
    Micros due = rooms_next_update(ticker->rooms);
    bool holds_tick = rooms_hold_tick(ticker->rooms);
    ticker->has_logged_stall = false;
    Micros start = os_now();
    int32_t ticks = rooms_update(ticker->rooms, start);
    if (ticks > 0) {
        /* The tick that sends is charged for the one that was held back for it. Sharing the time
         * out would hide how long the snapshots took. */
        int32_t held = holds_tick && ticks > 1;
        histogram_add(&ticker->tick_time, 0, held);
        histogram_add(&ticker->tick_time, os_now() - start, ticks - held);
        if (due <= start) histogram_add(&ticker->tick_delay, start - due, 1);
    }

    Error failure;
    if (ticker->recorder && recorder_take_failure(ticker->recorder, &failure)) {
        log_event(ticker->log, LOG_WARNING, "recording_failed", NULL, "%s", failure.text);
    }
}

void ticker_say(Ticker *ticker, const char *text) {
    Host *hosts[1 + ROOMS_MAX];
    int32_t count = rooms_all(ticker->rooms, hosts);
    for (int32_t i = 0; i < count; i++) host_say(hosts[i], text);
}

int32_t ticker_list_players(const Host *host, HostPlayer players[MATCH_SLOTS]) {
    int32_t count = 0;
    for (int32_t slot = 0, end = match_slot_end(host_match(host)); slot < end; slot++)
        if (host_player(host, slot, &players[count])) count++;
    return count;
}

static void note_room_players(Observation *observation, const char *code, int32_t count) {
    for (int32_t i = 0; i < count && observation->room_player_count < TRANSPORT_MAX_PEERS; i++) {
        const PlayerCard *card = &observation->players[i].card;
        if (card->is_bot || card->role == ROLE_SPECTATOR) continue;
        RoomPlayer *player = &observation->room_players[observation->room_player_count++];
        text_copy(player->room, sizeof player->room, code);
        text_copy(player->name, sizeof player->name, card->name);
    }
}

/* The main room goes last, so that its players are the ones that stay in the observation. */
static void observe_people(const Ticker *ticker, Observation *observation) {
    Host *hosts[1 + ROOMS_MAX];
    Micros sum = 0, longest = 0;
    int32_t connected = 0;
    observation->room_player_count = 0;
    for (int32_t i = rooms_all(ticker->rooms, hosts) - 1; i >= 0; i--) {
        int32_t count = observation->player_count =
            ticker_list_players(hosts[i], observation->players);
        if (i > 0) note_room_players(observation, host_config(hosts[i]).code, count);
        for (const HostPlayer *player = observation->players; player < observation->players + count;
             player++) {
            if (player->card.is_bot || player->card.away) continue;
            sum += player->round_trip;
            connected++;
            if (player->round_trip > longest) longest = player->round_trip;
        }
    }
    observation->mean_round_trip = connected > 0 ? sum / connected : 0;
    observation->longest_round_trip = longest;
}

void ticker_observe(const Ticker *ticker, Observation *observation) {
    observation->info = rooms_info(ticker->rooms);
    observation->stats = rooms_stats(ticker->rooms);
    observation->tick_time = ticker->tick_time;
    observation->tick_delay = ticker->tick_delay;
    observation->joins = ticker->joins;
    observation->rooms_made = ticker->rooms_made;
    observation->bans = bans_count_in_force(&ticker->bans, os_unix_seconds());
    observation->draining = ticker->draining;
    observation->uptime = os_now() - ticker->opened_at;
    observe_people(ticker, observation);
}
