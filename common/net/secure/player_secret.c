#include "net/secure/player_secret.h"

#include "base/os/os.h"
#include "net/crypto.h"
#include "net/secure/identity.h"

#include <string.h>

bool player_secret_load(PlayerSecret *secret, const char *path, Error *error) {
    Identity identity;
    bool has_it = false;
    if (!os_path_exists(path)) {
        identity_generate(&identity);
        has_it = identity_save(&identity, path, error);
    }
    /* Of two games that start together, the one that made the file first counts. */
    if (!has_it && os_path_exists(path)) has_it = identity_load(&identity, path, error);
    if (has_it) memcpy(secret->bytes, identity.secret_key, KEY_SIZE);
    sodium_memzero(&identity, sizeof identity);
    return has_it;
}
