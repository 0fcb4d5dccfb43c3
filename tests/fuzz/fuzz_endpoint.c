/* An address or a link as a player pastes it. Whatever parses must print as text that parses to
 * the same server and room. */
#include "fuzz/fuzz.h"
#include "net/address.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_string(data, size);
    Endpoint endpoint, again;
    Error error;
    if (endpoint_parse(&endpoint, text, DEFAULT_PORT, &error)) {
        fuzz_require(
            endpoint_parse(&again, endpoint_short_text(&endpoint).text, DEFAULT_PORT, &error));
        fuzz_require(strcmp(endpoint_text(&again).text, endpoint_text(&endpoint).text) == 0);
    }
    free(text);
    return 0;
}
