/* data_dir.h: the folder that a server keeps its files in. A server runs without one too. */
#pragma once

#include "base/os/os_service.h"
#include "net/address.h"
#include "net/secure/identity.h"
#include "ops/config/bans.h"
#include "ops/config/line_file.h"
#include "ops/support/log.h"

#define DATA_ADMIN_SOCKET "admin.sock"
#define DATA_BANS "bans.txt"
#define DATA_IDENTITY "identity.key"
#define DATA_KNOWN_PLAYERS "known-players.txt"
#define DATA_RECORDINGS "recordings"
#define DATA_ROLES "roles.txt"

typedef struct {
    char text[PATH_SIZE];
} DataPath;

typedef struct {
    char path[PATH_SIZE]; /* empty if there is no folder at all */
    bool writable, claimed;
    intptr_t claim;
} DataDir;

/* Makes and locks the folder, and notes the server's address in it. Fails only if another server
 * has it; for a folder that cannot be written it logs what that costs. */
bool data_dir_open(DataDir *dir, const char *path, NetAddress address, Log *log, Error *error);
void data_dir_close(DataDir *dir);

/* Whether the admin socket may be made in it. That can work on a disk that is too full for files.
 */
bool data_dir_is_ours(const DataDir *dir);

/* Whether the folder is still the one that was opened, and has not been deleted or unmounted. */
bool data_dir_is_in_place(const DataDir *dir);

DataPath data_dir_file(const DataDir *dir, const char *name);

/* Loads the key, or makes one. `own_file` is the operator's choice of file, or empty. Both of these
 * fail for a damaged file, and leave it as it is. */
bool data_dir_identity(const DataDir *dir, const char *own_file, Identity *identity, Log *log,
                       Error *error);
bool data_dir_bans(const DataDir *dir, BanList *bans, Log *log, Error *error);

/* Reads a list, if its file is there. One that is damaged or cannot be read is an error, or a
 * locked server would start open. A folder that this user may not even look into only costs a
 * warning: it may well hold no list, and 1.0 serves with such a folder. */
bool data_dir_list(const DataDir *dir, const char *name, const LineFormat *format, void *list,
                   Log *log, Error *error);

/* Where the server that now has the folder listens, if there is one. */
bool data_dir_running_address(const char *path, NetAddress *address);
