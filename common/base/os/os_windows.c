#include "base/os/os.h"

#include "base/os/text_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

/* Windows counts time in units of 100 ns, and dates from the year 1601. */
#define UNITS_PER_MICROSECOND 10
#define SECONDS_FROM_1601_TO_1970 INT64_C(11644473600)

struct OsThread {
    HANDLE handle;
};

struct OsLock {
    SRWLOCK mutex;
    CONDITION_VARIABLE condition;
};

typedef struct {
    void (*run)(void *context);
    void *context;
} ThreadTask;

/* Global, because a console handler is given no context. */
static atomic_bool stop_requested;

Micros os_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * SECOND +
           count.QuadPart % rate.QuadPart * SECOND / rate.QuadPart;
}

static DWORD milliseconds_until(Micros deadline) {
    Micros now = os_now();
    if (deadline <= now) return 0;
    Micros whole = (deadline - now - 1) / MILLISECOND + 1;
    return whole < INFINITE ? (DWORD)whole : INFINITE;
}

/* Sleep() wakes only every 15.6 ms, which is nearly a whole tick. */
void os_sleep_until(Micros deadline) {
    const Micros stop_check_interval = 100 * MILLISECOND;
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    bool was_stopping = os_stop_requested();
    for (Micros now = os_now(); now < deadline && os_stop_requested() == was_stopping;
         now = os_now()) {
        Micros step = deadline - now < stop_check_interval ? deadline - now : stop_check_interval;
        LARGE_INTEGER relative = {.QuadPart = -step * UNITS_PER_MICROSECOND};
        if (timer && SetWaitableTimer(timer, &relative, 0, NULL, NULL, FALSE))
            WaitForSingleObject(timer, INFINITE);
        else
            Sleep(milliseconds_until(now + step));
    }
    if (timer) CloseHandle(timer);
}

int64_t os_unix_seconds(void) {
    return _time64(NULL);
}

struct tm os_calendar_utc(int64_t unix_seconds) {
    __time64_t seconds = unix_seconds;
    struct tm calendar = {0};
    _gmtime64_s(&calendar, &seconds);
    return calendar;
}

static BOOL WINAPI request_stop(DWORD event) {
    atomic_store(&stop_requested, true);
    /* After any other event, returning ends the process before it has said goodbye. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

void os_catch_stop_signals(void) {
    SetConsoleCtrlHandler(request_stop, TRUE);
}

bool os_stop_requested(void) {
    return atomic_load(&stop_requested);
}

static unsigned __stdcall run_task(void *argument) {
    ThreadTask task = *(ThreadTask *)argument;
    free(argument);
    task.run(task.context);
    return 0;
}

OsThread *os_thread_start(void (*run)(void *context), void *context) {
    OsThread *thread = malloc(sizeof *thread);
    ThreadTask *task = malloc(sizeof *task);
    if (thread && task) {
        *task = (ThreadTask){run, context};
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives handles as integers */
        thread->handle = (HANDLE)_beginthreadex(NULL, 8 << 20, run_task, task,
                                                STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (thread->handle) return thread;
    }
    free(task);
    free(thread);
    return NULL;
}

void os_thread_join(OsThread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    os_thread_detach(thread);
}

void os_thread_detach(OsThread *thread) {
    CloseHandle(thread->handle);
    free(thread);
}

OsLock *os_lock_create(void) {
    OsLock *lock = malloc(sizeof *lock);
    if (!lock) return NULL;
    InitializeSRWLock(&lock->mutex);
    InitializeConditionVariable(&lock->condition);
    return lock;
}

void os_lock_destroy(OsLock *lock) {
    free(lock);
}

void os_lock(OsLock *lock) {
    AcquireSRWLockExclusive(&lock->mutex);
}

void os_unlock(OsLock *lock) {
    ReleaseSRWLockExclusive(&lock->mutex);
}

void os_lock_wait(OsLock *lock, Micros deadline) {
    SleepConditionVariableSRW(&lock->condition, &lock->mutex, milliseconds_until(deadline), 0);
}

void os_lock_notify(OsLock *lock) {
    WakeAllConditionVariable(&lock->condition);
}

static bool fail_with_last_error(Error *error, const char *action, const char *path) {
    return error_set(error, "cannot %s %s: %s", action, path, last_error_words(NULL).text);
}

bool os_path_exists(const char *path) {
    return GetFileAttributesW(widen_path(path).text) != INVALID_FILE_ATTRIBUTES;
}

bool os_make_folders(const char *path, Error *error) {
    WidePath wide = widen_path(path);
    /* A drive or a share cannot be created, so only the last step's failure counts. */
    for (wchar_t *cut = wcspbrk(wide.text, L"/\\"); cut; cut = wcspbrk(cut + 1, L"/\\")) {
        *cut = L'\0';
        CreateDirectoryW(wide.text, NULL);
        *cut = L'\\';
    }
    DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY))
        return true;
    return CreateDirectoryW(wide.text, NULL) ||
           fail_with_last_error(error, "create the folder", path);
}

bool os_remove_file(const char *path, Error *error) {
    return DeleteFileW(widen_path(path).text) || fail_with_last_error(error, "delete", path);
}

bool os_rename_file(const char *from, const char *to, Error *error) {
    return MoveFileExW(widen_path(from).text, widen_path(to).text,
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           fail_with_last_error(error, "rename", from);
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

bool os_list_files(const char *folder, void (*visit)(void *context, const OsFileEntry *entry),
                   void *context, Error *error) {
    char pattern[PATH_SIZE + 2];
    snprintf(pattern, sizeof pattern, "%s\\*", folder);
    WIN32_FIND_DATAW item;
    HANDLE listing = FindFirstFileW(widen_path(pattern).text, &item);
    if (listing == INVALID_HANDLE_VALUE) return fail_with_last_error(error, "list", folder);
    do {
        char name[3 * MAX_PATH];
        if (item.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT))
            continue;
        if (!WideCharToMultiByte(CP_UTF8, 0, item.cFileName, -1, name, sizeof name, NULL, NULL))
            continue;
        FILETIME written = item.ftLastWriteTime;
        int64_t units = (int64_t)join_halves(written.dwHighDateTime, written.dwLowDateTime);
        visit(context,
              &(OsFileEntry){name, join_halves(item.nFileSizeHigh, item.nFileSizeLow),
                             units / UNITS_PER_MICROSECOND / SECOND - SECONDS_FROM_1601_TO_1970});
    } while (FindNextFileW(listing, &item));
    FindClose(listing);
    return true;
}

FILE *os_open_file(const char *path, const char *mode) {
    return _wfopen(widen_path(path).text, widen_path(mode).text);
}

FILE *os_create_file(const char *path) {
    int descriptor = _wopen(widen_path(path).text, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY,
                            _S_IREAD | _S_IWRITE);
    if (descriptor < 0) return NULL;
    FILE *file = _fdopen(descriptor, "wb");
    if (!file) _close(descriptor);
    return file;
}

FILE *os_binary_stdin(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    return stdin;
}

/* The file takes its folder's permissions, which are private under the user's profile. */
static bool rename_to_new(const char *from, const char *to, Error *error) {
    return MoveFileExW(widen_path(from).text, widen_path(to).text, MOVEFILE_WRITE_THROUGH) ||
           fail_with_last_error(error, "write", to);
}

static bool write_through_draft(const char *path, const void *data, size_t size,
                                bool (*publish)(const char *from, const char *to, Error *error),
                                Error *error) {
    char draft[PATH_SIZE];
    if (snprintf(draft, sizeof draft, "%s.%lu", path, GetCurrentThreadId()) >= PATH_SIZE)
        return error_set(error, "the path is too long: %s", path);
    FILE *file = os_open_file(draft, "wb");
    if (!file) return error_set(error, "cannot write %s: %s", path, strerror(errno));

    bool written =
        fwrite(data, 1, size, file) == size && fflush(file) == 0 && _commit(_fileno(file)) == 0;
    if (!written) error_set(error, "cannot write %s: %s", path, strerror(errno));
    fclose(file);
    if (written && publish(draft, path, error)) return true;
    DeleteFileW(widen_path(draft).text);
    return false;
}

bool os_write_file_atomically(const char *path, const void *data, size_t size, Error *error) {
    return write_through_draft(path, data, size, os_rename_file, error);
}

bool os_create_file_atomically(const char *path, const void *data, size_t size, Error *error) {
    return write_through_draft(path, data, size, rename_to_new, error);
}
