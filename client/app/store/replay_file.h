/* replay_file.h: opens a replay that is on disk. */
#pragma once

#include "netcode/playback.h"

/* Returns NULL if the file is unreadable, too large or no replay. */
Playback *replay_file_open(const char *path, Error *error);
