/* hosting.h: the server inside the game, for a match against bots and for "Host a game". */
#pragma once

#include "app/map_shelf.h"
#include "maps/stage.h"
#include "net/transport.h"

typedef struct {
    MatchSetup match;
    bool has_lobby;          /* without one, the match starts at once */
    const char *maps_folder; /* whose files a lobby offers; may be empty */
    const char *name, *password;
    uint16_t port;             /* 0 for a match that uses no network */
    const char *identity_path; /* empty for a key that lasts for this game only */
} HostingConfig;

typedef struct Hosting Hosting;

Hosting *hosting_start(const HostingConfig *config, Micros now, Error *error);

/* Says goodbye to the guests. Keep serving for a moment after it. */
void hosting_shut_down(Hosting *hosting);

/* Destroy the transport of hosting_connect first. */
void hosting_destroy(Hosting *hosting);

/* A transport for this machine's own client, and the address to give it. */
Transport *hosting_connect(Hosting *hosting, NetAddress *server, Error *error);

/* Returns when it is next due, or NEVER once nobody is connected. */
Micros hosting_serve(Hosting *hosting, Micros now);

/* Why browsers cannot join, or NULL if they can. It is empty for a match that uses no network. */
const char *hosting_page_trouble(const Hosting *hosting);

/* The maps that its lobby offers. NULL without a lobby, and if `hosting` is NULL. */
const MapShelf *hosting_shelf(const Hosting *hosting);

/* Players and spectators, here and elsewhere. */
int32_t hosting_people(const Hosting *hosting);
void hosting_set_paused(Hosting *hosting, bool paused);
bool hosting_kick(Hosting *hosting, int32_t slot);

/* Gives a prepared stage that the caller frees. `map` is as in MatchSetup. */
bool hosting_load_map(Stage *stage, const char *map, Error *error);
