#include "ops/admin/console.h"

#include "ops/admin/admin_text.h"
#include "ops/admin/console_line.h"
#include "ops/support/json_text.h"

#include <stdlib.h>

enum { LINE_SIZE = 4096 };

struct Console {
    atomic_int holders; /* the server and the reader; the last to let go frees it */
    Admin *admin;
    OsWaker waker;
    TickCalls *calls; /* by which the reader has the admin's thread answer a line */
    struct event *woken;
    size_t length; /* LINE_SIZE for a line that is too long */
    char line[LINE_SIZE];
};

static void let_go(Console *console) {
    if (atomic_fetch_sub(&console->holders, 1) > 1) return;
    tick_calls_destroy(console->calls);
    os_waker_close(&console->waker);
    free(console);
}

/* Takes the reply. */
static void show(Log *log, json_t *reply) {
    struct evbuffer *text = evbuffer_new();
    if (!text) {
        json_decref(reply);
        return;
    }
    if (json_is_true(json_object_get(reply, "ok")))
        admin_text_add(text, reply);
    else
        evbuffer_add_printf(text, "error: %s\n", json_text_at(reply, "error"));
    evbuffer_add(text, "", 1);
    log_answer(log, "console", json_pack("{so}", "reply", reply),
               (const char *)evbuffer_pullup(text, -1));
    evbuffer_free(text);
}

static void answer_line(void *context) {
    Console *console = context;
    Error error;
    json_t *words = NULL;
    if (console->length == LINE_SIZE) {
        error_set(&error, "the line is over %d bytes", LINE_SIZE - 1);
    } else {
        console->line[console->length] = '\0';
        words = console_line_words(console->line, &error);
    }
    if (!words || json_array_size(words) > 0)
        show(console->admin->log,
             words ? admin_answer_words(console->admin, words) : admin_failure(error.text));
    json_decref(words);
    admin_after_reply(console->admin);
}

/* Returns false once the server has stopped. */
static bool take_byte(Console *console, char byte) {
    if (byte != '\n' && byte != '\r') {
        if (byte && console->length < LINE_SIZE) console->line[console->length++] = byte;
        return true;
    }
    bool is_taken =
        console->length == 0 || tick_calls_run(console->calls, answer_line, console, NEVER);
    console->length = 0;
    return is_taken;
}

static void read_lines(void *context) {
    Console *console = context;
    char bytes[LINE_SIZE];
    bool is_heard = true;
    for (size_t size; is_heard && (size = os_read_standard_input(bytes, sizeof bytes)) > 0;)
        for (size_t i = 0; is_heard && i < size; i++) is_heard = take_byte(console, bytes[i]);
    take_byte(console, '\n');
    let_go(console);
}

static void on_wake(evutil_socket_t socket, short what, void *context) {
    (void)socket;
    (void)what;
    Console *console = context;
    os_waker_clear(&console->waker);
    tick_calls_serve(console->calls);
}

Console *console_create(struct event_base *base, Admin *admin, Error *error) {
    error_set(error, "cannot start the console");
    Console *console = calloc(1, sizeof *console);
    if (!console || !os_waker_open(&console->waker, error)) {
        free(console);
        return NULL;
    }
    atomic_init(&console->holders, 2);
    console->admin = admin;
    console->calls = tick_calls_create(&console->waker);
    console->woken = event_new(base, (evutil_socket_t)console->waker.socket, EV_READ | EV_PERSIST,
                               on_wake, console);
    bool is_ready = console->calls && console->woken && event_add(console->woken, NULL) == 0;
    OsThread *reader = is_ready ? os_thread_start(read_lines, console) : NULL;
    if (reader) {
        os_thread_detach(reader);
        return console;
    }
    atomic_store(&console->holders, 1);
    console_destroy(console);
    return NULL;
}

void console_destroy(Console *console) {
    if (!console) return;
    if (console->calls) tick_calls_close(console->calls);
    if (console->woken) event_free(console->woken);
    let_go(console);
}
