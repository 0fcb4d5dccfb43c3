/* site.h: the answer to each HTTP request on the page's port. It uses no socket. */
#pragma once

#include "net/web/ration.h"
#include "ops/page/dial.h"
#include "ops/page/page_file.h"

/* The address of a visitor who comes through an unknown proxy on this machine. It is the dummy
 * address of RFC 7600, so it is nobody's and gets none of loopback's exemptions. */
#define SITE_UNKNOWN_VISITOR IPV4(192, 0, 0, 8)

typedef struct {
    const PageFile *files;
    unsigned char *unzipped[PAGE_MAX_FILES]; /* made when a client first asks for that form */
    Dial *dial;
    ProxyRange proxies;
    Ration bytes, websockets;
} Site;

/* Borrows both pointers. */
void site_open(Site *site, const PageFile *files, Dial *dial, ProxyRange proxies);
void site_close(Site *site);

typedef enum {
    SITE_INCOMPLETE, /* no whole request has come, and nothing was taken or written */
    SITE_KEEP_OPEN,  /* these three say what to do when the answer has been sent */
    SITE_CLOSE,
    SITE_UPGRADE,
} SiteOutcome;

/* Takes one request from `in`, and answers in `out`, which then refers to the site's memory.
 * `visitor` comes in as the connection's address. An upgrade makes it the player's. */
SiteOutcome site_answer(Site *site, IpAddress *visitor, struct evbuffer *in, struct evbuffer *out,
                        Micros now);
