/* room.h: what a client and a server tell each other about rooms and the lobby. */
#pragma once

#include "game/scoreboard.h"

enum { ROOM_CODE_SIZE = 16, ROOM_HOST_SIZE = 256, ROOM_MAP_ID_SIZE = 32, ROOM_MAP_NAME_SIZE = 64 };

/* A room offers up to ROOM_MAX_MAPS maps, and plays up to ROOM_MAX_ROTATION of them in turn. */
enum { ROOM_MAX_MAPS = 96, ROOM_MAX_ROTATION = 64 };
enum { ROOM_LONGEST_TIME_LIMIT_S = 24 * 60 * 60, ROOM_HIGHEST_SCORE_LIMIT = 1000000 };

/* These numbers, and those of RoomOrder, are in the protocol: add to the end. */
typedef enum {
    ROOM_JOIN, /* the room with the code, or without a code the main room */
    ROOM_MAKE,
    ROOM_LIST, /* the server sends its listed rooms, and closes the connection */
    ROOM_PURPOSE_COUNT,
} RoomPurpose;

/* Where a hello wants to go. Zeroed, it is the main room. */
typedef struct {
    RoomPurpose purpose;
    char code[ROOM_CODE_SIZE]; /* for ROOM_JOIN */
    bool listed;               /* for ROOM_MAKE */
} RoomRequest;

static inline bool room_request_is_for_main(const RoomRequest *request) {
    return request->purpose == ROOM_JOIN && request->code[0] == '\0';
}

/* How people from outside reach a server. Without a host, its ports are those that it listens on,
 * which Docker or a router may publish under other numbers. */
typedef struct {
    char host[ROOM_HOST_SIZE]; /* a name or an IP address; empty for the one that was dialled */
    int32_t port;              /* the game's; 0 if it is not known */
    int32_t page_port;         /* 0 if the server has no page for browsers */
    bool is_https;             /* a proxy serves the page */
} PublicAddress;

/* What stays the same while a client is in a room. */
typedef struct {
    char code[ROOM_CODE_SIZE]; /* empty in the main room, and in a hosted or local game */
    bool has_lobby;            /* and so an owner */
    bool server_has_rooms;
    int32_t most_players; /* the highest that RoomSettings.max_players and .bots may be */
    PublicAddress address;
} RoomInfo;

/* One of the maps that a room offers. */
typedef struct {
    char id[ROOM_MAP_ID_SIZE]; /* of a built-in map; empty for one from a file */
    char name[ROOM_MAP_NAME_SIZE];
    int32_t width, height; /* in tiles */
} RoomMap;

/* All that an owner sets. */
typedef struct {
    Mode mode;
    bool teams;
    int32_t time_limit_s, score_limit; /* 0 takes the mode's own */
    int32_t max_players;
    int32_t bots;      /* bots are added until there are this many players */
    int32_t bot_level; /* a BotLevel */
    bool listed;       /* it means nothing in a room without a code */
    int32_t rotation_size;
    uint8_t rotation[ROOM_MAX_ROTATION]; /* the numbers of the maps to play, in order */
} RoomSettings;

typedef enum {
    ORDER_NONE,      /* what an order of a later version reads as */
    ORDER_START,     /* from the lobby or a result, without waiting for those who are not ready */
    ORDER_RESTART,   /* the match begins again at once, under the present settings */
    ORDER_TO_LOBBY,  /* the match is abandoned */
    ORDER_KICK,      /* everybody on that slot's connection */
    ORDER_HAND_OVER, /* that slot's connection becomes the owner */
    ORDER_COUNT,
} RoomOrder;

/* One row of a server's list. */
typedef struct {
    char code[ROOM_CODE_SIZE];    /* empty for the main room */
    char owner[PLAYER_NAME_SIZE]; /* empty if it has none */
    char map[ROOM_MAP_NAME_SIZE];
    Mode mode;
    bool teams, in_lobby;
    int32_t players, bots, max_players;
} RoomEntry;

/* A list holds the main room and up to this many listed ones. */
enum { ROOM_LIST_MAX = 64 };

/* What ends a list. */
typedef struct {
    char server_name[64];
    int32_t rooms, max_rooms; /* that players have made, private ones too, and may make */
} RoomTotals;
