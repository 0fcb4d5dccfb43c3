/* bans.h: banned addresses, ranges and players, and their file. Times are Unix seconds. */
#pragma once

#include "base/error.h"
#include "net/player_key.h"
#include "wire/protocol.h"

#include <stddef.h>
#include <stdint.h>

enum { BANS_MAX = 20000, BAN_REASON_SIZE = 160, BANS_VERSION = 2 };

#define BAN_FOREVER INT64_MAX

typedef struct {
    IpAddress ip; /* the network: all bits after the first `bits` are zero */
    int32_t bits;
} IpRange;

typedef struct {
    char text[ADDRESS_TEXT_SIZE + sizeof "/128"];
} IpRangeText;

/* The range that a ban of the player at `ip` covers: all addresses with the same IpKey. */
IpRange ip_range_of_key(IpAddress ip);

/* Reads ADDRESS[/BITS]. An address without BITS stands for its ip_range_of_key. */
bool ip_range_parse(IpRange *range, const char *text, Error *error);
IpRangeText ip_range_text(IpRange range);

typedef struct {
    IpRange range;
    int64_t until;
    char reason[BAN_REASON_SIZE]; /* clean UTF-8 */
    PlayerId id;                  /* if it is set, the ban also hits that player at any address */
    bool is_id_only;              /* the range means nothing */
} Ban;

/* Start with {0}. */
typedef struct {
    Ban *items;
    size_t count, capacity;
} BanList;

void bans_free(BanList *bans);

/* The first replaces any ban of that player, and any of exactly that range that is not another
 * player's. The second replaces nothing. */
bool bans_put(BanList *bans, const Ban *ban, Error *error);

bool bans_add(BanList *bans, const Ban *ban, Error *error);
/* Both return false if there is no ban of exactly that range, or of that player. */
bool bans_remove_player(BanList *bans, PlayerId id);
bool bans_remove(BanList *bans, IpRange range);

/* The ban that keeps `ip` out for longest, or NULL. */
const Ban *bans_find(const BanList *bans, IpAddress ip, int64_t now);
const Ban *bans_find_player(const BanList *bans, PlayerId id, int64_t now);
size_t bans_count_in_force(const BanList *bans, int64_t now);

/* The range or, for a ban of nothing but an id, that. */
IpRangeText ban_target_text(const Ban *ban);
/* What the player is told. */
void ban_sentence(const Ban *ban, char sentence[SENTENCE_SIZE]);

/* Parses the UTF-8 text of a bans file into a new list, and leaves out the bans that have ended. It
 * overwrites parts of `text`. */
bool bans_read(BanList *bans, char *text, const char *file, int64_t now, Error *error);

/* Returns the text of a bans file, which the caller frees, or NULL if memory runs out. */
char *bans_write(const BanList *bans);

bool bans_copy(BanList *copy, const BanList *bans, Error *error);

/* Keeps other servers that share the file from changing it until bans_unlock, so that no change
 * overwrites another. It waits a few seconds at most. */
bool bans_lock(const char *path, intptr_t *lock, Error *error);
void bans_unlock(intptr_t lock);

/* A missing file holds no bans. */
bool bans_load(BanList *bans, const char *path, int64_t now, Error *error);
/* If `path` is a symbolic link, this replaces its target, so that servers can share one file. */
bool bans_save(const BanList *bans, const char *path, Error *error);
