/* roles.h: who the moderators are, whether the server is locked, and their file. */
#pragma once

#include "game/scoreboard.h"
#include "net/player_key.h"
#include "ops/config/line_file.h"

enum { ROLES_MAX_MODERATORS = 256 };

typedef struct {
    PlayerId id;
    char name[PLAYER_NAME_SIZE]; /* only a reminder for the operator */
} Moderator;

/* Start with {0}. */
typedef struct {
    bool is_locked;
    int32_t count;
    Moderator moderators[ROLES_MAX_MODERATORS];
} Roles;

/* Returns NULL for anybody who is no moderator. */
const Moderator *roles_find(const Roles *roles, PlayerId id);
bool roles_promote(Roles *roles, PlayerId id, const char *name, Error *error);
/* Returns false if that player was no moderator. */
bool roles_demote(Roles *roles, PlayerId id);

/* Its context is the Roles to add to. */
extern const LineFormat ROLES_FORMAT;
/* Returns text that the caller frees, or NULL if memory runs out. */
char *roles_write(const Roles *roles);
