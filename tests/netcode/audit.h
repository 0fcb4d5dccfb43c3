/* audit.h: checks every snapshot that a rig's guests decode against the world that the host had.
 *
 * A difference aborts, with the seed and the time. */
#pragma once

#include "netcode/rig.h"

/* Takes the rig's after_host_update. */
void audit_attach(Rig *rig);

/* Returns how many snapshots were checked. */
uint64_t audit_detach(Rig *rig);

/* For a caller that has put its own after_host_update in place. */
void audit_host(Rig *rig);

/* A FrameWatcher. */
void audit_frame(Rig *rig, Guest *guest, const Scene *scene);
