#include "platform/web/link.h"

#include "net/secure/secure.h"
#include "net/web/web_client.h"
#include "platform/web/imports.h"

PAGE_IMPORT("link", "open") void page_link_open(void);
PAGE_IMPORT("link", "state") CarrierState page_link_state(void);
PAGE_IMPORT("link", "receive") size_t page_link_receive(uint8_t *packet, size_t capacity);
PAGE_IMPORT("link", "send") void page_link_send(const uint8_t *packet, size_t size);
PAGE_IMPORT("link", "close") void page_link_close(void);
PAGE_IMPORT("link", "isFallback") bool page_link_is_fallback(void);

static void open_carrier(void *context, NetAddress server, Micros now) {
    (void)context, (void)server, (void)now;
    page_link_open();
}

static CarrierState update_carrier(void *context, Micros now) {
    (void)context, (void)now;
    return page_link_state();
}

static size_t receive_packet(void *context, uint8_t packet[LAYER_MAX_PACKET]) {
    (void)context;
    return page_link_receive(packet, LAYER_MAX_PACKET);
}

static void send_packet(void *context, const uint8_t *packet, size_t size) {
    (void)context;
    page_link_send(packet, size);
}

static void close_carrier(void *context) {
    (void)context;
    page_link_close();
}

static const ClientCarrier PAGE_CARRIER = {
    .open = open_carrier,
    .update = update_carrier,
    .receive = receive_packet,
    .send = send_packet,
    .close = close_carrier,
};

Transport *link_create(Error *error) {
    Transport *link = secure_client_create(web_client_create(&PAGE_CARRIER, NULL));
    if (!link) error_set(error, "there is no memory for the connection");
    return link;
}

bool link_is_websocket(const Transport *link) {
    return link && page_link_is_fallback();
}
