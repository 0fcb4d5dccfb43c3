/* The log, the metrics, and how other threads reach the tick. */
#include "ops/observe/metrics.h"
#include "ops/support/json_text.h"
#include "ops/support/tick_calls.h"
#include "ops/ticker/game_log.h"
#include "support/check.h"

#define HOSTILE "a\" was rung out by \"b\\"

static struct {
    OsLock *lock;
    bool stalled;
    size_t size;
    char text[4 * LOG_QUEUE_SIZE];
} reader;

static bool take_lines(void *context, const char *bytes, size_t size) {
    (void)context;
    os_lock(reader.lock);
    while (reader.stalled) os_lock_wait(reader.lock, NEVER);
    bool fits = size < sizeof reader.text - reader.size;
    if (fits) {
        memcpy(reader.text + reader.size, bytes, size);
        reader.size += size;
        reader.text[reader.size] = '\0';
    }
    os_unlock(reader.lock);
    return fits;
}

static Log *open_log(LogFormat format, bool stalled) {
    reader.lock = os_lock_create();
    reader.size = 0;
    reader.stalled = stalled;
    Error error;
    Log *log = log_create(format, take_lines, NULL, &error);
    require(log);
    return log;
}

static const char *close_log(Log *log) {
    os_lock(reader.lock);
    reader.stalled = false;
    os_lock_notify(reader.lock);
    os_unlock(reader.lock);
    log_flush(log, NEVER);
    log_destroy(log);
    os_lock_destroy(reader.lock);
    return reader.text;
}

static int count_of(const char *text, char wanted) {
    int count = 0;
    for (; *text; text++) count += *text == wanted;
    return count;
}

TEST(a_stalled_reader_costs_lines_and_the_log_says_how_many) {
    enum { LINES = 8000 };
    Log *log = open_log(LOG_JSON, true);
    for (int i = 0; i < LINES; i++) log_event(log, LOG_INFO, "test", NULL, "line %d", i);
    const char *text = close_log(log);
    long dropped = 0;
    int notices = 0;
    for (const char *at = strstr(text, "\"lines\":"); at; at = strstr(at + 1, "\"lines\":")) {
        dropped += strtol(at + strlen("\"lines\":"), NULL, 10);
        notices++;
    }
    assert_true(dropped > 0);
    assert_int_equal(count_of(text, '\n') - notices + dropped, LINES);
}

TEST(text_cannot_forge_a_line_or_steer_a_terminal) {
    Log *log = open_log(LOG_TEXT, false);
    log_event(log, LOG_WARNING, "test", NULL, "%s", "a\nb\r\x1B[2J\xC0\x8A%s");
    game_log_event(log, &(HostEvent){HOST_RING_OUT, .name = HOSTILE, "", ""});
    const char *text = close_log(log);
    assert_int_equal(count_of(text, '\n'), 2);
    assert_contains(text, "Z warning test: a b [2J%s\n");
    assert_contains(text, "ring_out: \"a\\\" was rung out by \\\"b\\\\\" fell\n");
}

TEST(chat_is_one_json_record_with_its_text_intact) {
    Log *log = open_log(LOG_JSON, false);
    game_log_event(log, &(HostEvent){HOST_CHAT, 3, .name = "Zoë", "", HOSTILE});
    json_t *record = json_loads(close_log(log), 0, NULL);
    assert_string_equal(json_text_at(record, "event"), "chat");
    assert_string_equal(json_text_at(record, "level"), "info");
    assert_string_equal(json_text_at(record, "name"), "Zoë");
    assert_string_equal(json_text_at(record, "text"), HOSTILE);
    assert_int_equal(json_integer_value(json_object_get(record, "slot")), 3);
    json_decref(record);
}

TEST(metrics_escape_labels_and_add_up_their_buckets) {
    static Observation now = {.info.name = "a\"b\\"};
    histogram_add(&now.tick_time, 100, 1);
    histogram_add(&now.tick_time, 303, 3);
    histogram_add(&now.tick_time, SECOND, 1);
    now.mean_round_trip = 20 * MILLISECOND;
    now.longest_round_trip = 30 * MILLISECOND;
    now.stats.net.rejected[REJECT_MALFORMED] = UINT64_C(12345678901);

    struct evbuffer *out = evbuffer_new();
    metrics_write(out, &now, (OsUsage){0});
    evbuffer_add(out, "", 1);
    const char *text = (const char *)evbuffer_pullup(out, -1);
    assert_contains(text, ",name=\"a\\\"b\\\\\",");
    assert_contains(text, "\nringout_tick_duration_seconds_bucket{le=\"5e-05\"} 0\n"
                          "ringout_tick_duration_seconds_bucket{le=\"0.0001\"} 1\n"
                          "ringout_tick_duration_seconds_bucket{le=\"0.00025\"} 4\n");
    assert_contains(text, "{le=\"+Inf\"} 5\nringout_tick_duration_seconds_sum 1.000403\n");
    assert_contains(text, "\nringout_round_trip_mean_seconds 0.02\n");
    assert_contains(text, "\nringout_round_trip_max_seconds 0.03\n");
    assert_contains(text, "{reason=\"malformed\"} 12345678901\n");
    evbuffer_free(out);
}

enum { CALLS_EACH = 200 };

typedef struct {
    OsWaker waker;
    TickCalls *calls;
    int served;
} Counter;

static void count_call(void *context) {
    ((Counter *)context)->served++;
}

static void call_often(void *context) {
    Counter *counter = context;
    for (int i = 0; i < CALLS_EACH; i++) tick_calls_run(counter->calls, count_call, counter, NEVER);
}

TEST(a_call_runs_once_or_never) {
    Counter counter = {0};
    Error error;
    require(os_waker_open(&counter.waker, &error));
    counter.calls = tick_calls_create(&counter.waker);

    assert_false(tick_calls_run(counter.calls, count_call, &counter, os_now() + MILLISECOND));
    tick_calls_serve(counter.calls);
    assert_int_equal(counter.served, 0);

    OsThread *callers[] = {os_thread_start(call_often, &counter),
                           os_thread_start(call_often, &counter)};
    while (counter.served < 2 * CALLS_EACH) {
        if (os_wait(&counter.waker, OS_NO_SOCKET, NEVER)) tick_calls_serve(counter.calls);
    }
    os_thread_join(callers[0]);
    os_thread_join(callers[1]);

    OsThread *latecomer = os_thread_start(call_often, &counter);
    tick_calls_close(counter.calls);
    os_thread_join(latecomer);
    assert_int_equal(counter.served, 2 * CALLS_EACH);
    tick_calls_destroy(counter.calls);
    os_waker_close(&counter.waker);
}

TEST(a_wait_never_ends_before_its_deadline) {
    OsWaker waker;
    Error error;
    require(os_waker_open(&waker, &error));
    for (Micros length = 1; length < 3 * MILLISECOND; length += 450) {
        Micros deadline = os_now() + length;
        assert_false(os_wait(&waker, OS_NO_SOCKET, deadline));
        assert_true(os_now() >= deadline);
    }
    os_waker_close(&waker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stalled_reader_costs_lines_and_the_log_says_how_many),
        cmocka_unit_test(text_cannot_forge_a_line_or_steer_a_terminal),
        cmocka_unit_test(chat_is_one_json_record_with_its_text_intact),
        cmocka_unit_test(metrics_escape_labels_and_add_up_their_buckets),
        cmocka_unit_test(a_call_runs_once_or_never),
        cmocka_unit_test(a_wait_never_ends_before_its_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
