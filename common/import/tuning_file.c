#include "import/tuning_file.h"

#include "base/os/file.h"
#include "base/os/os.h"
#include "base/text.h"
#include "maps/tuning_text.h"

#include <stdlib.h>

enum { MAX_FILE_SIZE = 1 << 20 };

bool tuning_load(Tuning *tuning, const char *source, Error *error) {
    TuningLines preset = {0};
    if (tuning_text_read_preset(&preset, source, error)) {
        *tuning = preset.tuning;
        return true;
    }
    if (!text_is_keyword(source, "-") && !os_path_exists(source))
        return error_at(error, source, 0, "no such tuning; use default, classic or a file's path");
    char *text = file_read_text(source, MAX_FILE_SIZE, error);
    bool ok = text && tuning_text_read(tuning, text, source, error);
    free(text);
    return ok;
}
