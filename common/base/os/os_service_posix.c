#include "base/os/os_service.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <termios.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not every libc declares it */

/* Global, because a signal handler is given no context. */
static struct {
    atomic_int stops, reloads, wake_file;
    atomic_bool had_terminal;
} signals;

bool os_check_utf8(Error *error) {
    (void)error;
    return true;
}

void os_prepare_service(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        bool closed = fcntl(stream, F_GETFD) < 0;
        if (closed && open("/dev/null", O_RDWR) < 0) open("/", O_RDONLY);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

char *const *os_environment(void) {
    return environ;
}

bool os_path_is_absolute(const char *path) {
    return path[0] == '/';
}

bool os_home_folder(char path[PATH_SIZE]) {
    const char *home = getenv("HOME");
    return home && *home && snprintf(path, PATH_SIZE, "%s", home) < PATH_SIZE;
}

bool os_state_folder(char path[PATH_SIZE]) {
    const char *state = getenv("XDG_STATE_HOME");
    if (state && os_path_is_absolute(state)) {
        return snprintf(path, PATH_SIZE, "%s", state) < PATH_SIZE;
    }
    char home[PATH_SIZE];
    return os_home_folder(home) && snprintf(path, PATH_SIZE, "%s/.local/state", home) < PATH_SIZE;
}

bool os_absolute_path(const char *path, char absolute[PATH_SIZE]) {
    if (os_path_is_absolute(path)) return snprintf(absolute, PATH_SIZE, "%s", path) < PATH_SIZE;
    char here[PATH_SIZE];
    return getcwd(here, sizeof here) &&
           snprintf(absolute, PATH_SIZE, "%s/%s", here, path) < PATH_SIZE;
}

bool os_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool os_link_target(const char *path, char target[PATH_SIZE]) {
    char *real = os_is_link(path) ? realpath(path, NULL) : NULL;
    bool found = real && snprintf(target, PATH_SIZE, "%s", real) < PATH_SIZE;
    free(real);
    return found;
}

uint64_t os_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
#ifdef __APPLE__
    struct timespec changed = status.st_ctimespec;
#else
    struct timespec changed = status.st_ctim;
#endif
    uint64_t nanoseconds = (uint64_t)changed.tv_sec * 1000000000 + (uint64_t)changed.tv_nsec;
    return (nanoseconds + ((uint64_t)status.st_ino << 40) + (uint64_t)status.st_size) << 1 | 1;
}

OsFileAccess os_file_access(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0) return errno == ENOENT || errno == ENOTDIR ? OS_FILE_MISSING : OS_FILE_FORBIDDEN;
    close(file);
    return OS_FILE_READABLE;
}

bool os_write_standard_output(const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(STDOUT_FILENO, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

size_t os_read_standard_input(char *bytes, size_t capacity) {
    for (;;) {
        ssize_t size = read(STDIN_FILENO, bytes, capacity);
        if (size >= 0) return (size_t)size;
        if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            return 0;
    }
}

static Micros read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (Micros)time.tv_sec * SECOND + time.tv_nsec / 1000;
}

Micros os_unix_micros(void) {
    return read_clock(CLOCK_REALTIME);
}

OsUsage os_process_usage(void) {
    OsUsage usage = {.cpu_seconds = (double)read_clock(CLOCK_PROCESS_CPUTIME_ID) / (double)SECOND};
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file) return usage;
    char pages[128];
    const char *resident = fgets(pages, sizeof pages, file) ? strchr(pages, ' ') : NULL;
    if (resident) {
        usage.resident_bytes = strtoull(resident, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
    }
    fclose(file);
    return usage;
}

static void stop_blocking(int file) {
    fcntl(file, F_SETFL, fcntl(file, F_GETFL) | O_NONBLOCK);
}

bool os_waker_open(OsWaker *waker, Error *error) {
    int ends[2];
    if (pipe(ends) != 0) return error_set(error, "cannot make a pipe: %s", strerror(errno));
    stop_blocking(ends[0]);
    stop_blocking(ends[1]);
    *waker = (OsWaker){ends[0], ends[1]};
    return true;
}

void os_waker_close(OsWaker *waker) {
    close((int)waker->socket);
    close((int)waker->other_end);
    *waker = (OsWaker){OS_NO_SOCKET, OS_NO_SOCKET};
}

static void write_wake_byte(int file) {
    ssize_t written = write(file, "", 1);
    (void)written; /* a full pipe wakes its reader as well */
}

void os_wake(const OsWaker *waker) {
    write_wake_byte((int)waker->other_end);
}

void os_waker_clear(const OsWaker *waker) {
    char bytes[64];
    while (read((int)waker->socket, bytes, sizeof bytes) == sizeof bytes) continue;
}

/* poll counts whole milliseconds, and macOS has no ppoll. */
static bool wait_precisely(int waker, int socket, Micros deadline) {
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(waker, &readable);
    if (socket >= 0) FD_SET(socket, &readable);
    Micros left = deadline - os_now();
    if (left < 0) left = 0;
    struct timespec timeout = {(time_t)(left / SECOND), (long)(left % SECOND * 1000)};
    int ready = pselect((waker > socket ? waker : socket) + 1, &readable, NULL, NULL,
                        deadline == NEVER ? NULL : &timeout, NULL);
    return ready > 0 && FD_ISSET(waker, &readable);
}

/* For a process that has inherited so many files that its own do not fit an fd_set. */
static bool wait_roughly(int waker, int socket, Micros deadline) {
    struct pollfd files[] = {{.fd = waker, .events = POLLIN}, {.fd = socket, .events = POLLIN}};
    Micros left = deadline - os_now();
    int timeout_ms = left > SECOND ? 1000 : left > 0 ? (int)(left / MILLISECOND) + 1 : 0;
    return poll(files, 2, timeout_ms) > 0 && files[0].revents != 0;
}

bool os_wait(const OsWaker *waker, intptr_t socket, Micros deadline) {
    bool fits = waker->socket < FD_SETSIZE && socket < FD_SETSIZE;
    bool woken = (fits ? wait_precisely : wait_roughly)((int)waker->socket, (int)socket, deadline);
    if (woken) os_waker_clear(waker);
    return woken;
}

static bool has_terminal(void) {
    struct termios settings;
    return tcgetattr(STDOUT_FILENO, &settings) == 0;
}

static void count_signal(int number) {
    int saved_errno = errno;
    bool is_reload = number == SIGHUP && (!atomic_load(&signals.had_terminal) || has_terminal());
    atomic_fetch_add(is_reload ? &signals.reloads : &signals.stops, 1);
    write_wake_byte(atomic_load(&signals.wake_file));
    errno = saved_errno;
}

static void exit_at_once(int number) {
    (void)number;
    _exit(EXIT_SUCCESS);
}

void os_exit_on_stop_signal(void) {
    signal(SIGINT, exit_at_once);
    signal(SIGTERM, exit_at_once);
    signal(SIGHUP, SIG_IGN);
}

void os_route_signals(const OsWaker *waker) {
    atomic_store(&signals.wake_file, waker ? (int)waker->other_end : -1);
    atomic_store(&signals.had_terminal, has_terminal());
    struct sigaction action = {.sa_handler = count_signal};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags = SA_RESTART;
    sigaction(SIGHUP, &action, NULL);
}

OsSignals os_take_signals(void) {
    return (OsSignals){atomic_exchange(&signals.stops, 0), atomic_exchange(&signals.reloads, 0)};
}

OsClaimResult os_claim_file(const char *path, intptr_t *claim, Error *error) {
    int file = open(path, O_RDWR | O_CREAT, 0644);
    if (file < 0 && errno == EACCES) file = open(path, O_RDONLY); /* another user made it */
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0) {
        *claim = file;
        return OS_CLAIMED;
    }
    OsClaimResult result = errno == EWOULDBLOCK ? OS_CLAIM_TAKEN : OS_CLAIM_FAILED;
    error_set(error, "cannot lock %s: %s", path, strerror(errno));
    if (file >= 0) close(file);
    return result;
}

void os_release_file(intptr_t claim) {
    close((int)claim);
}

/* Nobody can connect before listen, so the mode is set in time. */
static bool listen_at(int stream, const struct sockaddr_un *address) {
    unlink(address->sun_path);
    return bind(stream, (const struct sockaddr *)address, sizeof *address) == 0 &&
           chmod(address->sun_path, 0600) == 0 && listen(stream, SOMAXCONN) == 0;
}

static bool connect_to(int stream, const struct sockaddr_un *address) {
    struct timeval patience = {.tv_sec = 2}; /* for a server whose backlog is full */
    setsockopt(stream, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    return connect(stream, (const struct sockaddr *)address, sizeof *address) == 0;
}

typedef bool (*SocketAction)(int stream, const struct sockaddr_un *address);

static bool act_in_folder(int stream, const char *folder, const char *name, SocketAction act) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int room = (int)sizeof address.sun_path;
    if (snprintf(address.sun_path, (size_t)room, "%s/%s", folder, name) < room) {
        return act(stream, &address);
    }
    snprintf(address.sun_path, (size_t)room, "%s", name);
    int before = open(".", O_RDONLY);
    bool done = chdir(folder) == 0 && act(stream, &address);
    int cause = errno;
    if (before >= 0) {
        done = fchdir(before) == 0 && done;
        close(before);
    }
    errno = cause;
    return done;
}

static intptr_t open_local(const char *folder, const char *name, SocketAction act, Error *error) {
    int stream = socket(AF_UNIX, SOCK_STREAM, 0);
    if (stream >= 0 && act_in_folder(stream, folder, name, act)) {
        stop_blocking(stream);
        return stream;
    }
    error_set(error, "%.400s/%s: %s", folder, name, strerror(errno));
    if (stream >= 0) close(stream);
    return OS_NO_SOCKET;
}

intptr_t os_local_listen(const char *folder, const char *name, Error *error) {
    return open_local(folder, name, listen_at, error);
}

intptr_t os_local_connect(const char *folder, const char *name, Error *error) {
    return open_local(folder, name, connect_to, error);
}

void os_close_socket(intptr_t socket) {
    close((int)socket);
}
