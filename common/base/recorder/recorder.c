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
    int32_t track;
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

enum { PREFIX_SIZE = 24 };

typedef struct {
    Recorder *recorder;
    char prefix[PREFIX_SIZE];
    /* The recorder's lock guards these. */
    uint32_t recording;
    bool accepting;
} Track;

struct Recorder {
    OsThread *thread;
    OsLock *lock;
    Track tracks[RECORDING_TRACKS];

    /* The lock guards these. */
    Queue filling;
    uint32_t recordings_begun;
    bool urgent, quitting;
    Failure failures[MAX_FAILURES]; /* a ring; the oldest is lost if nobody takes them */
    size_t failures_noted, failures_taken;

    /* Only the writing thread touches these. */
    Queue draining;
    RecordingFolder folder;
};

/* Needs the lock. */
static void note_failure(Track *track, uint32_t recording, const Error *error) {
    Recorder *recorder = track->recorder;
    if (recording == track->recording) track->accepting = false;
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
        return recording_folder_begin(folder, job.track, beginning.unix_seconds, beginning.label,
                                      error);
    }
    if (job.kind == JOB_END) recording_folder_end(folder, job.track);
    return recording_folder_write(folder, job.track, payload, job.size, error);
}

static void drain(Recorder *recorder) {
    Queue *queue = &recorder->draining;
    Job job;
    for (size_t at = 0; at < queue->size; at += sizeof job + job.size) {
        memcpy(&job, queue->bytes + at, sizeof job);
        Error error;
        if (run_job(&recorder->folder, job, queue->bytes + at + sizeof job, &error)) continue;
        os_lock(recorder->lock);
        note_failure(&recorder->tracks[job.track], job.recording, &error);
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
    recording_folder_close(&recorder->folder);
}

/* Needs the lock, and room in the queue. */
static void enqueue(const Track *track, JobKind kind, const void *payload, size_t size) {
    Recorder *recorder = track->recorder;
    Queue *queue = &recorder->filling;
    bool was_empty = queue->size == 0;
    Job job = {.kind = JOB_END};
    if (!was_empty) memcpy(&job, queue->bytes + queue->last_job_at, sizeof job);
    if (kind != JOB_WRITE || job.kind != JOB_WRITE || job.recording != track->recording) {
        job = (Job){.kind = kind,
                    .recording = track->recording,
                    .track = (int32_t)(track - recorder->tracks)};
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

static void stop_accepting(Track *track) {
    if (track->accepting) enqueue(track, JOB_END, NULL, 0);
    track->accepting = false;
}

/* Needs the lock. Always leaves room for the jobs that end the recordings. */
static void enqueue_or_give_up(Track *track, JobKind kind, const void *payload, size_t size) {
    size_t used = track->recorder->filling.size + (1 + RECORDING_TRACKS) * sizeof(Job);
    if (used <= RECORDER_QUEUE_SIZE && size <= RECORDER_QUEUE_SIZE - used) {
        enqueue(track, kind, payload, size);
        track->accepting = true;
        return;
    }
    stop_accepting(track);
    Error error;
    error_set(&error, "stopped recording: the disk is too slow to keep up");
    note_failure(track, track->recording, &error);
}

static void track_begin(void *context, const char *label) {
    Track *track = context;
    Beginning beginning = {.unix_seconds = os_unix_seconds()};
    size_t used = strlen(track->prefix);
    memcpy(beginning.label, track->prefix, used);
    text_copy(beginning.label + used, sizeof beginning.label - used, label);
    os_lock(track->recorder->lock);
    stop_accepting(track);
    track->recording = ++track->recorder->recordings_begun;
    enqueue_or_give_up(track, JOB_BEGIN, &beginning, sizeof beginning);
    os_unlock(track->recorder->lock);
}

static void track_write(void *context, const uint8_t *bytes, size_t size) {
    Track *track = context;
    os_lock(track->recorder->lock);
    if (track->accepting) enqueue_or_give_up(track, JOB_WRITE, bytes, size);
    os_unlock(track->recorder->lock);
}

static void track_end(void *context) {
    Track *track = context;
    os_lock(track->recorder->lock);
    stop_accepting(track);
    os_unlock(track->recorder->lock);
}

ReplaySink recorder_track_sink(Recorder *recorder, int32_t track, const char *prefix) {
    if (!recorder) return (ReplaySink){0};
    text_copy(recorder->tracks[track].prefix, PREFIX_SIZE, prefix);
    return (ReplaySink){&recorder->tracks[track], track_begin, track_write, track_end};
}

ReplaySink recorder_sink(Recorder *recorder) {
    return recorder_track_sink(recorder, 0, "");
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
    for (int i = 0; i < RECORDING_TRACKS; i++) recorder->tracks[i].recorder = recorder;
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
