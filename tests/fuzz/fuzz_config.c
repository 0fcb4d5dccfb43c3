#include "base/text.h"
#include "fuzz/fuzz.h"
#include "game/modes/modes.h"
#include "ops/config/settings.h"

static void read_as_variable(const uint8_t *data, size_t size) {
    char *text = fuzz_string(data, size);
    char variable[512];
    snprintf(variable, sizeof variable, "RINGOUT_%s", text);
    ServerSettings *settings = settings_create();
    fuzz_require(settings);
    Error error = {""};
    bool read = options_read_environment(&settings->options, (char *[]){variable, NULL}, &error);
    fuzz_require(read || strstr(error.text, "RINGOUT_") == error.text);
    settings_destroy(settings);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_as_variable(data, size);
    Error error = {""};
    char *text = text_decode(data, size, "fuzz.conf", &error);
    ServerSettings *settings = settings_create();
    fuzz_require(settings);
    if (text && options_read_config(&settings->options, text, "fuzz.conf", &error)) {
        fuzz_require(settings->port >= 1 && settings->port <= UINT16_MAX);
        fuzz_require(settings->host.max_players >= 1 &&
                     settings->host.max_players <= MATCH_MAX_PLAYERS);
        fuzz_require(settings->host.rules.mode < MODE_COUNT && settings->drain_s >= 0);
        fuzz_require(memchr(settings->host.name, '\0', sizeof settings->host.name));
        fuzz_require(settings->maps.count <= HOST_MAX_ROTATION);
    } else {
        fuzz_require(strstr(error.text, "fuzz.conf") == error.text);
    }
    settings_destroy(settings);
    free(text);
    return 0;
}
