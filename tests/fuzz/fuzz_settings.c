#include "app/store/settings.h"
#include "fuzz/fuzz.h"
#include "fuzz/key_file_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Settings first = settings_default(), second = first;
    fuzz_key_file(&SETTINGS_FORMAT, &first, &second, data, size);
    return 0;
}
