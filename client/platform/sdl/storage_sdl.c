#include "base/text.h"
#include "import/map_file.h"
#include "platform/storage.h"

#include <SDL.h>

bool storage_find_folder(char *folder, size_t capacity) {
    char *path = SDL_GetPrefPath(NULL, "ringout");
    bool fits = path && SDL_strlen(path) < capacity;
    if (fits) text_copy(folder, capacity, path);
    SDL_free(path);
    return fits;
}

bool storage_load_map(Stage *stage, const char *source, const Tuning *tuning, Error *error) {
    return map_file_load(stage, source, tuning, error);
}
