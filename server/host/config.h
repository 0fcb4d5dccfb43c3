/* config.h: all that an operator decides about one host. */
#pragma once

#include "game/bots/bots.h"
#include "maps/stage.h"
#include "net/transport.h"
#include "wire/protocol.h"
#include "wire/room.h"

enum { HOST_MAX_ROTATION = ROOM_MAX_ROTATION };

/* What a map of the rotation is played as. Zeroed, it follows the rules. */
typedef struct {
    bool is_set, teams;
    Mode mode;
} EntryMode;

typedef struct {
    char name[SERVER_NAME_SIZE];
    char motd[CHAT_TEXT_SIZE];    /* shown to each who joins; may be empty */
    char password[PASSWORD_SIZE]; /* empty for none */
    int32_t max_players, max_spectators;
    int32_t max_per_address; /* connections; loopback is exempt */
    int32_t bots;            /* bots are added until there are this many players */
    BotLevel bot_level;
    int32_t snapshot_rate;     /* a snapshot goes out every tick_rate / this ticks, rounded */
    int32_t reconnect_grace_s; /* how long a dropped player's seat is kept */
    MatchRules rules;
    Tuning tuning;
    const Stage *rotation; /* prepared under `tuning`; the host copies them */
    int32_t rotation_size;
    EntryMode rotation_modes[HOST_MAX_ROTATION]; /* a room with a lobby ignores them */
    Tick first_tick;                             /* tests start just below the wrap */

    /* With a lobby, the first to join owns the room, and can change the rules, the bots, the
     * rotation and, up to its first value, max_players. The built-in maps are on offer as well. */
    bool has_lobby;
    char code[ROOM_CODE_SIZE]; /* of a room that a player has made */
    bool listed;

    /* These are for a server with rooms (rooms/rooms.h). */
    int32_t max_rooms, max_rooms_per_address, max_room_players;
    PublicAddress public_address;
} HostConfig;

/* Gives a default for everything but the rotation. */
HostConfig host_default_config(void);

/* Copies all but the rotation, cleaning the name and padding the password with zeros. */
void host_config_copy(HostConfig *copy, const HostConfig *config);

/* Returns whether a match would be played alike under both, on the same map. */
bool host_config_same_match(const HostConfig *a, const HostConfig *b);
