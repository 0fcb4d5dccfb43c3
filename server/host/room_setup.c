#include "host/room_setup.h"

#include "base/text.h"
#include "host/permission.h"

#include <string.h>

static RoomSettings present_settings(const RoomSetup *setup) {
    const HostConfig *config = setup->config;
    RoomSettings settings = {
        .mode = config->rules.mode,
        .teams = config->rules.teams,
        .time_limit_s = int_max(config->rules.time_limit_s, 0),
        .score_limit = int_max(config->rules.score_limit, 0),
        .max_players = config->max_players,
        .bots = int_clamp(config->bots, 0, config->max_players),
        .bot_level = (int32_t)config->bot_level,
        .listed = config->listed,
    };
    int32_t size = setup->catalog ? int_min(setup->rotation->size, ROOM_MAX_ROTATION) : 0;
    for (int32_t i = 0; i < size; i++) {
        int32_t number = map_catalog_find(setup->catalog, &setup->rotation->stages[i]);
        if (number != NOT_IN_CATALOG) settings.rotation[settings.rotation_size++] = (uint8_t)number;
    }
    return settings;
}

static void send_settings(const Couch *couch, const RoomSettings *settings, bool is_answer) {
    if (!couch->connection) return;
    Message message = {
        .type = MESSAGE_ROOM_SETTINGS,
        .setup = {*settings, permission_is_granted(couch, PERMISSION_MANAGE), is_answer},
    };
    connection_send(couch->connection, &message);
}

void room_setup_send(const RoomSetup *setup, const Couch *couch, bool is_answer) {
    RoomSettings settings = present_settings(setup);
    send_settings(couch, &settings, is_answer);
}

void room_setup_send_to_others(const RoomSetup *setup, const Couch *except) {
    RoomSettings settings = present_settings(setup);
    FOR_EACH_COUCH (couch, setup->seating)
        if (couch != except) send_settings(couch, &settings, false);
}

void room_setup_describe(const RoomSetup *setup, const Couch *couch) {
    if (!couch->connection) return;
    const HostConfig *config = setup->config;
    Message message = {
        .type = MESSAGE_ROOM,
        .room = {.has_lobby = config->has_lobby,
                 .server_has_rooms = config->max_rooms > 0,
                 .most_players = setup->most_players,
                 .address = config->public_address},
    };
    const PublicAddress *mapped = &setup->seating->commons->mapped_address;
    if (*mapped->host && !*config->public_address.host) message.room.address = *mapped;
    text_copy(message.room.code, sizeof message.room.code, config->code);
    connection_send(couch->connection, &message);
    for (int32_t number = 0; setup->catalog && number < setup->catalog->size; number++) {
        message = (Message){.type = MESSAGE_ROOM_MAP,
                            .room_map = {number, map_catalog_describe(setup->catalog, number)}};
        connection_send(couch->connection, &message);
    }
    room_setup_send(setup, couch, false);
}

static bool check_limits(const RoomSetup *setup, const RoomSettings *settings, Error *error) {
    if (settings->max_players < 1 || settings->max_players > setup->most_players ||
        settings->bots > setup->most_players)
        return error_set(error, "This room holds 1 to %d players.", (int)setup->most_players);
    if (settings->time_limit_s > ROOM_LONGEST_TIME_LIMIT_S)
        return error_set(error, "The time limit can be a day at most.");
    if (settings->score_limit > ROOM_HIGHEST_SCORE_LIMIT)
        return error_set(error, "The score limit can be %d at most.", ROOM_HIGHEST_SCORE_LIMIT);
    if (settings->bot_level >= BOT_LEVEL_COUNT)
        return error_set(error, "This server has no bots of that level.");
    return true;
}

/* The settings have one mode, so a change of it or of the maps ends the operator's mix of modes. */
static void forget_modes_of_entries(RoomSetup *setup) {
    memset(setup->config->rotation_modes, 0, sizeof setup->config->rotation_modes);
    rotation_offer(setup->rotation, setup->config, setup->seating->live->match);
}

static bool change_maps(RoomSetup *setup, const RoomSettings *settings, Error *error) {
    RoomSettings present = present_settings(setup);
    if (settings->rotation_size == present.rotation_size &&
        memcmp(settings->rotation, present.rotation, (size_t)present.rotation_size) == 0)
        return true;
    Stage stages[ROOM_MAX_ROTATION];
    bool is_chosen[ROOM_MAX_MAPS] = {0};
    int32_t count = 0;
    if (settings->rotation_size == 0) return error_set(error, "Choose at least one map.");
    for (int32_t i = 0; i < settings->rotation_size; i++) {
        int32_t number = settings->rotation[i];
        if (!setup->catalog || number >= setup->catalog->size)
            return error_set(error, "This room has no such map.");
        /* The rotation copies each map, so repeats would let an owner take up memory. */
        if (!is_chosen[number]) stages[count++] = setup->catalog->stages[number];
        is_chosen[number] = true;
    }
    Rotation rotation;
    if (!rotation_init(&rotation, stages, count, error)) return false;
    if (rotation_equal(&rotation, setup->rotation)) {
        rotation_free(&rotation);
        return true;
    }
    rotation_free(setup->rotation);
    *setup->rotation = rotation;
    setup->has_new_maps = true;
    forget_modes_of_entries(setup);
    return true;
}

bool room_setup_change(RoomSetup *setup, const RoomSettings *settings, Error *error) {
    if (!check_limits(setup, settings, error) || !change_maps(setup, settings, error)) return false;
    HostConfig *config = setup->config, before = *config;
    if (settings->mode != config->rules.mode || settings->teams != config->rules.teams)
        forget_modes_of_entries(setup);
    config->rules.mode = settings->mode;
    config->rules.teams = settings->teams;
    config->rules.time_limit_s = settings->time_limit_s;
    config->rules.score_limit = settings->score_limit;
    config->max_players = settings->max_players;
    config->bots = settings->bots;
    config->bot_level = (BotLevel)settings->bot_level;
    config->listed = settings->listed;
    setup->has_new_rules |= !host_config_same_match(config, &before);
    seating_fill_with_bots(setup->seating);
    return true;
}
