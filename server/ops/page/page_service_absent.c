/* Stands in for the page's service in a build without OpenSSL. No service ever exists. */
#include "ops/page/page_service.h"

#include <stdlib.h>

bool page_service_is_built(void) {
    return false;
}

PageService *page_service_create(const PageConfig *config, Error *error) {
    (void)config;
    error_set(error, "this build cannot serve browsers, as it was made without OpenSSL");
    return NULL;
}

Transport *page_service_transport(PageService *service) {
    (void)service;
    abort();
}

PageAddress page_service_address(const PageService *service) {
    (void)service;
    abort();
}

PageLink page_service_link(const PageService *service) {
    (void)service;
    abort();
}

const char *page_service_certificate_trouble(const PageService *service) {
    (void)service;
    abort();
}

void page_service_destroy(PageService *service) {
    (void)service;
}
