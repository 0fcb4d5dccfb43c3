#include "base/recorder/recorder.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Bytes are gathered for this long, so that the disk gets a few large writes. */
#define BATCH_TIME (500 * MILLISECOND)
enum { BATCH_SIZE = 64 << 10, MAX_FAILURES = 8 };

typedef enum { JOB_BEGIN, JOB_WRITE, JOB_END } JobKind;

/* In a queue, each job is followed by its `size` bytes. */
typedef struct {
    JobKind kind;
    uint32_t size;
    uint32_t recording; /* counts from 1 */
} Job;

typedef struct {
    int64_t unix_seconds;
    char label[RECORDING_LABEL_SIZE];
} Beginning;

typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t last_job_at;
} Queue;

typedef struct {
    uint32_t recording;
    Error error;
} Failure;

struct Recorder {
    OsThread *thread;
    OsLock *lock;

    /* The lock guards these. */
    Queue filling;
    uint32_t recording;
    bool accepting, urgent, quitting;
    Failure failures[MAX_FAILURES]; /* a ring; the oldest is lost if nobody takes them */
    size_t failures_noted, failures_taken;

    /* Only the writing thread touches these. */
    Queue draining;
    RecordingFolder folder;
};

/* Needs the lock. */
static void note_failure(Recorder *recorder, uint32_t recording, const Error *error) {
    if (recording == recorder->recording) recorder->accepting = false;
    for (size_t i = 0; i < MAX_FAILURES; i++)
        if (recorder->failures[i].recording == recording) return;
    recorder->failures[recorder->failures_noted++ % MAX_FAILURES] = (Failure){recording, *error};
    if (recorder->failures_noted - recorder->failures_taken > MAX_FAILURES)
        recorder->failures_taken++;
}

static bool run_job(RecordingFolder *folder, Job job, const uint8_t *payload, Error *error) {
    if (job.kind == JOB_BEGIN) {
        Beginning beginning;
        memcpy(&beginning, payload, sizeof beginning);
        return recording_folder_begin(folder, beginning.unix_seconds, beginning.label, error);
    }
    if (job.kind == JOB_END) recording_folder_end(folder);
    return !folder->file || recording_folder_write(folder, payload, job.size, error);
}

static void drain(Recorder *recorder) {
    Queue *queue = &recorder->draining;
    Job job;
    for (size_t at = 0; at < queue->size; at += sizeof job + job.size) {
        memcpy(&job, queue->bytes + at, sizeof job);
        Error error;
        if (run_job(&recorder->folder, job, queue->bytes + at + sizeof job, &error)) continue;
        os_lock(recorder->lock);
        note_failure(recorder, job.recording, &error);
        os_unlock(recorder->lock);
    }
    queue->size = 0;
}

/* Waits for a batch and swaps the queues. Returns false if it is the last. */
static bool take_batch(Recorder *recorder) {
    os_lock(recorder->lock);
    while (recorder->filling.size == 0 && !recorder->quitting) os_lock_wait(recorder->lock, NEVER);
    Micros deadline = os_now() + BATCH_TIME;
    while (!recorder->urgent && !recorder->quitting && os_now() < deadline)
        os_lock_wait(recorder->lock, deadline);
    Queue empty = recorder->draining;
    recorder->draining = recorder->filling;
    recorder->filling = empty;
    recorder->urgent = false;
    bool more = !recorder->quitting;
    os_unlock(recorder->lock);
    return more;
}

static void write_batches(void *context) {
    Recorder *recorder = context;
    for (bool more = true; more;) {
        more = take_batch(recorder);
        drain(recorder);
    }
    recording_folder_end(&recorder->folder);
}

/* Needs the lock, and room in the queue. */
static void enqueue(Recorder *recorder, JobKind kind, const void *payload, size_t size) {
    Queue *queue = &recorder->filling;
    bool was_empty = queue->size == 0;
    Job job = {.kind = JOB_END};
    if (!was_empty) memcpy(&job, queue->bytes + queue->last_job_at, sizeof job);
    if (kind != JOB_WRITE || job.kind != JOB_WRITE) {
        job = (Job){.kind = kind, .recording = recorder->recording};
        queue->last_job_at = queue->size;
        queue->size += sizeof job;
    }
    job.size += (uint32_t)size;
    memcpy(queue->bytes + queue->last_job_at, &job, sizeof job);
    if (size > 0) memcpy(queue->bytes + queue->size, payload, size);
    queue->size += size;

    if (kind != JOB_WRITE || queue->size >= BATCH_SIZE) recorder->urgent = true;
    if (was_empty || recorder->urgent) os_lock_notify(recorder->lock);
}

static void stop_accepting(Recorder *recorder) {
    if (recorder->accepting) enqueue(recorder, JOB_END, NULL, 0);
    recorder->accepting = false;
}

/* Needs the lock. Always leaves room for the job that ends the recording. */
static void enqueue_or_give_up(Recorder *recorder, JobKind kind, const void *payload, size_t size) {
    size_t used = recorder->filling.size + 2 * sizeof(Job);
    if (used <= RECORDER_QUEUE_SIZE && size <= RECORDER_QUEUE_SIZE - used) {
        enqueue(recorder, kind, payload, size);
        recorder->accepting = true;
        return;
    }
    stop_accepting(recorder);
    Error error;
    error_set(&error, "stopped recording: the disk is too slow to keep up");
    note_failure(recorder, recorder->recording, &error);
}

void recorder_begin(Recorder *recorder, const char *label) {
    Beginning beginning = {.unix_seconds = os_unix_seconds()};
    text_copy(beginning.label, sizeof beginning.label, label);
    os_lock(recorder->lock);
    stop_accepting(recorder);
    recorder->recording++;
    enqueue_or_give_up(recorder, JOB_BEGIN, &beginning, sizeof beginning);
    os_unlock(recorder->lock);
}

void recorder_write(Recorder *recorder, const uint8_t *bytes, size_t size) {
    os_lock(recorder->lock);
    if (recorder->accepting) enqueue_or_give_up(recorder, JOB_WRITE, bytes, size);
    os_unlock(recorder->lock);
}

void recorder_end(Recorder *recorder) {
    os_lock(recorder->lock);
    stop_accepting(recorder);
    os_unlock(recorder->lock);
}

static void sink_begin(void *recorder, const char *name) {
    recorder_begin(recorder, name);
}

static void sink_write(void *recorder, const uint8_t *bytes, size_t size) {
    recorder_write(recorder, bytes, size);
}

static void sink_end(void *recorder) {
    recorder_end(recorder);
}

ReplaySink recorder_sink(Recorder *recorder) {
    return recorder ? (ReplaySink){recorder, sink_begin, sink_write, sink_end} : (ReplaySink){0};
}

bool recorder_take_failure(Recorder *recorder, Error *error) {
    os_lock(recorder->lock);
    bool failed = recorder->failures_taken < recorder->failures_noted;
    if (failed) *error = recorder->failures[recorder->failures_taken++ % MAX_FAILURES].error;
    os_unlock(recorder->lock);
    return failed;
}

static bool start(Recorder *recorder, const char *folder, uint64_t max_total_bytes, Error *error) {
    if (strlen(folder) >= sizeof recorder->folder.path)
        return error_set(error, "the path is too long: %s", folder);
    if (!os_make_folders(folder, error)) return false;
    text_copy(recorder->folder.path, sizeof recorder->folder.path, folder);
    recorder->folder.max_total_bytes = max_total_bytes;
    recorder->filling.bytes = malloc(RECORDER_QUEUE_SIZE);
    recorder->draining.bytes = malloc(RECORDER_QUEUE_SIZE);
    recorder->lock = os_lock_create();
    if (recorder->filling.bytes && recorder->draining.bytes && recorder->lock)
        recorder->thread = os_thread_start(write_batches, recorder);
    return recorder->thread || error_set(error, "cannot start recording: out of memory or threads");
}

Recorder *recorder_create(const char *folder, uint64_t max_total_bytes, Error *error) {
    Recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) error_set(error, "cannot start recording: out of memory");
    if (recorder && start(recorder, folder, max_total_bytes, error)) return recorder;
    recorder_destroy(recorder);
    return NULL;
}

void recorder_destroy(Recorder *recorder) {
    if (!recorder) return;
    if (recorder->thread) {
        os_lock(recorder->lock);
        recorder->quitting = true;
        os_lock_notify(recorder->lock);
        os_unlock(recorder->lock);
        os_thread_join(recorder->thread);
    }
    os_lock_destroy(recorder->lock);
    free(recorder->filling.bytes);
    free(recorder->draining.bytes);
    free(recorder);
}
