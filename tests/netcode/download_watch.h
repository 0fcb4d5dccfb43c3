/* download_watch.h: checks, in the middle of any trouble, what must hold of every download. */
#pragma once

#include "netcode/rig.h"
#include "wire/message.h"

/* What was last seen of one guest. Zero it when the guest arrives. */
typedef struct {
    uint8_t tiles_hash[STAGE_HASH_SIZE];
    size_t held;
    bool may_spectate; /* it has asked to, or it was idle while it could see the match */
} DownloadWatch;

/* Aborts if the guest has gone back in a map's download, or was taken for idle during one. */
void download_watch_check(DownloadWatch *watch, const Rig *rig, const Guest *guest);

/* Changes to a large map that nobody has, behind a narrow uplink, and aborts unless all guests get
 * it without dropping out or being sent much more than it. Their own links must be good. */
void download_watch_rush(Rig *rig, const char *map, BottleneckLimits uplink);
