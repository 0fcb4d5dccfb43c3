#include "ops/agones/agones.h"

#include "base/text.h"
#include "ops/agones/agones_list.h"
#include "ops/agones/agones_plan.h"
#include "ops/support/json_text.h"

#include <event2/buffer.h>
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>

#define SIDECAR_HOST "127.0.0.1"
#define LIST_PATH "/v1beta1/lists/players"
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
    CALL_ADD,
    CALL_REMOVE,
    CALL_CAPACITY,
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
    [CALL_LIST] = {EVHTTP_REQ_GET, LIST_PATH},
    [CALL_ADD] = {EVHTTP_REQ_POST, LIST_PATH ":addValue"},
    [CALL_REMOVE] = {EVHTTP_REQ_POST, LIST_PATH ":removeValue"},
    [CALL_CAPACITY] = {EVHTTP_REQ_PATCH, LIST_PATH},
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
    json_t *players; /* the names that the list should hold */
    size_t max_players;
    bool warned_of_capacity;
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

static void start_json_call(Agones *agones, CallKind kind, json_t *message) {
    char *body = json_dumps(message, JSON_ONE_LINE);
    if (body) start_call(agones, kind, body);
    free(body);
    json_decref(message);
}

static bool is_changing_list(const Agones *agones) {
    return agones->calls[CALL_ADD].pending || agones->calls[CALL_REMOVE].pending ||
           agones->calls[CALL_CAPACITY].pending;
}

/* A list that is longer than the server would draw players to a full match. A shorter one is the
 * fleet's choice, which the server may not overrule. */
static void fit_capacity(Agones *agones, const json_t *held, size_t capacity) {
    if (capacity > agones->max_players && json_array_size(held) <= agones->max_players) {
        start_json_call(agones, CALL_CAPACITY,
                        json_pack("{so so}", "capacity",
                                  json_sprintf("%u", (unsigned)agones->max_players), "values",
                                  held ? json_deep_copy(held) : json_array()));
    } else if (capacity < agones->max_players && !agones->warned_of_capacity) {
        agones->warned_of_capacity = true;
        log_event(agones->config.log, LOG_WARNING, "agones_list_short", NULL,
                  "the fleet's list of players holds %u, but the server has %u seats: raise the "
                  "list's capacity in the fleet, or no allocation will fill them",
                  (unsigned)capacity, (unsigned)agones->max_players);
    }
}

/* Makes one change, whose reply asks for the list again. So a lost call leaves nothing to repair.
 */
static void follow_list(Agones *agones, const json_t *list) {
    int64_t capacity = 0; /* a 64-bit number comes as a string, and a zero is left out */
    text_to_int(json_text_at(list, "capacity"), 0, INT32_MAX, &capacity);
    const json_t *held = json_object_get(list, "values");
    ListChange change = agones_list_next(held, (size_t)capacity, agones->players);
    if (change.step == LIST_IS_RIGHT) {
        fit_capacity(agones, held, (size_t)capacity);
    } else {
        start_json_call(agones, change.step == LIST_ADD ? CALL_ADD : CALL_REMOVE,
                        json_pack("{sO}", "value", change.name));
    }
}

static void ask_for_list(Agones *agones) {
    if (!is_changing_list(agones)) start_call(agones, CALL_LIST, NULL);
}

static void fail_with_status(Call *call, int code, const json_t *body) {
    char cause[256];
    const char *reason = json_text_at(body, "message");
    snprintf(cause, sizeof cause, "HTTP status %d%s%.200s", code, *reason ? ": " : "", reason);
    fail(call, cause);
}

static void take_reply(Call *call, const json_t *body) {
    Agones *agones = call->agones;
    const char *state = json_text_at(json_object_get(body, "status"), "state");
    if (call->kind == CALL_RECORD && !*state) {
        fail(call, "the reply has no state");
        return;
    }
    if (call->kind == CALL_LIST && !json_is_object(body)) {
        fail(call, "the reply is no list");
        return;
    }
    call->pending = call->failing = false;
    switch (call->kind) {
    case CALL_RECORD: follow_state(agones, state); break;
    case CALL_READY:
    case CALL_SHUTDOWN: agones_plan_accepted(&agones->plan, os_now()); break;
    case CALL_LIST: follow_list(agones, body); break;
    case CALL_ADD:
    case CALL_REMOVE: ask_for_list(agones); break;
    default: break;
    }
}

static void on_reply(struct evhttp_request *reply, void *context) {
    int code = reply ? evhttp_request_get_response_code(reply) : 0;
    if (code == 0) {
        fail(context, "no connection");
        return;
    }
    struct evbuffer *bytes = evhttp_request_get_input_buffer(reply);
    size_t size = evbuffer_get_length(bytes);
    json_t *body = json_loadb((const char *)evbuffer_pullup(bytes, -1), size, 0, NULL);
    if (code / 100 == 2) {
        take_reply(context, body);
    } else {
        fail_with_status(context, code, body);
    }
    json_decref(body);
}

static void note_players(Agones *agones, const Observation *observation) {
    json_decref(agones->players);
    agones->players = json_array();
    for (int32_t i = 0; i < observation->player_count; i++) {
        const PlayerCard *card = &observation->players[i].card;
        if (card->is_bot || card->role == ROLE_SPECTATOR) continue;
        json_array_append_new(agones->players, json_text(card->name));
    }
    /* The list's values must differ, and a name is unique only within its room. */
    for (int32_t i = 0; i < observation->room_player_count; i++) {
        const RoomPlayer *player = &observation->room_players[i];
        json_array_append_new(agones->players, json_sprintf("%s/%s", player->room, player->name));
    }
    agones->max_players = observation->info.max_players;
}

static Attendance attendance_of(const Observation *observation) {
    const ServerInfo *info = &observation->info;
    /* An empty room counts too, as its code may be on its way to somebody. */
    return (Attendance){.people = int_max(info->players + info->spectators, info->rooms),
                        .joins = observation->joins,
                        .draining = observation->draining};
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
    note_players(agones, observation);
    if (*agones->state) ask_for_list(agones);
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
    json_decref(agones->players);
    free(agones);
}
