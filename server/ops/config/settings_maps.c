#include "ops/config/settings_maps.h"

#include "import/map_file.h"
#include "ops/config/map_entry.h"
#include "ops/support/json_text.h"

/* Without this, a reload would hold every map twice. */
static void share_tiles(Stage *stage, const HostConfig *running) {
    for (int32_t i = 0; running && i < running->rotation_size; i++)
        if (stage_share_if_same(stage, &running->rotation[i])) return;
}

bool settings_load_maps(ServerSettings *settings, Error *error) {
    HostConfig *host = &settings->host;
    MapReport report;
    for (; host->rotation_size < settings->maps.count; host->rotation_size++) {
        int32_t i = host->rotation_size;
        MapEntry entry;
        if (!map_entry_parse(&entry, option_list_at(&settings->maps, i), error) ||
            !map_file_import(&settings->rotation[i], entry.map, &host->tuning, &report, error))
            return false;
        host->rotation_modes[i] = entry.mode;
        settings->guesses[i] = map_report_summary(&report);
        share_tiles(&settings->rotation[i], settings->running);
    }
    return true;
}

void settings_log_guesses(const ServerSettings *settings, Log *log) {
    for (int32_t i = 0; i < settings->host.rotation_size; i++) {
        if (!*settings->guesses[i].text) continue;
        const char *file = option_list_at(&settings->maps, i);
        json_t *fields = json_pack("{so so}", "file", json_text(file), "map",
                                   json_text(settings->rotation[i].name));
        log_event(log, LOG_WARNING, "map_guessed", fields, MAP_GUESS_FORMAT, file,
                  settings->guesses[i].text);
    }
}
