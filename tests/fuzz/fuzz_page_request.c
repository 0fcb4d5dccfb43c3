/* The bytes of one HTTP connection to the page's port, from a trusted proxy on loopback. */
#include "fuzz/fuzz.h"
#include "ops/page/site.h"

/* "hi", gzipped. */
static const unsigned char GZIPPED[] = {0x1F, 0x8B, 8, 0,    0,    0,    0,    0, 2, 3, 0xCB,
                                        0xC8, 4,    0, 0xAC, 0x2A, 0x93, 0xD8, 2, 0, 0, 0};
static const PageFile FILES[] = {{"index.html", "abc", 2, GZIPPED, sizeof GZIPPED}, {0}};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Dial dial = {.udp = {IP_LOOPBACK, DEFAULT_PORT}};
    Site site;
    site_open(&site, FILES, &dial, (ProxyRange){IP_LOOPBACK, 32});
    struct evbuffer *in = evbuffer_new(), *out = evbuffer_new();
    fuzz_require(in && out && evbuffer_add(in, data, size) == 0);
    for (SiteOutcome outcome = SITE_KEEP_OPEN; outcome == SITE_KEEP_OPEN;) {
        IpAddress visitor = IP_LOOPBACK;
        outcome = site_answer(&site, &visitor, in, out, 0);
        fuzz_require(outcome != SITE_UPGRADE || !ip_is_loopback(visitor));
        char start[9];
        bool is_answered = evbuffer_copyout(out, start, sizeof start) == sizeof start &&
                           memcmp(start, "HTTP/1.1 ", sizeof start) == 0;
        fuzz_require(is_answered == (outcome != SITE_INCOMPLETE));
        evbuffer_drain(out, evbuffer_get_length(out));
    }
    evbuffer_free(in);
    evbuffer_free(out);
    site_close(&site);
    return 0;
}
