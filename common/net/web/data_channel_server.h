/* data_channel_server.h: the transport for browsers that reach the game's UDP port. It is the
 * server's end of a WebRTC data channel: STUN, DTLS and SCTP, under the reliable layer. */
#pragma once

#include "net/udp/port_sharer.h"
#include "net/web/certificate.h"
#include "net/web/stun.h"
#include "net/web/web_server.h"

/* A cookie is good in the period in which it was made, and in the next. */
#define DTLS_COOKIE_PERIOD (10 * SECOND)

typedef struct {
    WebLimits limits;
    const Certificate *certificate;
    /* Puts a datagram on the wire. Whoever owns the socket counts the bytes of both directions. */
    void (*send)(void *context, const UdpPath *path, const uint8_t *data, size_t size);
    void *context;
} DataChannelConfig;

/* Returns NULL if memory runs out or OpenSSL fails. */
Transport *data_channel_server_create(const DataChannelConfig *config);

/* Takes the port's STUN and DTLS datagrams for what the call above returned. Poll that after the
 * port, and flush it before. */
PortSharer data_channel_server_sharer(Transport *transport);

typedef struct {
    char text[STUN_USER_SIZE];
} IceUser;

/* The ICE user name of a server with that certificate: the first digits of its fingerprint. */
IceUser data_channel_ice_user(const Certificate *certificate);
