#include "base/os/os_net.h"
#include "base/os/os_service.h"
#include "base/os/text_windows.h"

#include <winsock2.h>

#include <afunix.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* After windows.h, which it needs. */
#include <psapi.h>

/* Global, because a console handler is given no context. */
static volatile LONG stops;
static volatile SOCKET wake_socket = INVALID_SOCKET;

bool os_check_utf8(Error *error) {
    return GetACP() == CP_UTF8 ||
           error_set(error, "this needs Windows 10 version 1903 or later: earlier ones would turn "
                            "the letters of a name or password into question marks");
}

void os_prepare_service(void) {
    WSADATA data;
    WSAStartup(MAKEWORD(2, 2), &data);
    SetConsoleOutputCP(CP_UTF8);
}

char *const *os_environment(void) {
    return _environ;
}

bool os_path_is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

bool os_home_folder(char path[PATH_SIZE]) {
    const wchar_t *folder = _wgetenv(L"USERPROFILE");
    return folder && *folder && narrow_path(folder, path);
}

bool os_state_folder(char path[PATH_SIZE]) {
    const wchar_t *folder = _wgetenv(L"LOCALAPPDATA");
    return folder && *folder && narrow_path(folder, path);
}

bool os_absolute_path(const char *path, char absolute[PATH_SIZE]) {
    WidePath full;
    return _wfullpath(full.text, widen_path(path).text, PATH_SIZE) &&
           narrow_path(full.text, absolute);
}

bool os_is_link(const char *path) {
    (void)path;
    return false;
}

bool os_link_target(const char *path, char target[PATH_SIZE]) {
    (void)path;
    target[0] = '\0';
    return false;
}

uint64_t os_file_stamp(const char *path) {
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!GetFileAttributesExW(widen_path(path).text, GetFileExInfoStandard, &status)) return 0;
    FILETIME written = status.ftLastWriteTime;
    uint64_t time = (uint64_t)written.dwHighDateTime << 32 | written.dwLowDateTime;
    return (time + status.nFileSizeLow) << 1 | 1;
}

OsFileAccess os_file_access(const char *path) {
    FILE *file = os_open_file(path, "rb");
    if (!file) return errno == ENOENT ? OS_FILE_MISSING : OS_FILE_FORBIDDEN;
    fclose(file);
    return OS_FILE_READABLE;
}

bool os_write_standard_output(const char *bytes, size_t size) {
    DWORD written;
    return WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, (DWORD)size, &written, NULL);
}

size_t os_read_standard_input(char *bytes, size_t capacity) {
    DWORD size;
    return ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, (DWORD)capacity, &size, NULL) ? size : 0;
}

static Micros to_micros(FILETIME time) {
    return (Micros)(((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10);
}

Micros os_unix_micros(void) {
    const Micros from_1601_to_1970 = INT64_C(11644473600) * SECOND;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return to_micros(now) - from_1601_to_1970;
}

OsUsage os_process_usage(void) {
    OsUsage usage = {0};
    FILETIME created, ended, kernel, user;
    if (GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user)) {
        usage.cpu_seconds = (double)(to_micros(kernel) + to_micros(user)) / (double)SECOND;
    }
    PROCESS_MEMORY_COUNTERS memory;
    if (GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory)) {
        usage.resident_bytes = memory.WorkingSetSize;
    }
    return usage;
}

static bool stop_blocking(SOCKET socket) {
    u_long on = 1;
    return ioctlsocket(socket, (long)FIONBIO, &on) == 0;
}

/* select takes only sockets, so the waker is one that is connected to itself. */
bool os_waker_open(OsWaker *waker, Error *error) {
    SOCKET loop = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    struct sockaddr *generic = (struct sockaddr *)&address;
    int size = sizeof address;
    if (bind(loop, generic, size) != 0 || getsockname(loop, generic, &size) != 0 ||
        connect(loop, generic, size) != 0 || !stop_blocking(loop)) {
        error_set(error, "cannot make a socket: %s", last_error_words(NULL).text);
        closesocket(loop);
        return false;
    }
    *waker = (OsWaker){(intptr_t)loop, (intptr_t)loop};
    return true;
}

void os_waker_close(OsWaker *waker) {
    os_close_socket(waker->socket);
    *waker = (OsWaker){OS_NO_SOCKET, OS_NO_SOCKET};
}

void os_wake(const OsWaker *waker) {
    send((SOCKET)waker->other_end, "", 1, 0);
}

void os_waker_clear(const OsWaker *waker) {
    char byte;
    while (recv((SOCKET)waker->socket, &byte, 1, 0) > 0) continue;
}

bool os_wait(const OsWaker *waker, intptr_t socket, Micros deadline) {
    fd_set readable = {socket == OS_NO_SOCKET ? 1 : 2, {(SOCKET)waker->socket, (SOCKET)socket}};
    Micros left = deadline == NEVER ? 0 : deadline - os_now();
    if (left < 0) left = 0;
    struct timeval timeout = {(long)(left / SECOND), (long)(left % SECOND)};
    bool woken = select(0, &readable, NULL, NULL, deadline == NEVER ? NULL : &timeout) > 0 &&
                 FD_ISSET((SOCKET)waker->socket, &readable);
    if (woken) os_waker_clear(waker);
    return woken;
}

/* Windows ends the process as soon as the handler of a closing console returns. */
static BOOL WINAPI count_stop(DWORD kind) {
    InterlockedIncrement(&stops);
    send(wake_socket, "", 1, 0);
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) Sleep(2000);
    return TRUE;
}

void os_exit_on_stop_signal(void) {
    /* The console's own handler ends the process. */
}

void os_route_signals(const OsWaker *waker) {
    wake_socket = waker ? (SOCKET)waker->other_end : INVALID_SOCKET;
    if (waker) SetConsoleCtrlHandler(count_stop, TRUE);
}

OsSignals os_take_signals(void) {
    return (OsSignals){.stops = (int)InterlockedExchange(&stops, 0)};
}

OsClaimResult os_claim_file(const char *path, intptr_t *claim, Error *error) {
    HANDLE file = CreateFileW(widen_path(path).text, GENERIC_WRITE, FILE_SHARE_READ, NULL,
                              OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file != INVALID_HANDLE_VALUE) {
        *claim = (intptr_t)file;
        return OS_CLAIMED;
    }
    DWORD cause = GetLastError();
    error_set(error, "cannot lock %s: %s", path, last_error_words(NULL).text);
    return cause == ERROR_SHARING_VIOLATION ? OS_CLAIM_TAKEN : OS_CLAIM_FAILED;
}

void os_release_file(intptr_t claim) {
    CloseHandle((HANDLE)claim); /* NOLINT(performance-no-int-to-ptr): a claim is a handle */
}

/* The socket takes its rights from the folder, which in a user's profile is private. */
static bool listen_at(SOCKET stream, const SOCKADDR_UN *address) {
    DeleteFileW(widen_path(address->sun_path).text);
    return bind(stream, (const struct sockaddr *)address, sizeof *address) == 0 &&
           listen(stream, SOMAXCONN) == 0;
}

static bool connect_to(SOCKET stream, const SOCKADDR_UN *address) {
    return connect(stream, (const struct sockaddr *)address, sizeof *address) == 0;
}

typedef bool (*SocketAction)(SOCKET stream, const SOCKADDR_UN *address);

static bool act_in_folder(SOCKET stream, const char *folder, const char *name, SocketAction act) {
    SOCKADDR_UN address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", name);
    WidePath before;
    if (!GetCurrentDirectoryW(PATH_SIZE, before.text)) return false;
    bool done = SetCurrentDirectoryW(widen_path(folder).text) && act(stream, &address);
    DWORD cause = GetLastError();
    SetCurrentDirectoryW(before.text);
    SetLastError(cause);
    return done;
}

static intptr_t open_local(const char *folder, const char *name, SocketAction act, Error *error) {
    SOCKET stream = socket(AF_UNIX, SOCK_STREAM, 0);
    if (stream != INVALID_SOCKET && act_in_folder(stream, folder, name, act) &&
        stop_blocking(stream)) {
        return (intptr_t)stream;
    }
    error_set(error, "%.300s\\%s: %s", folder, name, last_error_words(NULL).text);
    closesocket(stream);
    return OS_NO_SOCKET;
}

intptr_t os_local_listen(const char *folder, const char *name, Error *error) {
    return open_local(folder, name, listen_at, error);
}

intptr_t os_local_connect(const char *folder, const char *name, Error *error) {
    return open_local(folder, name, connect_to, error);
}

void os_close_socket(intptr_t socket) {
    closesocket((SOCKET)socket);
}
