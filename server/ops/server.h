/* server.h: the dedicated server's parts, and their threads.
 *
 * The main thread ticks. The admin's thread does all that waits for a disk. A third speaks HTTP, so
 * that a slow disk fails no health check. The log, the recorder and the page have their own. */
#pragma once

#include "ops/admin/admin_socket.h"
#include "ops/admin/console.h"
#include "ops/agones/agones.h"
#include "ops/observe/http.h"
#include "ops/page/page_service.h"
#include "ops/server_mapping.h"
#include "ops/support/event_thread.h"

#include <stdatomic.h>

/* What the main thread wakes the admin's thread for. */
typedef enum { CHORE_RELOAD = 1 << 0, CHORE_FOLLOW_BANS = 1 << 1, CHORE_SAVE = 1 << 2 } AdminChore;

typedef struct {
    Log *log;
    OsWaker waker;
    TickCalls *calls;
    NetAddress address; /* as it is bound, so 0.0.0.0 for :: on a system without IPv6 */
    intptr_t udp_socket;
    Transport *transport;
    PageService *page; /* NULL without --web */
    ServerMapping mapping;
    DataDir dir;
    Ticker ticker;

    EventThread *admin_thread;
    Admin admin;
    atomic_uint admin_chores; /* AdminChore bits, which that thread has yet to see */
    AdminSocket *admin_socket;
    Console *console; /* NULL without --console */

    EventThread *web_thread; /* NULL without HTTP or Agones */
    Observer observer;
    Http *http;
    Agones *agones;
} Server;

/* Borrows both. Returns NULL if the server cannot run. */
Server *server_open(const ServerSettings *settings, const Invocation *call, Error *error);

/* Returns when a signal or the admin has stopped the server, and the players have been told. */
void server_run(Server *server);

/* Finishes the files. Returns false if a thread is stuck, and may yet use the settings. */
bool server_close(Server *server);
