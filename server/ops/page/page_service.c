#include "ops/page/page_service.h"

#include "base/text.h"
#include "net/merged.h"
#include "net/udp/shared_port.h"
#include "net/udp/udp.h"
#include "ops/page/page_listener.h"
#include "ops/support/event_thread.h"

#include <stdlib.h>

struct PageService {
    PageAddress address;
    Error certificate_trouble;
    Certificate certificate;
    Transport *udp, *channels, *websockets; /* until page_service_transport gives them away */
    SocketHandover *handover;

    /* Only the page's thread uses these while it runs. */
    EventThread *thread;
    PageListener *listener;
    Site site;
    Dial dial;
};

bool page_service_is_built(void) {
    return PAGE_FILES[0].name != NULL;
}

/* A file that cannot be used is left as it is. */
static bool find_certificate(PageService *service, const char *identity_path, Error *error) {
    Certificate *certificate = &service->certificate;
    if (!identity_path || !*identity_path) return certificate_generate(certificate, error);
    char path[PATH_SIZE + sizeof PAGE_CERTIFICATE_SUFFIX];
    snprintf(path, sizeof path, "%s" PAGE_CERTIFICATE_SUFFIX, identity_path);
    bool exists = os_path_exists(path);
    if (exists && certificate_load(certificate, path, &service->certificate_trouble)) return true;
    if (!certificate_generate(certificate, error)) return false;
    if (!exists) certificate_save(certificate, path, &service->certificate_trouble);
    return true;
}

/* Friends are likelier to reach a public address than a private one, and IPv4 than IPv6. */
static int rank(IpAddress ip) {
    if (ip.scope_id != 0) return 0;
    return 1 + !ip_is_private(ip) + 2 * (ip.family == IP_V4);
}

static IpAddress choose_own_ip(IpAddress bound) {
    if (!ip_is_any(bound)) return bound;
    IpAddress own[32], best = IP_LOOPBACK;
    int best_rank = 0;
    size_t count = ip_list_own(own, sizeof own / sizeof *own);
    for (size_t i = 0; i < count; i++) {
        if (rank(own[i]) <= best_rank || (bound.family == IP_V4 && own[i].family != IP_V4))
            continue;
        best = own[i];
        best_rank = rank(best);
    }
    return best;
}

static void send_datagram(void *udp, const UdpPath *path, const uint8_t *data, size_t size) {
    shared_port_send(udp, path, data, size);
}

static bool create_transports(PageService *service, const PageConfig *config, Error *error) {
    WebLimits limits = {config->max_connections, config->max_per_address};
    service->udp = config->udp;
    service->channels = data_channel_server_create(
        &(DataChannelConfig){limits, &service->certificate, send_datagram, config->udp});
    if (!service->channels) return error_set(error, "OpenSSL cannot set up DTLS 1.2 and HMAC-SHA1");
    service->handover = socket_handover_create(config->waker);
#if RINGOUT_HAS_WSLAY
    StreamSource source = socket_handover_source(service->handover);
    service->websockets = websocket_server_create(limits, &source);
    if (!service->websockets) return error_set(error, "out of memory");
#endif
    return service->handover || error_set(error, "out of memory");
}

static bool start_serving(PageService *service, const PageConfig *config, Error *error) {
    NetAddress udp = udp_local_address(config->udp);
    service->address = config->outside;
    if (!*config->outside.host)
        service->address = (PageAddress){.udp_port = udp.port, .page_port = config->address.port};
    dial_open(&service->dial, &service->certificate, udp, &service->address, os_now());
    if (!*config->outside.host)
        text_copy(service->address.host, sizeof service->address.host,
                  ip_text(choose_own_ip(config->address.ip)).text);
    site_open(&service->site, PAGE_FILES, &service->dial, config->proxies);

    service->thread = event_thread_create(NULL, NULL, error);
    if (!service->thread) return false;
    service->listener = page_listener_create(event_thread_base(service->thread), config->address,
                                             &service->site, service->handover, error);
    if (!service->listener) return false;
    if (!service->address.page_port)
        service->address.page_port = page_listener_port(service->listener);
    return event_thread_start(service->thread, error);
}

PageService *page_service_create(const PageConfig *config, Error *error) {
    error_set(error, "out of memory");
    PageService *service = calloc(1, sizeof *service);
    if (service && find_certificate(service, config->identity_path, error) &&
        create_transports(service, config, error) && start_serving(service, config, error))
        return service;
    page_service_destroy(service);
    return NULL;
}

Transport *page_service_transport(PageService *service) {
    shared_port_attach(service->udp, data_channel_server_sharer(service->channels));
    Transport *parts[] = {service->udp, service->channels, service->websockets};
    service->udp = service->channels = service->websockets = NULL;
    return merged_create(parts, RINGOUT_HAS_WSLAY ? 3 : 2);
}

PageAddress page_service_address(const PageService *service) {
    return service->address;
}

PageLink page_service_link(const PageService *service) {
    return page_address_link(&service->address);
}

const char *page_service_certificate_trouble(const PageService *service) {
    return *service->certificate_trouble.text ? service->certificate_trouble.text : NULL;
}

/* The page's thread waits for no disk and no name, so it always stops. */
void page_service_destroy(PageService *service) {
    if (!service) return;
    event_thread_stop(service->thread, NEVER);
    page_listener_destroy(service->listener);
    event_thread_destroy(service->thread);
    site_close(&service->site);
    dial_close(&service->dial);
    transport_destroy(service->channels);
    transport_destroy(service->websockets);
    socket_handover_destroy(service->handover);
    certificate_free(&service->certificate);
    free(service);
}
