/* os.h: the operating system's calls, with one version for POSIX and one for Windows. */
#pragma once

#include "base/error.h"
#include "base/micros.h"

#include <stddef.h>
#include <stdio.h>
#include <time.h>

enum { PATH_SIZE = 1024 };

/* The monotonic clock. */
Micros os_now(void);
/* Ends early only when a stop signal arrives. */
void os_sleep_until(Micros deadline);
int64_t os_unix_seconds(void);
struct tm os_calendar_utc(int64_t unix_seconds);

/* Makes SIGINT and SIGTERM set a flag, and ignores SIGPIPE and SIGXFSZ. */
void os_catch_stop_signals(void);
bool os_stop_requested(void);

typedef struct OsThread OsThread;
typedef struct OsLock OsLock; /* a mutex with one condition */

/* Returns NULL on failure. A thread is freed by either join or detach. Signals go to the main
 * thread only. */
OsThread *os_thread_start(void (*run)(void *context), void *context);
void os_thread_join(OsThread *thread);
void os_thread_detach(OsThread *thread);

OsLock *os_lock_create(void);
void os_lock_destroy(OsLock *lock);
void os_lock(OsLock *lock);
void os_unlock(OsLock *lock);
/* Releases the held lock until os_lock_notify, `deadline` (may be NEVER) or a spurious wake-up. */
void os_lock_wait(OsLock *lock, Micros deadline);
void os_lock_notify(OsLock *lock);

typedef struct {
    const char *name;
    uint64_t size;
    int64_t modified_unix_seconds;
} OsFileEntry;

/* Paths are UTF-8 on every system. */
bool os_path_exists(const char *path);
bool os_make_folders(const char *path, Error *error);
bool os_remove_file(const char *path, Error *error);
bool os_rename_file(const char *from, const char *to, Error *error);
/* Visits the regular files, without following links. */
bool os_list_files(const char *folder, void (*visit)(void *context, const OsFileEntry *entry),
                   void *context, Error *error);

/* fopen, with errno set on failure. */
FILE *os_open_file(const char *path, const char *mode);
/* Opens a new file for writing bytes. Fails with errno EEXIST rather than overwrite one. */
FILE *os_create_file(const char *path);
/* Standard input, switched to giving its bytes untranslated. */
FILE *os_binary_stdin(void);

/* After a crash at any moment, `path` holds either its old content or all of the new. Only the
 * user can read it. */
bool os_write_file_atomically(const char *path, const void *data, size_t size, Error *error);
/* The same, but it fails rather than replace a file, also one that has only just appeared. */
bool os_create_file_atomically(const char *path, const void *data, size_t size, Error *error);
