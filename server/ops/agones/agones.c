#include "ops/agones/agones.h"

#include "base/text.h"
#include "ops/agones/agones_plan.h"
#include "ops/support/json_text.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

#define SIDECAR_HOST "127.0.0.1"
#define ROUND_PERIOD (2 * SECOND)
#define STARTING_ROUND_PERIOD (250 * MILLISECOND)
#define CALL_PATIENCE (3 * SECOND)

enum { MAX_REPLY_SIZE = 1 << 20, STATE_SIZE = 32 };

typedef enum {
    CALL_HEALTH,
    CALL_RECORD,
    CALL_READY,
    CALL_SHUTDOWN,
    CALL_LIST,
    CALL_COUNT
} CallKind;

static const struct {
    enum evhttp_cmd_type method;
    const char *path;
} ENDPOINTS[CALL_COUNT] = {
    [CALL_HEALTH] = {EVHTTP_REQ_POST, "/health"},
    [CALL_RECORD] = {EVHTTP_REQ_GET, "/gameserver"},
    [CALL_READY] = {EVHTTP_REQ_POST, "/ready"},
    [CALL_SHUTDOWN] = {EVHTTP_REQ_POST, "/shutdown"},
    [CALL_LIST] = {EVHTTP_REQ_PATCH, "/v1beta1/lists/players"},
};

/* Each kind has its own connection, so that one that hangs holds up no other. */
typedef struct {
    Agones *agones;
    CallKind kind;
    struct evhttp_connection *connection;
    bool pending, failing;
    Micros give_up_at;
} Call;

struct Agones {
    AgonesConfig config;
    struct event_base *base;
    struct event *timer;
    Call calls[CALL_COUNT];
    AgonesPlan plan;
    Attendance attendance; /* when the record was last asked for */
    char state[STATE_SIZE];
    json_t *list_sent; /* NULL if the sidecar may hold any other */
};

static void fail(Call *call, const char *cause) {
    Agones *agones = call->agones;
    const char *path = ENDPOINTS[call->kind].path;
    if (!call->failing) {
        log_event(agones->config.log, LOG_WARNING, "agones_failed", json_pack("{ss}", "path", path),
                  "%s to the Agones sidecar failed, and will be tried again: %s", path, cause);
    }
    call->failing = true;
    call->pending = false;
    if (call->kind == CALL_LIST) {
        json_decref(agones->list_sent);
        agones->list_sent = NULL;
    }
}

static void hang_up(Call *call) {
    if (call->connection) evhttp_connection_free(call->connection);
    call->connection = NULL;
}

static void on_reply(struct evhttp_request *reply, void *context);

/* Does nothing while the last call of that kind is pending. */
static void start_call(Agones *agones, CallKind kind, const char *body) {
    Call *call = &agones->calls[kind];
    if (call->pending) return;
    hang_up(call);
    call->connection =
        evhttp_connection_base_new(agones->base, NULL, SIDECAR_HOST, agones->config.port);
    struct evhttp_request *request = call->connection ? evhttp_request_new(on_reply, call) : NULL;
    if (!request) {
        fail(call, "out of memory");
        return;
    }
    evhttp_connection_set_max_headers_size(call->connection, MAX_REPLY_SIZE);
    evhttp_connection_set_max_body_size(call->connection, MAX_REPLY_SIZE);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Host", "localhost");
    evhttp_add_header(headers, "Content-Type", "application/json");
    evhttp_add_header(headers, "Connection", "close");
    if (body) {
        /* libevent 2.1 adds no length to a PATCH. */
        char length[24];
        snprintf(length, sizeof length, "%u", (unsigned)strlen(body));
        evhttp_add_header(headers, "Content-Length", length);
        evbuffer_add(evhttp_request_get_output_buffer(request), body, strlen(body));
    }
    call->pending = true;
    call->give_up_at = os_now() + CALL_PATIENCE;
    if (evhttp_make_request(call->connection, request, ENDPOINTS[kind].method,
                            ENDPOINTS[kind].path) != 0) {
        fail(call, "no connection");
    }
}

static void follow_state(Agones *agones, const char *state) {
    if (strncmp(state, agones->state, STATE_SIZE - 1) != 0) {
        text_copy(agones->state, STATE_SIZE, state);
        log_event(agones->config.log, LOG_INFO, "agones_state",
                  json_pack("{ss}", "state", agones->state), "Agones has this server as %s",
                  agones->state);
    }
    AgonesStep step = agones_plan_next(&agones->plan, state, agones->attendance, os_now());
    if (step == AGONES_ASK_READY) start_call(agones, CALL_READY, "{}");
    if (step == AGONES_ASK_SHUTDOWN) start_call(agones, CALL_SHUTDOWN, "{}");
}

static bool read_record(Agones *agones, struct evbuffer *body) {
    size_t size = evbuffer_get_length(body);
    json_t *record = json_loadb((const char *)evbuffer_pullup(body, -1), size, 0, NULL);
    const char *state = json_text_at(json_object_get(record, "status"), "state");
    bool has_state = *state;
    if (has_state) follow_state(agones, state);
    json_decref(record);
    return has_state;
}

static void on_reply(struct evhttp_request *reply, void *context) {
    Call *call = context;
    Agones *agones = call->agones;
    int code = reply ? evhttp_request_get_response_code(reply) : 0;
    if (code / 100 != 2) {
        char cause[32];
        snprintf(cause, sizeof cause, "HTTP status %d", code);
        fail(call, code ? cause : "no connection");
        return;
    }
    if (call->kind == CALL_RECORD && !read_record(agones, evhttp_request_get_input_buffer(reply))) {
        fail(call, "the reply has no state");
        return;
    }
    call->pending = call->failing = false;
    if (call->kind == CALL_READY || call->kind == CALL_SHUTDOWN) {
        agones_plan_accepted(&agones->plan, os_now());
    }
}

/* The whole list goes each time, so that a lost call leaves nothing to repair. */
static void send_players(Agones *agones, const Observation *observation) {
    if (agones->calls[CALL_LIST].pending) return;
    json_t *names = json_array();
    for (int32_t i = 0; i < observation->player_count; i++) {
        const PlayerCard *card = &observation->players[i].card;
        if (card->is_bot || card->role == ROLE_SPECTATOR) continue;
        json_array_append_new(names, json_text(card->name));
    }
    size_t capacity = observation->info.max_players;
    if (capacity < json_array_size(names)) capacity = json_array_size(names);
    json_t *list =
        json_pack("{so so}", "capacity", json_sprintf("%u", (unsigned)capacity), "values", names);
    char *body = json_equal(list, agones->list_sent) ? NULL : json_dumps(list, JSON_ONE_LINE);
    if (body) {
        json_decref(agones->list_sent);
        agones->list_sent = json_incref(list);
        start_call(agones, CALL_LIST, body);
    }
    free(body);
    json_decref(list);
}

static Attendance attendance_of(const Observation *observation) {
    Attendance attendance = {.joins = observation->joins, .draining = observation->draining};
    for (int32_t i = 0; i < observation->player_count; i++) {
        attendance.people += !observation->players[i].card.is_bot;
    }
    return attendance;
}

static void schedule_round(Agones *agones, Micros delay) {
    struct timeval timeout = {(int)(delay / SECOND), (int)(delay % SECOND)};
    evtimer_add(agones->timer, &timeout);
}

static void on_round(evutil_socket_t socket, short what, void *context) {
    (void)socket;
    (void)what;
    Agones *agones = context;
    schedule_round(agones, *agones->state ? ROUND_PERIOD : STARTING_ROUND_PERIOD);
    for (Call *call = agones->calls; call < agones->calls + CALL_COUNT; call++) {
        if (!call->pending || os_now() < call->give_up_at) continue;
        hang_up(call);
        fail(call, "no answer");
    }

    const Observation *observation = observer_look(agones->config.observer);
    if (!observation) return; /* without its health pings, Agones replaces a server that hangs */
    start_call(agones, CALL_HEALTH, "{}");
    if (!agones->calls[CALL_RECORD].pending) agones->attendance = attendance_of(observation);
    start_call(agones, CALL_RECORD, NULL);
    if (*agones->state) send_players(agones, observation);
}

Agones *agones_create(struct event_base *base, const AgonesConfig *config, Error *error) {
    Agones *agones = calloc(1, sizeof *agones);
    if (agones) agones->timer = evtimer_new(base, on_round, agones);
    if (!agones || !agones->timer) {
        free(agones);
        error_set(error, "out of memory");
        return NULL;
    }
    agones->config = *config;
    agones->base = base;
    agones->plan.first_player_wait = config->first_player_wait;
    for (int kind = 0; kind < CALL_COUNT; kind++) {
        agones->calls[kind] = (Call){.agones = agones, .kind = (CallKind)kind};
    }
    schedule_round(agones, 0);
    return agones;
}

void agones_destroy(Agones *agones) {
    if (!agones) return;
    for (int kind = 0; kind < CALL_COUNT; kind++) hang_up(&agones->calls[kind]);
    event_free(agones->timer);
    json_decref(agones->list_sent);
    free(agones);
}
