/* browser.h: what a browser does on the wire, in C, so that tests and benchmarks need no browser.
 * Each gives an unencrypted client transport, or NULL. Wrap it to join a real server (secure.h). */
#pragma once

#include "net/transport.h"

/* OpenSSL's hello is small. Padded, it is split in two as a browser's is. */
enum { BROWSER_HELLO_PADDING = 1200 };

/* Opens a data channel from `own_ip`. Like a browser it starts with STUN, if it has the server's
 * ICE `user`, and repeats that while it is connected. Like Chromium it acknowledges every second
 * message in a datagram of its own. It takes any certificate. */
Transport *browser_data_channel_create(IpAddress own_ip, const char *user);

/* The same, but once open it follows each SCTP packet with a copy that has random bytes changed. */
Transport *browser_garbler_create(IpAddress own_ip);

/* Opens a WebSocket. `forwarded_for` is a header's value, as from a proxy. */
Transport *browser_websocket_create(IpAddress own_ip, const char *forwarded_for);

/* Writes a browser's binding request, and returns its size. */
enum { BROWSER_STUN_SIZE = 100 };
size_t browser_write_stun(uint8_t request[BROWSER_STUN_SIZE], const char *user);

/* Writes a ClientHello, or the first piece of a longer one, and returns the datagram's size.
 * `cookie` has 8 bytes, or is NULL. Whole, it is a hello that the server accepts. */
enum { BROWSER_HELLO_SIZE = 128 };
size_t browser_write_hello(uint8_t datagram[BROWSER_HELLO_SIZE], uint64_t attempt,
                           const uint8_t *cookie, bool is_whole);

/* A TCP socket from `own_ip` that does not block and may still be connecting, or -1. */
int browser_tcp_connect(IpAddress own_ip, NetAddress server);
