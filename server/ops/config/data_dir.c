#include "ops/config/data_dir.h"

#include "base/os/file.h"
#include "base/text.h"
#include "ops/support/json_text.h"

#include <stdlib.h>
#include <string.h>

#define DATA_LOCK "lock"
#define DATA_ADDRESS "address"

enum { LONGEST_NAME = 64 };

DataPath data_dir_file(const DataDir *dir, const char *name) {
    DataPath path;
    snprintf(path.text, sizeof path.text, "%.*s/%.*s", PATH_SIZE - LONGEST_NAME - 2, dir->path,
             LONGEST_NAME, name);
    return path;
}

static bool make_folder(const DataDir *dir, Error *cause) {
    if (!*dir->path) return error_set(cause, "this user has no home, and --data-dir is not set");
    if (strlen(dir->path) > PATH_SIZE - LONGEST_NAME - 2) {
        return error_set(cause, "its path is too long");
    }
    return os_make_folders(dir->path, cause);
}

static bool note_address(const DataDir *dir, NetAddress address, Error *cause) {
    char line[ADDRESS_TEXT_SIZE + 1];
    snprintf(line, sizeof line, "%s\n", address_text(address).text);
    return os_write_file_atomically(data_dir_file(dir, DATA_ADDRESS).text, line, strlen(line),
                                    cause);
}

bool data_dir_open(DataDir *dir, const char *path, NetAddress address, Log *log, Error *error) {
    *dir = (DataDir){0};
    text_copy(dir->path, sizeof dir->path, path);
    Error cause;
    if (make_folder(dir, &cause)) {
        Error lock_cause;
        OsClaimResult claim =
            os_claim_file(data_dir_file(dir, DATA_LOCK).text, &dir->claim, &lock_cause);
        if (claim == OS_CLAIM_TAKEN) {
            return error_set(error,
                             "another server is using the data folder %.300s: give each its own "
                             "with --data-dir",
                             path);
        }
        dir->claimed = claim == OS_CLAIMED;
        dir->writable = note_address(dir, address, &cause);
        if (dir->writable && !dir->claimed) {
            log_event(log, LOG_WARNING, "data_dir_unlocked", NULL,
                      "%s. Nothing keeps a second server out of the folder", lock_cause.text);
        }
    }
    if (!dir->writable) {
        log_event(log, LOG_WARNING, "data_dir_unwritable",
                  json_pack("{so}", "data_dir", json_text(path)),
                  "the data folder cannot be written (%s). The server runs, but makes no "
                  "recordings, and cannot save new bans or an identity key",
                  cause.text);
    }
    return true;
}

bool data_dir_is_ours(const DataDir *dir) {
    return dir->claimed || dir->writable;
}

bool data_dir_is_in_place(const DataDir *dir) {
    return os_path_exists(data_dir_file(dir, DATA_LOCK).text);
}

void data_dir_close(DataDir *dir) {
    Error ignored;
    if (data_dir_is_ours(dir)) {
        os_remove_file(data_dir_file(dir, DATA_ADMIN_SOCKET).text, &ignored);
        os_remove_file(data_dir_file(dir, DATA_ADDRESS).text, &ignored);
    }
    if (dir->claimed) os_release_file(dir->claim);
    *dir = (DataDir){0};
}

static OsFileAccess access_to(const DataDir *dir, const char *name) {
    return *dir->path ? os_file_access(data_dir_file(dir, name).text) : OS_FILE_MISSING;
}

static bool make_identity(const char *path, Identity *identity, Log *log, Error *error) {
    identity_generate(identity);
    if (!identity_save(identity, path, error)) {
        /* Of servers that share the file and start together, the first one's key counts. */
        return os_path_exists(path) && identity_load(identity, path, error);
    }
    log_event(log, LOG_INFO, "identity_created", json_pack("{so}", "file", json_text(path)),
              "made the identity key %s: keep it in your backups", path);
    return true;
}

bool data_dir_identity(const DataDir *dir, const char *own_file, Identity *identity, Log *log,
                       Error *error) {
    if (*own_file) {
        return os_file_access(own_file) == OS_FILE_MISSING
                   ? make_identity(own_file, identity, log, error)
                   : identity_load(identity, own_file, error);
    }
    DataPath path = data_dir_file(dir, DATA_IDENTITY);
    OsFileAccess access = access_to(dir, DATA_IDENTITY);
    if (access == OS_FILE_READABLE) return identity_load(identity, path.text, error);

    Error cause = {"the data folder cannot be written"};
    if (access == OS_FILE_FORBIDDEN) {
        error_set(&cause, "this user may not read %s", path.text);
    } else if (dir->writable && make_identity(path.text, identity, log, &cause)) {
        return true;
    }
    identity_generate(identity);
    log_event(log, LOG_WARNING, "identity_temporary", NULL,
              "the identity key is only for this run (%s), so players who have been here before "
              "will be warned that it has changed",
              cause.text);
    return true;
}

bool data_dir_bans(const DataDir *dir, BanList *bans, Log *log, Error *error) {
    DataPath path = data_dir_file(dir, DATA_BANS);
    OsFileAccess access = access_to(dir, DATA_BANS);
    if (access == OS_FILE_READABLE) return bans_load(bans, path.text, os_unix_seconds(), error);
    if (access == OS_FILE_FORBIDDEN) {
        log_event(log, LOG_WARNING, "bans_unreadable", NULL,
                  "this user may not read %s, so no ban in it is in force", path.text);
    }
    *bans = (BanList){0};
    return true;
}

bool data_dir_list(const DataDir *dir, const char *name, const LineFormat *format, void *list,
                   Log *log, Error *error) {
    DataPath path = data_dir_file(dir, name);
    OsFileAccess access = access_to(dir, name);
    if (access == OS_FILE_READABLE) return line_file_load(format, list, path.text, error);
    bool is_link = *dir->path && os_is_link(path.text);
    if (access == OS_FILE_MISSING)
        return !is_link || error_set(error, "%.400s is a link to a file that is gone", path.text);
    if (is_link || os_path_exists(path.text))
        return error_set(error, "this user may not read %.400s, which says who may join",
                         path.text);
    log_event(log, LOG_WARNING, "list_unreadable", json_pack("{so}", "file", json_text(path.text)),
              "this user may not look into the data folder, so if %s is there, it is not in force",
              path.text);
    return true;
}

bool data_dir_running_address(const char *path, NetAddress *address) {
    if (!*path) return false;
    Error ignored;
    intptr_t admin = os_local_connect(path, DATA_ADMIN_SOCKET, &ignored);
    if (admin == OS_NO_SOCKET) return false; /* so the note, if any, is of a server that died */
    os_close_socket(admin);

    DataDir dir = {0};
    text_copy(dir.path, sizeof dir.path, path);
    char *text = file_read_text(data_dir_file(&dir, DATA_ADDRESS).text, PATH_SIZE, &ignored);
    Endpoint endpoint;
    bool found = text && endpoint_parse(&endpoint, text_trim(text), DEFAULT_PORT, &ignored) &&
                 ip_parse(endpoint.host, &address->ip);
    if (found) address->port = endpoint.port;
    free(text);
    return found;
}
