/* log.h: one line for each event, written by a thread of its own so that nobody waits for the
 * reader. Any thread may log. */
#pragma once

#include "base/error.h"
#include "base/micros.h"

#include <jansson.h>

typedef enum { LOG_TEXT, LOG_JSON } LogFormat;
typedef enum { LOG_INFO, LOG_WARNING } LogLevel;

/* Lines that find this much waiting are dropped, and a later line says how many. */
enum { LOG_QUEUE_SIZE = 128 * 1024 };

/* Is given whole lines, and may block. */
typedef bool (*LogSink)(void *context, const char *bytes, size_t size);

typedef struct Log Log;

Log *log_create(LogFormat format, LogSink sink, void *context, Error *error);

/* Waits until `deadline` at most for the sink to take what is queued. */
void log_flush(Log *log, Micros deadline);

/* Does not wait: a thread that is stuck in the sink frees the log if it ever returns. */
void log_destroy(Log *log);

/* Takes `fields`, an object or NULL, which only JSON shows. */
void log_event(Log *log, LogLevel level, const char *event, json_t *fields, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* For an answer that the operator reads between the events. A JSON log gets the event `event` with
 * `fields`, which it takes. A text log gets `text` as it is: clean lines, each with its end. */
void log_answer(Log *log, const char *event, json_t *fields, const char *text);
