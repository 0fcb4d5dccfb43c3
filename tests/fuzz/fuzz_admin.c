/* Carries out commands on a real host. An input is a request's JSON, or its words, one a line. */
#include "fuzz/fuzz.h"
#include "net/simulated/simulated.h"
#include "ops/admin/admin.h"
#include "ops/support/json_text.h"

#include <stdatomic.h>

typedef struct {
    OsWaker waker;
    atomic_bool finished;
    Admin admin;
    Ticker ticker;
} Bench;

static bool discard(void *context, const char *bytes, size_t size) {
    (void)context;
    fuzz_require(size > 0 && bytes[size - 1] == '\n');
    return true;
}

static void serve_calls(void *context) {
    Bench *bench = context;
    while (!atomic_load(&bench->finished)) {
        if (os_wait(&bench->waker, OS_NO_SOCKET, NEVER)) tick_calls_serve(bench->admin.calls);
    }
}

/* `map` opens the file that it is given, and a fuzzer must not roam the machine. */
static bool reaches_out(const char *line) {
    json_t *message = json_loads(line, 0, NULL);
    const json_t *words = json_object_get(message, "words");
    const char *name = json_string_value(json_array_get(words, 0));
    AdminCommand command;
    Error error;
    bool is_map = name && admin_command_find(name, &command, &error) && command == ADMIN_MAP;
    bool reaches = false;
    for (size_t i = 1; is_map && i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        reaches = reaches || (word && strpbrk(word, "/\\-"));
    }
    json_decref(message);
    return reaches;
}

static char *request_line(const uint8_t *data, size_t size) {
    char *text = fuzz_string(data, size);
    if (text[0] == '{') return text;
    json_t *words = json_array();
    for (char *word = strtok(text, "\n"); word; word = strtok(NULL, "\n")) {
        json_array_append_new(words, json_text(word));
    }
    json_t *request = json_pack("{si so}", "version", ADMIN_PROTOCOL_VERSION, "words", words);
    char *line = json_dumps(request, 0);
    fuzz_require(line);
    json_decref(request);
    free(text);
    return line;
}

static void answer(Bench *bench, const char *line) {
    OsThread *tick_thread = os_thread_start(serve_calls, bench);
    fuzz_require(tick_thread);
    json_t *reply = admin_answer(&bench->admin, line, strlen(line));
    const json_t *ok = json_object_get(reply, "ok");
    fuzz_require(json_is_boolean(ok));
    fuzz_require(*json_text_at(reply, json_is_true(ok) ? "message" : "error"));
    json_decref(reply);
    atomic_store(&bench->finished, true);
    os_wake(&bench->waker);
    os_thread_join(tick_thread);
}

static void answer_on_new_server(const char *line, const DataDir *dir, Log *log) {
    const char *const flags[] = {"server", "--map=ring", "--bots=2"};
    Invocation call = {3, (char *const *)flags, (char *[]){NULL}};
    Error error;
    ServerSettings *settings = settings_create();
    fuzz_require(settings && settings_load(settings, &call, &error) == SETTINGS_LOADED);
    SimulatedNetwork *network = simulated_network_create(1);
    Transport *transport = simulated_server_create(network, (NetAddress){IP_LOOPBACK, 1});
    Bench bench = {.ticker.log = log};
    fuzz_require(os_waker_open(&bench.waker, &error));
    fuzz_require(ticker_open(&bench.ticker, &settings->host, transport, 1, &error));
    TickCalls *calls = tick_calls_create(&bench.waker);
    bench.admin =
        (Admin){&call, settings, dir, &bench.ticker, calls, log, .config = settings->host};

    answer(&bench, line);
    ticker_update(&bench.ticker);

    admin_close(&bench.admin);
    tick_calls_destroy(calls);
    ticker_close(&bench.ticker);
    os_waker_close(&bench.waker);
    transport_destroy(transport);
    simulated_network_destroy(network);
    settings_destroy(settings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    DataDir dir = {.path = SCRATCH_DIR, .writable = true};
    Log *log = log_create(LOG_JSON, discard, NULL, &error);
    fuzz_require(log && os_make_folders(dir.path, &error));
    char *line = request_line(data, size);
    if (!reaches_out(line)) answer_on_new_server(line, &dir, log);

    BanList bans;
    DataPath path = data_dir_file(&dir, DATA_BANS);
    fuzz_require(bans_load(&bans, path.text, 0, &error));
    bans_free(&bans);
    os_remove_file(path.text, &error);
    os_remove_file(data_dir_file(&dir, DATA_ROLES).text, &error);
    free(line);
    log_flush(log, NEVER);
    log_destroy(log);
    return 0;
}
