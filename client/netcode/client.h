/* client.h: one connection to a server, from the handshake to a scene to draw.
 *
 * It belongs to one thread, never waits, and reads no clock. Each frame: set the inputs, update,
 * take the cues, and draw the scene. */
#pragma once

#include "net/transport.h"
#include "netcode/client_config.h"
#include "netcode/client_state.h"
#include "netcode/client_stats.h"
#include "netcode/scene.h"
#include "netcode/viewport.h"

typedef struct Client Client;

ClientConfig client_default_config(void);

/* Borrows the transport, and starts to connect. Returns NULL without memory. */
Client *client_create(const ClientConfig *config, Transport *transport, Micros now);

/* Gives up the seats, if it still has them. */
void client_destroy(Client *client);

/* Reads the transport, makes and sends the inputs that are due, and predicts. */
void client_update(Client *client, Micros now);

/* When the next input is due. An update after that sends the input late, and the server may then
 * play its tick without it. */
Micros client_next_update(const Client *client);

ClientState client_state(const Client *client);
const ClientFailure *client_failure(const Client *client); /* once closed */
float client_download_share(const Client *client);
const char *client_server_name(const Client *client);

/* The key is known from CLIENT_CHECKING_KEY on. Trusting it lets the client join. */
PublicKey client_server_key(const Client *client);
void client_trust_server(Client *client);

/* Holds until it is set again. A press is kept for the next tick even if it is released first. */
void client_set_input(Client *client, int32_t seat, Input input);

/* Call it as often as you like. */
void client_set_input_delay(Client *client, InputDelayChoice choice);

/* Tells what is on the screen, so that the server may send what is far from it less often. It does
 * nothing while a replay is recorded, in which the camera can follow anybody. */
void client_set_view(Client *client, Viewport view);

/* Couch play. Returns the seat, or -1 if all are in use. Its slot shows in the scene once the
 * server agrees; if the server is full, a notice says so and the seat is free again. */
int32_t client_add_seat(Client *client, const char *name);
/* The last seat cannot be removed. */
void client_remove_seat(Client *client, int32_t seat);
bool client_seat_in_use(const Client *client, int32_t seat);

/* A line outlasts a reconnect. If it cannot be delivered, a chat cue says so. */
void client_say(Client *client, int32_t seat, const char *text);
void client_vote(Client *client, int32_t seat, int32_t choice);
void client_set_spectating(Client *client, int32_t seat, bool spectating);
void client_choose_team(Client *client, int32_t seat, Team team);

/* NULL until the first snapshot of a stage; while reconnecting, the last one. Valid until the next
 * update. Each call counts as a drawn frame in the stats. */
const Scene *client_scene(Client *client, Micros now);
bool client_next_cue(Client *client, Cue *cue);

const ClientStats *client_stats(const Client *client);
void client_reset_stats(Client *client);

/* False on a version 1 server, where the two below do nothing. */
bool client_has_emotes(const Client *client);

/* Call it as often as you like. The wish outlasts a reconnect. */
void client_wish_outfit(Client *client, int32_t seat, Outfit wish);

/* It comes back as a CUE_EMOTE, unless it follows others too quickly or the player is muted. */
void client_emote(Client *client, int32_t seat, Emote emote);
