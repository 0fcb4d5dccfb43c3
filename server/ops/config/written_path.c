#include "ops/config/written_path.h"

#include "base/os/os_service.h"
#include "base/text.h"

#include <string.h>

#define SEPARATORS "/\\"

/* Puts `size` bytes of `start` in the place of the first `cut` bytes of `path`. */
static bool replace_start(char path[PATH_SIZE], size_t cut, const char *start, size_t size,
                          Error *error) {
    char joined[PATH_SIZE];
    if (snprintf(joined, PATH_SIZE, "%.*s%s", (int)size, start, path + cut) >= PATH_SIZE) {
        return error_set(error, "the path is too long");
    }
    text_copy(path, PATH_SIZE, joined);
    return true;
}

/* No shell does this in a file, in a variable or after "--flag=". */
static bool expand_home(char path[PATH_SIZE], Error *error) {
    if (path[0] != '~' || (path[1] && !strchr(SEPARATORS, path[1]))) return true;
    char home[PATH_SIZE];
    if (!os_home_folder(home)) return error_set(error, "this user has no home for ~ to stand for");
    return replace_start(path, 1, home, strlen(home), error);
}

static bool put_beside(char path[PATH_SIZE], const char *file, Error *error) {
    size_t size = strlen(file);
    while (size > 0 && !strchr(SEPARATORS, file[size - 1])) size--;
    return os_path_is_absolute(path) || replace_start(path, 0, file, size, error);
}

bool written_path_resolve(char path[PATH_SIZE], const char *in_file, Error *error) {
    return expand_home(path, error) && (!in_file || put_beside(path, in_file, error));
}

bool written_path_exists(const Options *options, const char *text, OptionSource source) {
    char path[PATH_SIZE];
    Error ignored;
    text_copy(path, sizeof path, text);
    return written_path_resolve(path, source == FROM_FILE ? options->file : NULL, &ignored) &&
           os_path_exists(path);
}
