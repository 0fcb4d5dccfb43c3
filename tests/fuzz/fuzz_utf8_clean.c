#include "base/text.h"
#include "base/utf8.h"
#include "fuzz/fuzz.h"

/* The first byte is the capacity. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    size_t capacity = data[0] + 1u;
    char *raw = fuzz_string(data + 1, size - 1);
    char *once = malloc(capacity), *twice = malloc(capacity);
    fuzz_require(once && twice);
    utf8_clean(once, capacity, raw);
    utf8_clean(twice, capacity, once);
    fuzz_require(strcmp(once, twice) == 0);
    fuzz_require(utf8_same_name(once, twice));
    fuzz_require(!strstr(once, "  "));
    for (const char *at = once; *at; at++) fuzz_require((uint8_t)*at >= ' ' && *at != 0x7F);

    Error error;
    char *decoded = text_decode((const uint8_t *)once, strlen(once), "name", &error);
    fuzz_require(decoded && strcmp(text_trim(decoded), once) == 0);
    free(decoded);
    free(twice);
    free(once);
    free(raw);
    return 0;
}
