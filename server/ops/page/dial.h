/* dial.h: tells the page where to open its data channel, in /dial.json.
 *
 * The page tries the host and port of its own link by itself. It needs more from us where the link
 * has a name, which not every browser looks up for WebRTC, and where the ports differ. */
#pragma once

#include "net/udp/lookup.h"
#include "net/web/data_channel_server.h"
#include "ops/page/page_address.h"

#include <event2/buffer.h>

enum { DIAL_MAX_ADDRESSES = 6 };

typedef struct {
    Fingerprint fingerprint;
    IceUser user;
    NetAddress udp; /* what the game's socket is bound to */
    PageAddress outside;
    bool has_websocket;

    Lookup *lookup; /* of the public host, while that is under way */
    Micros looked_up_at;
    bool has_public_ip;
    IpAddress public_ip;
} Dial;

void dial_open(Dial *dial, const Certificate *certificate, NetAddress udp,
               const PageAddress *outside, Micros now);
void dial_close(Dial *dial);

/* Never waits. Our private addresses are told only to a visitor who has one too. */
void dial_write(Dial *dial, IpAddress visitor, Micros now, struct evbuffer *out);
