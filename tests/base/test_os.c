#include "base/os/file.h"
#include "scratch.h"

#include <errno.h>
#include <sys/stat.h>

typedef struct {
    OsLock *lock;
    bool done;
} Meeting;

static void arrive(void *context) {
    Meeting *meeting = context;
    os_lock(meeting->lock);
    meeting->done = true;
    os_lock_notify(meeting->lock);
    os_unlock(meeting->lock);
}

static void add_size(void *context, const OsFileEntry *entry) {
    *(uint64_t *)context += entry->size;
}

static void expect_text(const char *path, const char *expected) {
    Error error;
    char *text = file_read_text(path, 100, &error);
    require(text);
    assert_string_equal(text, expected);
    free(text);
}

TEST(a_sleep_lasts_until_its_deadline) {
    Micros deadline = os_now() + 5 * MILLISECOND;
    os_sleep_until(deadline);
    assert_true(os_now() >= deadline);
    os_sleep_until(-1);
}

TEST(the_calendar_is_in_utc) {
    struct tm calendar = os_calendar_utc(951827696);
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S", &calendar);
    assert_string_equal(text, "2000-02-29 12:34:56");
}

TEST(a_wait_ends_by_its_deadline_or_by_another_thread) {
    Meeting meeting = {.lock = os_lock_create()};
    os_lock(meeting.lock);
    os_lock_wait(meeting.lock, os_now() + MILLISECOND);
    OsThread *thread = os_thread_start(arrive, &meeting);
    require(thread);
    assert_false(meeting.done);
    while (!meeting.done) os_lock_wait(meeting.lock, NEVER);
    os_unlock(meeting.lock);
    os_thread_join(thread);
    os_lock_destroy(meeting.lock);
}

TEST(a_stop_signal_sets_the_flag) {
    os_catch_stop_signals();
    raise(SIGPIPE);
    assert_false(os_stop_requested());
    raise(SIGTERM);
    assert_true(os_stop_requested());
    signal(SIGTERM, SIG_DFL);
    signal(SIGINT, SIG_DFL);
}

static void folders_are_made_with_their_parents(void **state) {
    Error error;
    Path inner = path_in(*state, "a//b/");
    assert_true(os_make_folders(inner.text, &error));
    assert_true(os_make_folders(inner.text, &error));
    put_file(*state, "file", "abc", 3);
    uint64_t total = 0;
    assert_true(os_list_files(*state, add_size, &total, &error));
    assert_int_equal(total, 3);
    assert_int_equal(rmdir(inner.text), 0);
    assert_int_equal(rmdir(path_in(*state, "a").text), 0);
    assert_false(os_make_folders(path_in(*state, "file/c").text, &error));
    assert_contains(error.text, strerror(ENOTDIR));
}

static void files_are_renamed_and_removed_but_not_created_twice(void **state) {
    Error error;
    Path from = put_file(*state, "a", "x", 1), to = path_in(*state, "é");
    assert_true(os_rename_file(from.text, to.text, &error));
    assert_false(os_path_exists(from.text));
    assert_null(os_create_file(to.text));
    expect_text(to.text, "x");
    assert_true(os_remove_file(to.text, &error));
    assert_false(os_remove_file(to.text, &error));
    assert_contains(error.text, to.text);
}

static void an_atomic_creation_replaces_nothing(void **state) {
    Path path = put_file(*state, "key", "old", 3);
    Error error;
    assert_false(os_create_file_atomically(path.text, "new", 3, &error));
    expect_text(path.text, "old");
    assert_true(os_remove_file(path.text, &error));
    assert_true(os_create_file_atomically(path.text, "new", 3, &error));
    expect_text(path.text, "new");
}

static void a_failed_atomic_write_keeps_the_old_private_file(void **state) {
    Path path = put_file(*state, "key", "old", 3);
    struct stat status;
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);

    Error error;
    signal(SIGXFSZ, SIG_IGN);
    limit_file_size(4);
    bool written = os_write_file_atomically(path.text, "much longer", 11, &error);
    limit_file_size(RLIM_INFINITY);
    assert_false(written);
    expect_text(path.text, "old");
    uint64_t total = 0;
    assert_true(os_list_files(*state, add_size, &total, &error));
    assert_int_equal(total, 3);
}

static void a_file_is_read_up_to_exactly_its_limit(void **state) {
    static const uint8_t CONTENT[8192] = {1, [8191] = 2};
    Path path = put_file(*state, "big", CONTENT, sizeof CONTENT);
    Error error;
    size_t size = 0;
    uint8_t *bytes = file_read(path.text, sizeof CONTENT, &size, &error);
    require(bytes);
    assert_int_equal(size, sizeof CONTENT);
    assert_memory_equal(bytes, CONTENT, size);
    assert_int_equal(bytes[size], 0);
    free(bytes);
    assert_null(file_read(path.text, sizeof CONTENT - 1, &size, &error));
    assert_contains(error.text, "the limit is 8191 bytes");
}

static void an_unreadable_file_is_named_with_the_cause(void **state) {
    Error error;
    assert_null(file_read_text(path_in(*state, "absent").text, 100, &error));
    assert_contains(error.text, "absent: No such file");
    assert_null(file_read_text(*state, 100, &error));
    assert_contains(error.text, strerror(EISDIR));
}

static void a_dash_reads_standard_input(void **state) {
    require(freopen(put_file(*state, "in", "a\r\nb", 4).text, "r", stdin));
    expect_text("-", "a\nb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleep_lasts_until_its_deadline),
        cmocka_unit_test(the_calendar_is_in_utc),
        cmocka_unit_test(a_wait_ends_by_its_deadline_or_by_another_thread),
        cmocka_unit_test(a_stop_signal_sets_the_flag),
        SCRATCH_TEST(folders_are_made_with_their_parents),
        SCRATCH_TEST(files_are_renamed_and_removed_but_not_created_twice),
        SCRATCH_TEST(an_atomic_creation_replaces_nothing),
        SCRATCH_TEST(a_failed_atomic_write_keeps_the_old_private_file),
        SCRATCH_TEST(a_file_is_read_up_to_exactly_its_limit),
        SCRATCH_TEST(an_unreadable_file_is_named_with_the_cause),
        SCRATCH_TEST(a_dash_reads_standard_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
