#include "base/text.h"
#include "fuzz/fuzz.h"
#include "net/secure/identity.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {0};
    char *text = text_decode(data, size, "key", &error);
    if (!text) return 0;
    Identity identity;
    if (identity_parse(&identity, text, "key", &error)) {
        Identity derived = identity;
        identity_derive_public_key(&derived);
        fuzz_require(memcmp(&derived, &identity, sizeof identity) == 0);
    } else {
        fuzz_require(strncmp(error.text, "key", 3) == 0);
    }
    free(text);
    return 0;
}
