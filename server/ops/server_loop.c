/* The main loop: one system call to wait, then the rooms' update. */
#include "ops/server.h"

#define GOODBYE_PATIENCE (400 * MILLISECOND)
#define BANS_LOOK_INTERVAL (2 * SECOND)

static Micros earlier(Micros a, Micros b) {
    return a < b ? a : b;
}

/* While a room ticks, datagrams wait for the next tick: waking for each doubles the CPU time. */
static bool wait_for_work(Server *server, Micros limit) {
    Micros due = rooms_next_update(server->ticker.rooms);
    intptr_t watched = due == NEVER ? server->udp_socket : OS_NO_SOCKET;
    return os_wait(&server->waker, watched, earlier(due, limit));
}

/* Returns when the server must stop at the latest. */
static Micros request_stop(Server *server) {
    Ticker *ticker = &server->ticker;
    if (ticker->draining || ticker->drain_s == 0) return 0;
    ticker->draining = true;
    rooms_drain(ticker->rooms);
    ticker_say(ticker, "The server will shut down after this match.");
    log_event(server->log, LOG_INFO, "draining", json_pack("{si}", "seconds", ticker->drain_s),
              "waiting up to %d s for the match to end; another signal stops at once",
              ticker->drain_s);
    return os_now() + ticker->drain_s * SECOND;
}

static void give_chores(Server *server, unsigned chores) {
    atomic_fetch_or(&server->admin_chores, chores);
    event_thread_nudge(server->admin_thread);
}

/* Has the admin's thread look at the bans file and retry a failed save, and returns when it should
 * next. This is no timer, so an empty server sleeps on, and looks when the first datagram of a
 * newcomer wakes it. */
static Micros follow_bans(Server *server, Micros due) {
    Micros now = os_now();
    if (now < due) return due;
    give_chores(server, CHORE_FOLLOW_BANS | CHORE_SAVE);
    return now + BANS_LOOK_INTERVAL;
}

static bool must_stop(const Ticker *ticker, Micros stop_at) {
    if (stop_at == NEVER) return false;
    return os_now() >= stop_at || (ticker->draining && rooms_are_drained(ticker->rooms));
}

static void say_goodbye(Server *server) {
    log_event(server->log, LOG_INFO, "stopping", NULL, "saying goodbye to the players");
    tick_calls_close(server->calls);
    rooms_shut_down(server->ticker.rooms, "The server is shutting down.");
    Micros limit = os_now() + GOODBYE_PATIENCE;
    for (;;) {
        ticker_update(&server->ticker);
        if (rooms_next_update(server->ticker.rooms) == NEVER || os_now() >= limit) return;
        wait_for_work(server, limit);
    }
}

void server_run(Server *server) {
    Micros stop_at = NEVER, bans_due = 0;
    ticker_update(&server->ticker);
    while (!must_stop(&server->ticker, stop_at)) {
        if (wait_for_work(server, stop_at)) {
            tick_calls_serve(server->calls);
            OsSignals signals = os_take_signals();
            if (signals.reloads > 0) give_chores(server, CHORE_RELOAD);
            for (int i = 0; i < signals.stops + server->ticker.stops; i++)
                stop_at = request_stop(server);
            server->ticker.stops = 0;
        }
        bans_due = follow_bans(server, bans_due);
        server_mapping_tell_rooms(&server->mapping, server->ticker.rooms);
        ticker_update(&server->ticker);
        if (server->ticker.wants_saving) give_chores(server, CHORE_SAVE);
        server->ticker.wants_saving = false;
    }
    say_goodbye(server);
}
