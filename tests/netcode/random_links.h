/* random_links.h: the links that turmoil puts its guests on. */
#pragma once

#include "netcode/rig.h"

/* From clean and short, to a second long with a fifth lost. */
LinkFaults random_link(Rng *rng);

/* Up to eight times `least_kbit_per_s` wide, with a queue from short to bloated. */
BottleneckLimits random_bottleneck(Rng *rng, int32_t least_kbit_per_s);

/* Gives each direction a random bottleneck of 96 kbit/s or more. */
void random_narrow_link(Rng *rng, Guest *guest);
