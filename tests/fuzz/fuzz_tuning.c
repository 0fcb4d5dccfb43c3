#include "base/text.h"
#include "fuzz/fuzz.h"
#include "maps/tuning_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {""};
    Tuning tuning;
    char *text = text_decode(data, size, "input", &error);
    if (!text || !tuning_text_read(&tuning, text, "input", &error))
        fuzz_require(strncmp(error.text, "input:", 6) == 0);
    free(text);
    return 0;
}
