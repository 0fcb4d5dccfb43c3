#include "host/tick.h"

#include "game/modes/modes.h"
#include "host/asset_offer.h"
#include "host/input_receive.h"
#include "host/news.h"
#include "host/snapshot_broadcast.h"

#include <inttypes.h>
#include <stdio.h>

#define PING_INTERVAL (2 * SECOND)

void tick_restart_schedule(Host *host) {
    int32_t rate = host->live.assets.tuning.tick_rate;
    host->schedule = host->config.max_rooms > 0 ? schedule_start_in_step(rate, host->now)
                                                : schedule_start(rate, host->now);
}

static bool begin_match(Host *host, const Stage *stage, int32_t entry, Error *error) {
    LiveMatch *live = &host->live;
    HostConfig config = host->config;
    if (entry != NO_ENTRY && config.rotation_modes[entry].is_set) {
        config.rules.mode = config.rotation_modes[entry].mode;
        config.rules.teams = config.rotation_modes[entry].teams;
    }
    if (!live_match_begin(live, &config, stage, error)) return false;
    host->entry = entry;
    broadcast_end_recording(&host->broadcast);
    if (live->assets.tuning.tick_rate != host->schedule.tick_rate) tick_restart_schedule(host);
    host->stats.matches++;
    host->reported_phase = PHASE_COUNT;
    host->setup.has_new_rules = host->setup.has_new_maps = false;
    match_set_in_lobby(live->match, host->config.has_lobby);
    seating_fill_with_bots(&host->seating);
    rotation_offer(&host->rotation, &host->config, live->match);
    FOR_EACH_CONNECTION (connection, &host->connections)
        if (connection->couch != NO_COUCH) asset_offer_make(connection, live, host->now);
    hooks_report(&host->hooks, (HostEvent){.kind = HOST_MATCH_BEGAN,
                                           .slot = NO_SLOT,
                                           .text = live->assets.stage.name,
                                           .other_name = mode_name(config.rules.mode)});
    return true;
}

bool tick_begin_match(Host *host, const Stage *stage, Error *error) {
    return begin_match(host, stage, rotation_entry_of(&host->rotation, stage), error);
}

/* The tuning may have changed since the stage was prepared, so it is checked again. */
bool tick_begin_match_again(Host *host, Error *error) {
    Stage stage;
    if (!stage_copy(&stage, &host->live.stage, error)) return false;
    bool begun = stage_prepare(&stage, &host->config.tuning, error) &&
                 begin_match(host, &stage, host->entry, error);
    stage_free(&stage);
    return begun;
}

static void begin_next_match(Host *host) {
    Error error; /* only memory can fail, and the next tick tries again */
    if (rotation_is_same_again(host->live.match) && tick_begin_match_again(host, &error)) return;
    tick_begin_match(host, rotation_advance(&host->rotation, match_elected(host->live.match)),
                     &error);
}

/* Carries out the owner's order, and puts new settings on show in the lobby. Doing it here lets all
 * the requests of one tick share one new match. Only memory can fail, and the match then goes on.
 */
static void follow_the_owner(Host *host) {
    const MatchStatus *status = &match_scoreboard(host->live.match)->status;
    RoomOrder order = host->lobby.order;
    host->lobby.order = ORDER_NONE;
    bool has_changed = host->setup.has_new_rules || host->setup.has_new_maps;
    if (status->in_lobby ? has_changed : order != ORDER_NONE) {
        Error ignored;
        if (status->phase == PHASE_RESULT && order != ORDER_RESTART)
            begin_next_match(host);
        else if (host->setup.has_new_maps)
            tick_begin_match(host, rotation_advance(&host->rotation, 0), &ignored);
        else
            tick_begin_match_again(host, &ignored);
    }
    if (order == ORDER_TO_LOBBY) lobby_clear_ready(&host->lobby);
    if (order == ORDER_START || order == ORDER_RESTART) lobby_start(&host->lobby);
}

/* The first round is on the map that the match began on, which was voted for. */
static bool change_stage(Host *host) {
    LiveMatch *live = &host->live;
    bool is_first_round = match_scoreboard(live->match)->status.round == 1;
    Error error; /* only memory can fail, and the round is then played on the old stage */
    if (!live_match_change_stage(
            live, is_first_round ? &live->stage : rotation_advance(&host->rotation, 0), &error))
        return false;
    rotation_offer(&host->rotation, &host->config, live->match);
    FOR_EACH_CONNECTION (connection, &host->connections)
        if (connection->couch != NO_COUCH) asset_offer_make(connection, live, host->now);
    return true;
}

/* A 1.0 client's status has neither twists nor sudden death, so it is told of them in its chat. */
static void explain_round_to_version_1(Host *host, const MatchStatus *status) {
    if (!status->sudden_death && status->twist == TWIST_NONE) return;
    char line[CHAT_TEXT_SIZE] = "Sudden death! The last of the leaders on the stage wins.";
    const TwistRule *twist = &TWISTS[status->twist];
    if (!status->sudden_death) snprintf(line, sizeof line, "%s! %s.", twist->title, twist->hint);
    FOR_EACH_CONNECTION (connection, &host->connections)
        if (connection->couch != NO_COUCH && connection->protocol == 1)
            connection_notify(connection, line);
}

static void announce_ring_out(Host *host, const RingOut *ring_out) {
    broadcast_send(&host->broadcast, &(Message){.type = MESSAGE_RING_OUT, .ring_out = *ring_out});
    FOR_EACH_CONNECTION (connection, &host->connections) {
        const Couch *couch = seating_couch_of(&host->seating, connection);
        if (couch && news_is_in_sight(ring_out, &host->live, couch->slots))
            connection->has_urgent_message = true;
    }
    if (ring_out->body >= MATCH_SLOTS) return;
    host->stats.ring_outs++;
    const char *by =
        ring_out->by_slot == NO_SLOT ? "" : live_match_card(&host->live, ring_out->by_slot)->name;
    seating_report(&host->seating,
                   (HostEvent){.kind = HOST_RING_OUT, .slot = ring_out->body, .other_name = by});
}

static void report_phase(Host *host) {
    const MatchStatus *status = &match_scoreboard(host->live.match)->status;
    if (status->phase == host->reported_phase) return;
    host->reported_phase = status->phase;
    if (status->phase == PHASE_RESULT) lobby_count_win(&host->lobby);
    if (status->phase == PHASE_COUNTDOWN) explain_round_to_version_1(host, status);
    HostEvent event = {.kind = HOST_PHASE,
                       .slot = NO_SLOT,
                       .text = phase_name(status->phase),
                       .map = host->live.assets.stage.name,
                       .ids = host->seating.ids};
    if (status->phase == PHASE_RESULT || status->phase == PHASE_ROUND_OVER) {
        if (status->winner.team != TEAM_NONE)
            event.name = team_name(status->winner.team);
        else if (status->winner.slot != NO_SLOT)
            event.name = live_match_card(&host->live, status->winner.slot)->name;
    }
    hooks_report(&host->hooks, event);
}

static void announce_pings(Host *host) {
    if (host->now < host->next_pings) return;
    host->next_pings = host->now + PING_INTERVAL;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const Couch *couch = host->seating.couch_of[slot];
        if (couch && couch->connection && couch->connection->link.measured)
            broadcast_ping(&host->broadcast, slot, couch->connection->link.round_trip);
    }
}

/* A client sends its first input when it has had its first snapshot. */
static void mark_who_is_loading(Host *host) {
    FOR_EACH_CONNECTION (connection, &host->connections) {
        const Couch *couch = seating_couch_of(&host->seating, connection);
        for (int seat = 0; couch && seat < MAX_SEATS; seat++)
            if (couch->slots[seat] != NO_SLOT)
                match_set_loading(host->live.match, couch->slots[seat],
                                  !connection->track.has_heard);
    }
}

/* Returns whether the tick made a frame. */
static bool play_tick(Host *host) {
    LiveMatch *live = &host->live;
    if (host->admission.state == ADMISSION_OPEN) {
        follow_the_owner(host);
        if (match_is_over(live->match)) begin_next_match(host);
    }
    seating_fill_with_bots(&host->seating);
    lobby_step(&host->lobby);
    mark_who_is_loading(host);
    input_receive_count_late(&host->connections, live_match_tick(live) + 1, &host->stats);

    MatchEvents events;
    bool made_frame = live_match_step(live, &events);
    host->stats.ticks++;

    for (int32_t i = 0; i < events.ring_out_count; i++)
        announce_ring_out(host, &events.ring_outs[i]);
    if (match_wants_stage(live->match) && change_stage(host)) made_frame = false;
    report_phase(host);
    if (!made_frame) return false;
    broadcast_scoreboard(&host->broadcast);
    announce_pings(host);
    broadcast_record_frame(&host->broadcast);
    return true;
}

static void skip_stall(Host *host) {
    int64_t skipped = schedule_skip_stall(&host->schedule, host->now);
    if (skipped == 0) return;
    host->stats.skipped_ticks += (uint64_t)skipped;
    char count[24];
    snprintf(count, sizeof count, "%" PRId64, skipped);
    hooks_report(&host->hooks, (HostEvent){.kind = HOST_STALLED, .slot = NO_SLOT, .text = count});
}

/* Returns whether the frame after the one just made is due as well. */
static bool next_frame_is_due(const Host *host) {
    Micros wait =
        (host->live.assets.cadence.interval_ticks - 1) * live_match_tick_length(&host->live);
    return schedule_next_tick(&host->schedule) + wait <= host->now;
}

Micros tick_deadline(const Host *host) {
    Schedule schedule = host->schedule;
    schedule.ticks += host->pairing.holds_tick;
    return schedule_next_tick(&schedule);
}

int32_t tick_play_due(Host *host) {
    skip_stall(host);
    int32_t ticks = 0;
    for (; schedule_next_tick(&host->schedule) <= host->now; ticks++) {
        Micros lateness = host->now - tick_deadline(host);
        host->pairing.holds_tick = false;
        host->stats.late_ticks += lateness >= live_match_tick_length(&host->live);
        host->schedule.ticks++;
        /* When catching up, only the last frame is worth sending. */
        if (play_tick(host) && !next_frame_is_due(host))
            host->stats.snapshots_sent += snapshot_broadcast(
                &host->connections, &host->seating, &host->live, &host->interest, host->now);
    }
    return ticks;
}
