#include "fuzz/fuzz.h"
#include "fuzz/map_input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_map_file(data, size, "input.map");
    return 0;
}
