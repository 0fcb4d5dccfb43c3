/* Any line becomes words or an error, and the words a request or an error. */
#include "fuzz/fuzz.h"
#include "ops/admin/admin_request.h"
#include "ops/admin/console_line.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *line = fuzz_string(data, size), *words[ADMIN_MAX_WORDS];
    Error error = {""};
    json_t *list = console_line_words(line, &error);
    int count = 0;
    for (; count < ADMIN_MAX_WORDS && (size_t)count < json_array_size(list); count++) {
        words[count] = (char *)json_string_value(json_array_get(list, (size_t)count));
        fuzz_require(words[count]);
    }
    AdminRequest request;
    fuzz_require((list && admin_request_read(&request, count, words, &error)) || *error.text);
    json_decref(list);
    free(line);
    return 0;
}
