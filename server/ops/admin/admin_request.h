/* admin_request.h: the admin's commands, as words. The program checks them, and the server again.
 */
#pragma once

#include "base/options/options.h"
#include "base/os/os.h"
#include "game/scoreboard.h"
#include "ops/config/bans.h"
#include "wire/room.h"

enum { ADMIN_PROTOCOL_VERSION = 1, ADMIN_MAX_WORDS = 128 };

typedef enum {
    ADMIN_PLAYERS,
    ADMIN_ROOMS,
    ADMIN_KICK,
    ADMIN_BAN,
    ADMIN_UNBAN,
    ADMIN_BANS,
    ADMIN_MUTE,
    ADMIN_UNMUTE,
    ADMIN_PROMOTE,
    ADMIN_DEMOTE,
    ADMIN_LOCK,
    ADMIN_UNLOCK,
    ADMIN_ROLES,
    ADMIN_SAY,
    ADMIN_MAP,
    ADMIN_MODE,
    ADMIN_BOTS,
    ADMIN_PAUSE,
    ADMIN_RESUME,
    ADMIN_RELOAD,
    ADMIN_SETTINGS,
    ADMIN_STOP,
    ADMIN_HELP,
    ADMIN_COMMAND_COUNT,
} AdminCommand;

typedef struct {
    AdminCommand command;
    char target[PATH_SIZE];        /* a player, an address or a map */
    char room[2 * ROOM_CODE_SIZE]; /* a code as it was typed; empty for the main room */
    char reason[BAN_REASON_SIZE];
    int64_t duration_s; /* 0 is for ever; but a kick's is a default, and its 0 is no time */
    OptionList words;
    Mode mode;
    bool teams;
    int32_t count;
} AdminRequest;

extern const OptionTable ADMIN_TABLES[ADMIN_COMMAND_COUNT];

const char *admin_command_name(AdminCommand command);
bool admin_command_find(const char *name, AdminCommand *command, Error *error);

/* Such as "kick PLAYER [--reason TEXT]". */
void admin_command_usage(AdminCommand command, char *text, size_t capacity);

/* The values before any flag is read. */
AdminRequest admin_request_for(AdminCommand command);

/* words[0] is the command. */
bool admin_request_read(AdminRequest *request, int count, char *const *words, Error *error);
