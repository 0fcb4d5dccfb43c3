#include "base/os/file.h"
#include "base/recorder/recorder.h"
#include "base/text.h"
#include "scratch.h"

#include <errno.h>

#define OLDEST "2001-01-01_00-00-00_a" RECORDING_SUFFIX
#define OLDER "2002-01-01_00-00-00_a" RECORDING_SUFFIX

static const uint8_t FILLER[1000];

typedef struct {
    const char *part;
    char name[PATH_SIZE];
    int64_t size; /* -1 if there is no such file */
} Search;

static void match_name(void *context, const OsFileEntry *entry) {
    Search *search = context;
    if (!strstr(entry->name, search->part)) return;
    text_copy(search->name, sizeof search->name, entry->name);
    search->size = (int64_t)entry->size;
}

static Search find(const char *folder, const char *part) {
    Search search = {.part = part, .size = -1};
    Error error;
    assert_true(os_list_files(folder, match_name, &search, &error));
    return search;
}

static Recorder *create(const char *folder, uint64_t limit) {
    Error error;
    Recorder *recorder = recorder_create(folder, limit, &error);
    require(recorder);
    return recorder;
}

static void begin_file(Recorder *recorder, const char *label) {
    ReplaySink sink = recorder_sink(recorder);
    sink.begin(sink.context, label);
}

static void write_bytes(Recorder *recorder, const uint8_t *bytes, size_t size) {
    ReplaySink sink = recorder_sink(recorder);
    sink.write(sink.context, bytes, size);
}

static void end_file(Recorder *recorder) {
    ReplaySink sink = recorder_sink(recorder);
    sink.end(sink.context);
}

static void record(Recorder *recorder, const char *label, size_t size) {
    begin_file(recorder, label);
    write_bytes(recorder, FILLER, size);
}

/* Only a hang reaches the limit. */
static void pause_briefly(int *pauses) {
    require(++*pauses < 20000);
    os_sleep_until(os_now() + 5 * MILLISECOND);
}

static void await_size(const char *folder, const char *part, int64_t size) {
    for (int pauses = 0; find(folder, part).size != size;) pause_briefly(&pauses);
}

static Error await_failure(Recorder *recorder) {
    Error error;
    for (int pauses = 0; !recorder_take_failure(recorder, &error);) pause_briefly(&pauses);
    return error;
}

static void expect_next_recording_to_work(Recorder *recorder, const char *folder) {
    record(recorder, "next", 10);
    end_file(recorder);
    await_size(folder, "next", 10);
    Error error;
    assert_false(recorder_take_failure(recorder, &error));
    recorder_destroy(recorder);
}

static void bytes_arrive_whole_and_in_order(void **state) {
    enum { COUNT = 100000 };
    Recorder *recorder = create(*state, UINT64_MAX);
    write_bytes(recorder, FILLER, 1);
    begin_file(recorder, "../Two Ledges: é/duel?");
    for (uint32_t i = 0; i < COUNT; i++) write_bytes(recorder, (const uint8_t *)&i, sizeof i);
    end_file(recorder);
    write_bytes(recorder, FILLER, 1);
    recorder_destroy(recorder);

    Error error;
    size_t size = 0;
    Path path = path_in(*state, find(*state, "_Two-Ledges-duel" RECORDING_SUFFIX).name);
    uint8_t *bytes = file_read(path.text, 1 << 20, &size, &error);
    require(bytes && size == COUNT * sizeof(uint32_t));
    for (uint32_t i = 0; i < COUNT; i++) assert_memory_equal(bytes + i * sizeof i, &i, sizeof i);
    free(bytes);
}

static void bytes_reach_the_file_while_it_is_still_open(void **state) {
    Recorder *recorder = create(*state, UINT64_MAX);
    record(recorder, "live", 5);
    await_size(*state, "live", 5);
    write_bytes(recorder, FILLER, 2);
    await_size(*state, "live", 7);
    recorder_destroy(recorder);
}

static void no_recording_overwrites_another(void **state) {
    for (int run = 0; run < 2; run++) {
        Recorder *recorder = create(*state, UINT64_MAX);
        for (int match = 0; match < 2; match++) record(recorder, "same", 1);
        recorder_destroy(recorder);
    }
    Error error;
    for (int i = 0; i < 4; i++)
        assert_true(os_remove_file(path_in(*state, find(*state, "same").name).text, &error));
}

static void the_limit_deletes_the_oldest_recordings_and_nothing_else(void **state) {
    const char *kept[] = {"notes.txt", "best" RECORDING_SUFFIX, "2000-01-01_00-00-00_a.mp4", OLDER};
    for (size_t i = 0; i < 4; i++) put_file(*state, kept[i], FILLER, 400);
    put_file(*state, OLDEST, FILLER, 400);
    Recorder *recorder = create(*state, 1000);
    record(recorder, "new", 600);
    recorder_destroy(recorder);
    assert_int_equal(find(*state, "new").size, 600);
    assert_int_equal(find(*state, OLDEST).size, -1);
    for (size_t i = 0; i < 4; i++) assert_int_equal(find(*state, kept[i]).size, 400);
}

static void a_recording_stops_at_the_limit(void **state) {
    Recorder *recorder = create(*state, 1000);
    record(recorder, "long", 900);
    await_size(*state, "long", 900);
    write_bytes(recorder, FILLER, 200);
    assert_contains(await_failure(recorder).text, "limited to 1000 bytes");
    write_bytes(recorder, FILLER, 1);
    expect_next_recording_to_work(recorder, *state);
    assert_int_equal(find(*state, "long").size, 900);
}

static void a_full_disk_stops_only_that_recording(void **state) {
    Recorder *recorder = create(*state, UINT64_MAX);
    limit_file_size(300);
    record(recorder, "cut", 1000);
    end_file(recorder);
    Error failure = await_failure(recorder);
    limit_file_size(RLIM_INFINITY);
    assert_contains(failure.text, strerror(EFBIG));
    expect_next_recording_to_work(recorder, *state);
    assert_int_equal(find(*state, "cut").size, 300);
}

static void a_full_queue_stops_the_recording_without_a_gap(void **state) {
    static uint8_t flood[RECORDER_QUEUE_SIZE];
    Recorder *recorder = create(*state, UINT64_MAX);
    record(recorder, "flooded", 100);
    write_bytes(recorder, flood, sizeof flood);
    write_bytes(recorder, FILLER, 1);
    assert_contains(await_failure(recorder).text, "too slow");
    expect_next_recording_to_work(recorder, *state);
    assert_int_equal(find(*state, "flooded").size, 100);
}

static void an_unusable_folder_is_refused_at_once(void **state) {
    Error error;
    assert_null(recorder_create(put_file(*state, "file", "", 0).text, 1000, &error));
    assert_contains(error.text, "cannot create the folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(bytes_arrive_whole_and_in_order),
        SCRATCH_TEST(bytes_reach_the_file_while_it_is_still_open),
        SCRATCH_TEST(no_recording_overwrites_another),
        SCRATCH_TEST(the_limit_deletes_the_oldest_recordings_and_nothing_else),
        SCRATCH_TEST(a_recording_stops_at_the_limit),
        SCRATCH_TEST(a_full_disk_stops_only_that_recording),
        SCRATCH_TEST(a_full_queue_stops_the_recording_without_a_gap),
        SCRATCH_TEST(an_unusable_folder_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
