#include "ops/server.h"

#include "base/os/errand.h"
#include "net/secret.h"
#include "net/secure/secure.h"
#include "net/udp/udp.h"
#include "ops/admin/admin_roles.h"
#include "ops/config/settings_maps.h"
#include "ops/server_page.h"
#include "ops/support/json_text.h"

#include <stdlib.h>

#define THREAD_PATIENCE (200 * MILLISECOND)
#define DISK_PATIENCE (500 * MILLISECOND)
#define ROUTER_PATIENCE (500 * MILLISECOND)
#define LOG_PATIENCE (200 * MILLISECOND)

/* A few ticks of one client's datagrams, with what the kernel adds to each. */
enum { RECEIVE_BUFFER_PER_PLAYER = 4096 };

static bool write_output(void *context, const char *bytes, size_t size) {
    (void)context;
    return os_write_standard_output(bytes, size);
}

/* Its complaints would go to standard error, and we report each failure ourselves. */
static void ignore_libevent(int severity, const char *message) {
    (void)severity;
    (void)message;
}

static bool open_network(Server *server, const ServerSettings *settings, Identity *identity,
                         Error *error) {
    const HostConfig *host = &settings->host;
    UdpServerConfig config = {settings->address, rooms_most_connections(host),
                              host->max_per_address};
    Transport *udp = server->transport = udp_server_create(&config, error);
    if (!udp ||
        !data_dir_open(&server->dir, settings->data_dir, settings->address, server->log, error) ||
        !data_dir_identity(&server->dir, settings->identity_file, identity, server->log, error)) {
        return false;
    }
    size_t granted = udp_receive_buffer_size(udp);
    int32_t players =
        int_min(host->max_players + host->max_rooms * host->max_room_players, TRANSPORT_MAX_PEERS);
    size_t wanted = (size_t)players * RECEIVE_BUFFER_PER_PLAYER;
    if (granted > 0 && granted < wanted) {
        log_event(server->log, LOG_WARNING, "small_receive_buffer",
                  json_pack("{sI}", "bytes", (json_int_t)granted),
                  "the UDP receive buffer is %u KiB, so a full server may lose inputs: raise "
                  "net.core.rmem_max on the host to 4194304",
                  (unsigned)(granted / 1024));
    }
    server->address = udp_local_address(udp);
    server->udp_socket = udp_socket(udp);
    if (settings->web_address.port) {
        server->page =
            server_page_open(settings, &server->dir, udp, &config, &server->waker, error);
        if (!server->page) return false;
        server->transport = page_service_transport(server->page);
    }
    server->transport = secure_server_create(server->transport, identity);
    return server->transport || error_set(error, "out of memory");
}

static void on_admin_nudge(void *context) {
    Server *server = context;
    unsigned chores = atomic_exchange(&server->admin_chores, 0);
    if (chores & CHORE_RELOAD) admin_reload(&server->admin);
    if (chores & CHORE_FOLLOW_BANS) admin_follow_bans(&server->admin);
    if (chores & CHORE_SAVE) admin_save_pending(&server->admin);
}

static void log_surprise(void *log, const char *name, const char *sentence) {
    log_event(log, LOG_WARNING, "setting_doubtful", json_pack("{ss}", "setting", name), "%s",
              sentence);
}

static bool open_lists(Server *server, Error *error) {
    Ticker *ticker = &server->ticker;
    return data_dir_bans(&server->dir, &ticker->bans, server->log, error) &&
           data_dir_list(&server->dir, DATA_ROLES, &ROLES_FORMAT, &ticker->roles, server->log,
                         error) &&
           data_dir_list(&server->dir, DATA_KNOWN_PLAYERS, &KNOWN_PLAYERS_FORMAT, &ticker->known,
                         server->log, error);
}

/* It reads the lists too, after it has stamped the bans, so that no change to them is missed. */
static bool open_admin(Server *server, const ServerSettings *settings, const Invocation *call,
                       Error *error) {
    server->admin =
        (Admin){call,
                settings,
                &server->dir,
                &server->ticker,
                server->calls,
                server->log,
                .config = settings->host,
                .bans_stamp = os_file_stamp(data_dir_file(&server->dir, DATA_BANS).text)};
    if (!open_lists(server, error)) return false;
    server->admin_thread = event_thread_create(on_admin_nudge, server, error);
    if (!server->admin_thread) return false;
    Error cause = {"the data folder cannot be written"};
    if (data_dir_is_ours(&server->dir)) {
        server->admin_socket =
            admin_socket_create(event_thread_base(server->admin_thread), &server->admin, &cause);
    }
    if (!server->admin_socket) {
        log_event(server->log, LOG_WARNING, "admin_unavailable", NULL,
                  "there are no admin commands, as their socket cannot be made: %s", cause.text);
    }
    if (!settings->console) return true;
    server->console =
        console_create(event_thread_base(server->admin_thread), &server->admin, error);
    return server->console != NULL;
}

static bool open_web(Server *server, const ServerSettings *settings, Error *error) {
    if (!settings->http_address.port && !settings->agones_port) return true;
    server->observer.ticker = &server->ticker;
    server->observer.calls = server->calls;
    server->web_thread = event_thread_create(NULL, NULL, error);
    if (!server->web_thread) return false;
    struct event_base *base = event_thread_base(server->web_thread);
    if (settings->http_address.port) {
        server->http = http_create(base, settings->http_address, &server->observer, error);
        if (!server->http) return false;
    }
    if (settings->agones_port) {
        AgonesConfig config = {settings->agones_port, settings->agones_wait_s * SECOND,
                               &server->observer, server->log};
        server->agones = agones_create(base, &config, error);
        if (!server->agones) return false;
    }
    return true;
}

static void open_recorder(Server *server, const ServerSettings *settings) {
    if (!settings->record || !server->dir.writable) return;
    Error cause;
    server->ticker.recorder = recorder_create(data_dir_file(&server->dir, DATA_RECORDINGS).text,
                                              (uint64_t)settings->record_limit, &cause);
    if (!server->ticker.recorder) {
        log_event(server->log, LOG_WARNING, "recording_failed", NULL, "%s", cause.text);
    }
}

static bool open_ticker(Server *server, const ServerSettings *settings, Error *error) {
    open_recorder(server, settings);
    server->ticker.log = server->log;
    server->ticker.drain_s = settings->drain_s;
    uint64_t seed = (uint64_t)settings->seed;
    if (seed == 0) secret_generate(&seed, sizeof seed);
    return ticker_open(&server->ticker, &settings->host, server->transport, seed, error);
}

/* Scripts for 1.0 join the log's address and port with a colon, and dial that over IPv4. */
static NetAddress logged_form(NetAddress address) {
    if (ip_is_any(address.ip)) address.ip = IP_ANY;
    return address;
}

static void log_start(const Server *server, const ServerSettings *settings,
                      const Identity *identity) {
    NetAddress address = logged_form(server->address);
    bool has_ipv6 = server->address.ip.family == IP_V6;
    AddressText http =
        server->http ? address_text(logged_form(settings->http_address)) : (AddressText){""};
    KeyText key = public_key_text(&identity->public_key);
    json_t *fields =
        json_pack("{ss so ss sb si ss so so}", "version", RINGOUT_VERSION, "name",
                  json_text(settings->host.name), "address", ip_text(address.ip).text, "ipv6",
                  has_ipv6, "port", settings->port, "key", key.text, "data_dir",
                  json_text_or_null(server->dir.writable ? server->dir.path : ""), "http",
                  json_text_or_null(http.text));
    log_event(server->log, LOG_INFO, "started", fields,
              "Ringout " RINGOUT_VERSION " is listening on %s/udp%s%s%s, with the public key %s",
              address_text(address).text, has_ipv6 && ip_is_any(address.ip) ? " (IPv6 too)" : "",
              server->http ? " and http://" : "", http.text, key.text);
    settings_log_guesses(settings, server->log);
}

static bool open_parts(Server *server, const ServerSettings *settings, const Invocation *call,
                       Error *error) {
    server->log = log_create(settings->log_format, write_output, NULL, error);
    if (!server->log) return false;
    server->calls = tick_calls_create(&server->waker);
    if (!server->calls) return error_set(error, "out of memory");

    Identity identity;
    if (!open_network(server, settings, &identity, error) ||
        !open_admin(server, settings, call, error) || !open_web(server, settings, error) ||
        !open_ticker(server, settings, error) || !event_thread_start(server->admin_thread, error) ||
        (server->web_thread && !event_thread_start(server->web_thread, error))) {
        return false;
    }
    log_start(server, settings, &identity);
    if (server->page) server_page_announce(server->page, server->log);
    server_mapping_start(&server->mapping, settings, server->log);
    options_tell_surprises(&settings->options, log_surprise, server->log);
    return true;
}

Server *server_open(const ServerSettings *settings, const Invocation *call, Error *error) {
    error_set(error, "out of memory");
    Server *server = calloc(1, sizeof *server);
    if (!server || !os_waker_open(&server->waker, error)) {
        free(server);
        return NULL;
    }
    os_route_signals(&server->waker);
    event_set_log_callback(ignore_libevent);
    json_object_seed(0);
    if (open_parts(server, settings, call, error)) return server;
    server_close(server);
    return NULL;
}

static void free_parts(Server *server) {
    agones_destroy(server->agones);
    http_destroy(server->http);
    event_thread_destroy(server->web_thread);
    admin_socket_destroy(server->admin_socket);
    console_destroy(server->console);
    event_thread_destroy(server->admin_thread);
    admin_close(&server->admin);
    ticker_close(&server->ticker);
    transport_destroy(server->transport);
    page_service_destroy(server->page);
    tick_calls_destroy(server->calls);
    os_route_signals(NULL);
    os_waker_close(&server->waker);
}

static void close_files(void *context) {
    Server *server = context;
    admin_save_known_players_at_exit(&server->admin);
    data_dir_close(&server->dir);
    recorder_destroy(server->ticker.recorder);
}

static void close_recorder(void *recorder) {
    recorder_destroy(recorder);
}

/* A thread that is stuck may still use the data folder, so then only the recording is ended. */
static bool close_files_in_time(Server *server, bool all_stopped) {
    Micros deadline = os_now() + DISK_PATIENCE;
    if (all_stopped ? errand_run(close_files, server, deadline)
                    : errand_run(close_recorder, server->ticker.recorder, deadline))
        return true;
    if (server->log) {
        log_event(server->log, LOG_WARNING, "disk_hung", NULL,
                  "the disk does not answer, so the newest known players and the end of the last "
                  "recording may be lost");
    }
    return false;
}

bool server_close(Server *server) {
    port_mapping_stop(server->mapping.mapping);
    Micros router_deadline = os_now() + ROUTER_PATIENCE;
    if (server->calls) tick_calls_close(server->calls);
    Micros deadline = os_now() + THREAD_PATIENCE;
    bool web_stopped = event_thread_stop(server->web_thread, deadline);
    bool all_stopped = event_thread_stop(server->admin_thread, deadline) && web_stopped;
    bool has_run = server->ticker.rooms != NULL;
    if (all_stopped) free_parts(server);
    all_stopped = close_files_in_time(server, all_stopped) && all_stopped;
    port_mapping_await_removals(router_deadline);
    if (has_run) log_event(server->log, LOG_INFO, "stopped", NULL, "the server has stopped");

    if (server->log) log_flush(server->log, os_now() + LOG_PATIENCE);
    if (all_stopped) {
        log_destroy(server->log);
        free(server);
    }
    return all_stopped;
}
