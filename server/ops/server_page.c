#include "ops/server_page.h"

#include "base/text.h"
#include "ops/support/json_text.h"

PageService *server_page_open(const ServerSettings *settings, const DataDir *dir, Transport *udp,
                              const UdpServerConfig *limits, const OsWaker *waker, Error *error) {
    if (!page_service_is_built()) {
        error_set(error, "this build has no page to serve with --web. Configuring it says which "
                         "tools or libraries were missing, and scripts/build installs them");
        return NULL;
    }
    /* A key that is only for this run has no file for the certificate to lie beside. */
    DataPath own = *dir->path ? data_dir_file(dir, DATA_IDENTITY) : (DataPath){""};
    const char *identity_path = *settings->identity_file ? settings->identity_file : own.text;
    PageConfig config = {.address = settings->web_address,
                         .udp = udp,
                         .max_connections = limits->max_connections,
                         .max_per_address = limits->max_per_address,
                         .identity_path = os_path_exists(identity_path) ? identity_path : NULL,
                         .outside = settings->outside,
                         .proxies = settings->proxies,
                         .waker = waker};
    return page_service_create(&config, error);
}

static const char *advice_for(const char *host) {
    IpAddress ip;
    bool is_ip = ip_parse(host, &ip);
    if (text_is_keyword(host, "localhost") || (is_ip && ip_is_loopback(ip)))
        return " on this machine. For friends, put its address in the link, or set public-address";
    if (is_ip && ip_is_private(ip))
        return " on this network. For friends elsewhere, set public-address";
    return "";
}

void server_page_announce(const PageService *page, Log *log) {
    const char *trouble = page_service_certificate_trouble(page);
    if (trouble)
        log_event(log, LOG_WARNING, "certificate_temporary", NULL,
                  "the certificate for browsers is only for this run, which players will not "
                  "notice: %s",
                  trouble);
    PageLink link = page_service_link(page);
    PageAddress address = page_service_address(page);
    log_event(log, LOG_INFO, "page_started", json_pack("{so}", "link", json_text(link.text)),
              "to play in a browser, open %s%s", link.text, advice_for(address.host));
}
