#include "ops/support/log.h"

#include "base/os/os_service.h"
#include "base/utf8.h"
#include "ops/support/json_text.h"
#include "ops/support/utc.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = 1536 };

static const char *const LEVEL_NAMES[] = {"info", "warning"};

struct Log {
    LogFormat format;
    LogSink sink;
    void *context;
    OsThread *thread;
    OsLock *lock;
    bool writing, closing, abandoned;
    int64_t dropped_lines;
    int filling; /* the queue that takes new lines, while the other is written */
    size_t queued;
    char queues[2][LOG_QUEUE_SIZE];
};

/* Both return a line without its end, which the caller frees. */
static char *text_line(const char *time, LogLevel level, const char *event, const char *message) {
    size_t capacity = strlen(message) + 128;
    char *line = malloc(capacity);
    if (line) snprintf(line, capacity, "%s %s %s: %s", time, LEVEL_NAMES[level], event, message);
    return line;
}

static char *json_line(const char *time, LogLevel level, const char *event, const char *message,
                       json_t *fields) {
    json_t *record = json_pack("{ss ss ss ss}", "time", time, "level", LEVEL_NAMES[level], "event",
                               event, "message", message);
    json_object_update_missing(record, fields);
    char *line = json_dumps(record, JSON_ONE_LINE);
    json_decref(record);
    return line;
}

static char *make_line(const Log *log, LogLevel level, const char *event, json_t *fields,
                       const char *message) {
    char clean[MESSAGE_SIZE];
    utf8_clean(clean, sizeof clean, message);
    UtcText time = utc_text_with_milliseconds(os_unix_micros());
    char *line = log->format == LOG_JSON ? json_line(time.text, level, event, clean, fields)
                                         : text_line(time.text, level, event, clean);
    json_decref(fields);
    return line;
}

/* Takes `line`. After one is dropped all are until the writer is back, which leaves one gap. */
static void enqueue(Log *log, char *line) {
    size_t size = line ? strlen(line) : 0;
    if (!line || log->dropped_lines > 0 || size >= LOG_QUEUE_SIZE - log->queued) {
        log->dropped_lines++;
    } else {
        line[size] = '\n';
        memcpy(log->queues[log->filling] + log->queued, line, size + 1);
        log->queued += size + 1;
    }
    free(line);
}

void log_event(Log *log, LogLevel level, const char *event, json_t *fields, const char *format,
               ...) {
    char message[MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    char *line = make_line(log, level, event, fields, message);

    os_lock(log->lock);
    enqueue(log, line);
    os_lock_notify(log->lock);
    os_unlock(log->lock);
}

static void confess_dropped_lines(Log *log) {
    int64_t count = log->dropped_lines;
    if (count == 0) return;
    log->dropped_lines = 0;
    char message[128];
    snprintf(message, sizeof message, "%" PRId64 " lines were dropped, as the log was not read",
             count);
    json_t *fields = json_pack("{sI}", "lines", (json_int_t)count);
    enqueue(log, make_line(log, LOG_WARNING, "log_dropped", fields, message));
}

static void free_log(Log *log) {
    os_lock_destroy(log->lock);
    free(log);
}

static bool has_lines(const Log *log) {
    return log->queued > 0 || log->dropped_lines > 0;
}

static void write_lines(void *context) {
    Log *log = context;
    os_lock(log->lock);
    while (!log->closing) {
        if (!has_lines(log)) {
            os_lock_wait(log->lock, NEVER);
            continue;
        }
        const char *lines = log->queues[log->filling];
        size_t size = log->queued;
        log->filling = !log->filling;
        log->queued = 0;
        log->writing = true;
        confess_dropped_lines(log);
        os_unlock(log->lock);
        log->sink(log->context, lines, size);
        os_lock(log->lock);
        log->writing = false;
        os_lock_notify(log->lock);
    }
    bool abandoned = log->abandoned;
    os_unlock(log->lock);
    if (abandoned) free_log(log);
}

Log *log_create(LogFormat format, LogSink sink, void *context, Error *error) {
    Log *log = calloc(1, sizeof *log);
    if (log) {
        log->format = format;
        log->sink = sink;
        log->context = context;
        log->lock = os_lock_create();
        log->thread = log->lock ? os_thread_start(write_lines, log) : NULL;
        if (log->thread) return log;
        free_log(log);
    }
    error_set(error, "cannot start the log's thread");
    return NULL;
}

void log_flush(Log *log, Micros deadline) {
    os_lock(log->lock);
    while ((log->writing || has_lines(log)) && os_now() < deadline) {
        os_lock_wait(log->lock, deadline);
    }
    os_unlock(log->lock);
}

void log_destroy(Log *log) {
    if (!log) return;
    os_lock(log->lock);
    OsThread *thread = log->thread;
    bool is_stuck = log->writing;
    log->abandoned = is_stuck;
    log->closing = true;
    os_lock_notify(log->lock);
    os_unlock(log->lock);
    if (is_stuck) {
        os_thread_detach(thread);
    } else {
        os_thread_join(thread);
        free_log(log);
    }
}

void log_answer(Log *log, const char *event, json_t *fields, const char *text) {
    if (log->format == LOG_JSON) {
        log_event(log, LOG_INFO, event, fields, "an answer");
        return;
    }
    json_decref(fields);
    os_lock(log->lock);
    while (*text) {
        size_t length = strcspn(text, "\n");
        char *line = calloc(length + 1, 1);
        if (line) memcpy(line, text, length);
        enqueue(log, line);
        text += length + (text[length] != '\0');
    }
    os_lock_notify(log->lock);
    os_unlock(log->lock);
}
