/* Takes libFuzzer's place in builds without it: runs each file of each named folder once. */
#include "base/os/file.h"
#include "base/os/os.h"
#include "fuzz.h"

typedef struct {
    const char *folder;
    int count;
} Replay;

static void run_file(void *context, const OsFileEntry *entry) {
    Replay *replay = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", replay->folder, entry->name);
    fprintf(stderr, "%s\n", path);
    size_t size = 0;
    Error error;
    uint8_t *bytes = file_read(path, entry->size, &size, &error);
    fuzz_require(bytes);
    LLVMFuzzerTestOneInput(bytes, size);
    free(bytes);
    replay->count++;
}

int main(int argc, char **argv) {
    Replay replay = {0};
    for (int i = 1; i < argc; i++) {
        Error error;
        replay.folder = argv[i];
        if (argv[i][0] == '-' || os_list_files(argv[i], run_file, &replay, &error)) continue;
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    fprintf(stderr, "replayed %d inputs\n", replay.count);
    return replay.count == 0;
}
