/* page_address.h: where players reach a server from outside, and the link that they open. */
#pragma once

#include "net/address.h"

typedef struct {
    char host[HOST_NAME_SIZE]; /* empty if the operator has given none */
    uint16_t udp_port, page_port;
    bool is_https;
} PageAddress;

/* Reads HOST[:PORT], where PORT is the game's UDP port as the outside sees it. A page that has the
 * game's port number inside is taken to have it outside too. After http:// or https://, PORT is the
 * page's instead. An empty text gives no host. The other two arguments are the ports inside. */
bool page_address_parse(PageAddress *address, const char *text, uint16_t udp_port,
                        uint16_t page_port, Error *error);

typedef struct {
    char text[sizeof "https://[]:65535/?" LINK_GAME_PORT "65535" + HOST_NAME_SIZE];
} PageLink;

/* It opens in a browser, and in the desktop game too. */
PageLink page_address_link(const PageAddress *address);

/* The reverse proxies whose X-Forwarded-For is believed. {0} is none. */
typedef struct {
    IpAddress network;
    int32_t bits;
} ProxyRange;
