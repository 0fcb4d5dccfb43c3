/* os_service.h: the operating system's calls that only a long-running server needs. */
#pragma once

#include "base/os/os.h"

enum { OS_NO_SOCKET = -1 };

/* Call first. A closed standard stream gets the null device, so that no socket or file takes its
 * number and receives the log. */
void os_prepare_service(void);

/* Fails where arguments and variables have been through a code page that loses letters. */
bool os_check_utf8(Error *error);

/* NAME=VALUE strings, ending with NULL. */
char *const *os_environment(void);

/* Where this user's programs keep their state, and the user's home. Both fail without a home. */
bool os_state_folder(char path[PATH_SIZE]);
bool os_home_folder(char path[PATH_SIZE]);

/* Nothing need be at `path`. Returns false if the result is too long. */
bool os_absolute_path(const char *path, char absolute[PATH_SIZE]);
bool os_path_is_absolute(const char *path);

/* Returns false unless `path` is a symbolic link to something, and always on Windows. */
bool os_link_target(const char *path, char target[PATH_SIZE]);

typedef enum { OS_FILE_READABLE, OS_FILE_MISSING, OS_FILE_FORBIDDEN } OsFileAccess;
OsFileAccess os_file_access(const char *path);

/* Also true of a link whose target is gone. */
bool os_is_link(const char *path);

/* A number that changes when the file is written or replaced. It is 0 if there is no such file. */
uint64_t os_file_stamp(const char *path);

/* Waits for as long as the reader likes. Returns false if there is no reader any more. */
bool os_write_standard_output(const char *bytes, size_t size);
/* Waits for at least one byte. Returns 0 at the end of the input, and if it cannot be read. */
size_t os_read_standard_input(char *bytes, size_t capacity);

Micros os_unix_micros(void);

typedef struct {
    double cpu_seconds;
    uint64_t resident_bytes; /* 0 where the system does not say */
} OsUsage;

OsUsage os_process_usage(void);

/* Ends a thread's wait from another thread. An event loop can watch `socket`. */
typedef struct {
    intptr_t socket, other_end;
} OsWaker;

bool os_waker_open(OsWaker *waker, Error *error);
void os_waker_close(OsWaker *waker);
void os_wake(const OsWaker *waker);
void os_waker_clear(const OsWaker *waker);

/* Waits, in one system call, for the waker, for `socket` (may be OS_NO_SOCKET) to be readable, or
 * for `deadline` (may be NEVER). Returns whether it was woken, and clears that. */
bool os_wait(const OsWaker *waker, intptr_t socket, Micros deadline);

typedef struct {
    int stops;   /* SIGINT, SIGTERM, or the terminal has closed */
    int reloads; /* any other SIGHUP */
} OsSignals;

/* Until os_route_signals, a signal to stop exits with 0, and one to reload is ignored. Without a
 * handler, PID 1 would not get them at all. */
void os_exit_on_stop_signal(void);

/* From now on signals are counted, and wake `waker` unless it is NULL. */
void os_route_signals(const OsWaker *waker);

/* Gives those that have come since the last call. */
OsSignals os_take_signals(void);

typedef enum { OS_CLAIMED, OS_CLAIM_TAKEN, OS_CLAIM_FAILED } OsClaimResult;

/* Locks a file, which it creates, until os_release_file or the end of the process. */
OsClaimResult os_claim_file(const char *path, intptr_t *claim, Error *error);
void os_release_file(intptr_t claim);

/* A stream socket in the file system that only its user can open. Both give a socket that does not
 * block, or OS_NO_SOCKET. For a folder too long for a socket's address they change the working
 * folder for a moment, so call them before other threads use files. */
intptr_t os_local_listen(const char *folder, const char *name, Error *error);
intptr_t os_local_connect(const char *folder, const char *name, Error *error);
void os_close_socket(intptr_t socket);
