/* download_share.h: what all the hosts behind one uplink know of it, summed over their clients. One
 * download cannot tell whether a complaint is about its own link or about the server's, but many
 * clients that complain at once can. The hosts must run on one thread. */
#pragma once

#include <stdint.h>

/* Start it zeroed. */
typedef struct {
    int64_t offers; /* that await an answer, and may become downloads */
    int64_t downloads, troubled_downloads;
    int64_t rate;                      /* of all downloads, in bytes a second */
    int64_t players, troubled_players; /* connections in play, and those that lose snapshots */
} DownloadShare;

/* Puts a host's present part in the place of its last one. */
static inline void download_share_replace(DownloadShare *sum, const DownloadShare *last,
                                          const DownloadShare *present) {
    sum->offers += present->offers - last->offers;
    sum->downloads += present->downloads - last->downloads;
    sum->troubled_downloads += present->troubled_downloads - last->troubled_downloads;
    sum->rate += present->rate - last->rate;
    sum->players += present->players - last->players;
    sum->troubled_players += present->troubled_players - last->troubled_players;
}
