/* page_service.h: all that a server needs to let browsers play. It serves the page on a thread of
 * its own, and adds data channels and WebSockets to the game's transport. The dedicated server and
 * a game that is hosted from the desktop both run it. */
#pragma once

#include "base/os/os_service.h"
#include "net/transport.h"
#include "ops/page/page_address.h"

/* It is kept beside the identity key, under that file's name with this added. */
#define PAGE_CERTIFICATE_SUFFIX ".webrtc.pem"

typedef struct {
    NetAddress address; /* for TCP; port 0 takes a free one */
    Transport *udp;     /* what udp_server_create returned */
    int32_t max_connections, max_per_address;
    const char *identity_path; /* NULL or empty if there is no such file */

    /* The rest may be zero. */
    PageAddress outside;
    ProxyRange proxies;
    const OsWaker *waker; /* of a loop that sleeps on the UDP socket, to wake for a WebSocket */
} PageConfig;

typedef struct PageService PageService;

/* False for a build without the page's toolchain, or without OpenSSL. */
bool page_service_is_built(void);

/* Returns NULL on failure, such as a port in use, and then `udp` is as it was. */
PageService *page_service_create(const PageConfig *config, Error *error);

/* Call it once. It takes over `udp`, and gives one transport for desktop and browser players, to be
 * wrapped in encryption. Without memory it destroys `udp` and returns NULL. */
Transport *page_service_transport(PageService *service);

/* Without a public address, the link has one of this machine's own. */
PageAddress page_service_address(const PageService *service);
PageLink page_service_link(const PageService *service);

/* Why the certificate is only for this run, or NULL. Players notice nothing of that. */
const char *page_service_certificate_trouble(const PageService *service);

/* Destroy the transport first. It takes NULL. */
void page_service_destroy(PageService *service);
