#include "fuzz/key_file_input.h"

#include "fuzz/fuzz.h"

void fuzz_key_file(const KeyFormat *format, void *first, void *second, const uint8_t *data,
                   size_t size) {
    Error error = {""};
    KeyFile file = key_file_create(format, first, ""), again = key_file_create(format, second, "");
    if (key_file_parse(&file, data, size, &error) != KEY_FILE_GOOD)
        fuzz_require(strncmp(error.text, format->name, strlen(format->name)) == 0);

    TextBuffer saved = key_file_text(&file);
    fuzz_require(key_file_parse(&again, (uint8_t *)saved.text, saved.size, &error) ==
                 KEY_FILE_GOOD);
    TextBuffer saved_again = key_file_text(&again);
    fuzz_require(strcmp(saved.text, saved_again.text) == 0);

    free(saved.text);
    free(saved_again.text);
    key_file_free(&file);
    key_file_free(&again);
}
