#include "app/store/pins.h"
#include "fuzz/fuzz.h"
#include "fuzz/key_file_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Pins first = {0}, second = {0};
    fuzz_key_file(&PINS_FORMAT, &first, &second, data, size);
    pins_free(&first);
    pins_free(&second);
    return 0;
}
