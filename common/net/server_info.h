/* server_info.h: what a server tells anybody who asks, without a connection. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SERVER_NAME_SIZE = 64, SERVER_INFO_MAP_SIZE = 64, SERVER_INFO_WORD_SIZE = 16 };

typedef struct {
    uint64_t instance; /* random for each run: tells one server at two addresses from two servers */
    char name[SERVER_NAME_SIZE];
    char map[SERVER_INFO_MAP_SIZE];
    char mode[SERVER_INFO_WORD_SIZE];
    char phase[SERVER_INFO_WORD_SIZE];
    char version[SERVER_INFO_WORD_SIZE];
    uint32_t tick;
    uint16_t players, bots, spectators, max_players;
    uint16_t rooms, max_rooms; /* that players have made, and may make; 0 from a 1.0 server */
    uint16_t protocol_min, protocol_max;
    bool needs_password, teams, paused, asleep;
} ServerInfo;
