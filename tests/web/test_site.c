/* What the page's site tells each kind of visitor. */
#include "ops/page/site.h"
#include "support/check.h"

#include <string.h>

static bool learns_private_address(IpAddress visitor, bool has_websocket) {
    static const PageFile NO_FILES[] = {{0}};
    Dial dial = {.udp = {IPV4(192, 168, 1, 20), 7420}, .has_websocket = has_websocket};
    Site site;
    site_open(&site, NO_FILES, &dial, (ProxyRange){0});
    struct evbuffer *in = evbuffer_new(), *out = evbuffer_new();
    evbuffer_add_printf(in, "GET /dial.json HTTP/1.1\r\n\r\n");
    assert_int_equal(site_answer(&site, &visitor, in, out, 0), SITE_KEEP_OPEN);
    bool learns = evbuffer_search(out, "192.168.1.20", strlen("192.168.1.20"), NULL).pos >= 0;
    evbuffer_free(in);
    evbuffer_free(out);
    site_close(&site);
    return learns;
}

TEST(private_addresses_go_only_to_those_who_need_them) {
    for (int has_websocket = 0; has_websocket < 2; has_websocket++) {
        assert_true(learns_private_address(IPV4(192, 168, 1, 7), has_websocket));
        assert_false(learns_private_address(IPV4(203, 0, 113, 1), has_websocket));
        assert_int_equal(learns_private_address(IP_LOOPBACK, has_websocket), !has_websocket);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(private_addresses_go_only_to_those_who_need_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
