#include "base/os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct OsThread {
    pthread_t handle;
};

struct OsLock {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

typedef struct {
    void (*run)(void *context);
    void *context;
} ThreadTask;

/* Global, because a signal handler is given no context. */
static atomic_bool stop_requested;

static struct timespec to_timespec(Micros time) {
    if (time < 0) time = 0;
    return (struct timespec){.tv_sec = (time_t)(time / SECOND),
                             .tv_nsec = (long)(time % SECOND * 1000)};
}

Micros os_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (Micros)now.tv_sec * SECOND + now.tv_nsec / 1000;
}

static bool sleep_was_interrupted(Micros deadline) {
#ifdef __APPLE__
    struct timespec left = to_timespec(deadline - os_now());
    return nanosleep(&left, NULL) != 0 && errno == EINTR;
#else
    struct timespec until = to_timespec(deadline);
    return clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR;
#endif
}

void os_sleep_until(Micros deadline) {
    while (sleep_was_interrupted(deadline) && !os_stop_requested()) continue;
}

int64_t os_unix_seconds(void) {
    return (int64_t)time(NULL);
}

struct tm os_calendar_utc(int64_t unix_seconds) {
    time_t seconds = (time_t)unix_seconds;
    struct tm calendar = {0};
    gmtime_r(&seconds, &calendar);
    return calendar;
}

static void request_stop(int signal_number) {
    (void)signal_number;
    atomic_store(&stop_requested, true);
}

void os_catch_stop_signals(void) {
    struct sigaction action = {.sa_handler = request_stop};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    action.sa_handler = SIG_IGN;
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
}

bool os_stop_requested(void) {
    return atomic_load(&stop_requested);
}

static void *run_task(void *argument) {
    ThreadTask task = *(ThreadTask *)argument;
    free(argument);
    task.run(task.context);
    return NULL;
}

/* A new thread inherits its creator's mask. With SIGPIPE and SIGXFSZ blocked, a failed write gives
 * an error there and does not end the process. */
static bool spawn_without_signals(pthread_t *handle, ThreadTask *task) {
    static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) sigdelset(&blocked, FAULTS[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);

    /* macOS gives threads only 512 KiB by default. */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)8 << 20);
    bool started = pthread_create(handle, &attributes, run_task, task) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

OsThread *os_thread_start(void (*run)(void *context), void *context) {
    OsThread *thread = malloc(sizeof *thread);
    ThreadTask *task = malloc(sizeof *task);
    if (thread && task) {
        *task = (ThreadTask){run, context};
        if (spawn_without_signals(&thread->handle, task)) return thread;
    }
    free(task);
    free(thread);
    return NULL;
}

void os_thread_join(OsThread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void os_thread_detach(OsThread *thread) {
    pthread_detach(thread->handle);
    free(thread);
}

OsLock *os_lock_create(void) {
    OsLock *lock = malloc(sizeof *lock);
    if (!lock) return NULL;
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    pthread_cond_init(&lock->condition, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&lock->mutex, NULL);
    return lock;
}

void os_lock_destroy(OsLock *lock) {
    if (!lock) return;
    pthread_cond_destroy(&lock->condition);
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void os_lock(OsLock *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void os_unlock(OsLock *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

void os_lock_wait(OsLock *lock, Micros deadline) {
    if (deadline == NEVER) {
        pthread_cond_wait(&lock->condition, &lock->mutex);
        return;
    }
#ifdef __APPLE__
    struct timespec left = to_timespec(deadline - os_now());
    pthread_cond_timedwait_relative_np(&lock->condition, &lock->mutex, &left);
#else
    struct timespec until = to_timespec(deadline);
    pthread_cond_timedwait(&lock->condition, &lock->mutex, &until);
#endif
}

void os_lock_notify(OsLock *lock) {
    pthread_cond_broadcast(&lock->condition);
}

static bool fail_with_errno(Error *error, const char *action, const char *path) {
    return error_set(error, "cannot %s %s: %s", action, path, strerror(errno));
}

bool os_path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static bool make_folder(const char *path, Error *error) {
    if (mkdir(path, 0777) == 0) return true;
    int cause = errno;
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) return true;
    errno = cause == EEXIST ? ENOTDIR : cause;
    return fail_with_errno(error, "create the folder", path);
}

bool os_make_folders(const char *path, Error *error) {
    char partial[PATH_SIZE];
    if (snprintf(partial, sizeof partial, "%s", path) >= PATH_SIZE)
        return error_set(error, "the path is too long: %s", path);
    for (char *slash = strchr(partial, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (slash == partial) continue;
        *slash = '\0';
        if (!make_folder(partial, error)) return false;
        *slash = '/';
    }
    return make_folder(path, error);
}

bool os_remove_file(const char *path, Error *error) {
    return unlink(path) == 0 || fail_with_errno(error, "delete", path);
}

bool os_rename_file(const char *from, const char *to, Error *error) {
    if (rename(from, to) == 0) return true;
    return error_set(error, "cannot rename %s to %s: %s", from, to, strerror(errno));
}

bool os_list_files(const char *folder, void (*visit)(void *context, const OsFileEntry *entry),
                   void *context, Error *error) {
    DIR *listing = opendir(folder);
    if (!listing) return fail_with_errno(error, "list", folder);
    for (const struct dirent *item = readdir(listing); item; item = readdir(listing)) {
        struct stat status;
        if (fstatat(dirfd(listing), item->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        if (!S_ISREG(status.st_mode)) continue;
        visit(context, &(OsFileEntry){item->d_name, (uint64_t)status.st_size, status.st_mtime});
    }
    closedir(listing);
    return true;
}

FILE *os_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

FILE *os_create_file(const char *path) {
    return fopen(path, "wbx");
}

FILE *os_binary_stdin(void) {
    return stdin;
}

static bool write_and_sync(int file, const char *data, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return false;
        data += written;
        size -= (size_t)written;
    }
    return fsync(file) == 0;
}

/* Makes a rename durable. Some file systems cannot, and the file is whole either way. */
static void sync_folder_of(char *path) {
    char *slash = strrchr(path, '/');
    if (slash) slash[1] = '\0';
    int folder = open(slash ? path : ".", O_RDONLY);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

/* Like rename, but never replaces. Without hard links, as on FAT, a short race remains. */
static int rename_to_new(const char *from, const char *to) {
    if (link(from, to) == 0) {
        unlink(from);
        return 0;
    }
    if (errno != EEXIST && !os_path_exists(to)) return rename(from, to);
    errno = EEXIST;
    return -1;
}

static bool write_through_draft(const char *path, const void *data, size_t size,
                                int (*publish)(const char *from, const char *to), Error *error) {
    char draft[PATH_SIZE];
    if (snprintf(draft, sizeof draft, "%s.XXXXXX", path) >= PATH_SIZE)
        return error_set(error, "the path is too long: %s", path);
    int file = mkstemp(draft);
    if (file < 0) return fail_with_errno(error, "write", path);

    bool done = (write_and_sync(file, data, size) && publish(draft, path) == 0) ||
                fail_with_errno(error, "write", path);
    close(file);
    if (done)
        sync_folder_of(draft);
    else
        unlink(draft);
    return done;
}

bool os_write_file_atomically(const char *path, const void *data, size_t size, Error *error) {
    return write_through_draft(path, data, size, rename, error);
}

bool os_create_file_atomically(const char *path, const void *data, size_t size, Error *error) {
    return write_through_draft(path, data, size, rename_to_new, error);
}
