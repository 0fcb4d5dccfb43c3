/* player_secret.h: the file in which a client keeps its secret. It has the format of a server's
 * identity, whose public key here serves only to show damage. */
#pragma once

#include "base/error.h"
#include "net/player_key.h"

/* Makes the file if it is missing. A damaged one is left as it is, and so is `secret`. */
bool player_secret_load(PlayerSecret *secret, const char *path, Error *error);
