/* identity.h: the long-lived key by which clients know a server. */
#pragma once

#include "base/error.h"
#include "net/public_key.h"

typedef struct {
    PublicKey public_key;
    uint8_t secret_key[KEY_SIZE];
} Identity;

typedef struct {
    char text[2 * KEY_SIZE + 1];
} KeyText;

void identity_generate(Identity *identity);
void identity_derive_public_key(Identity *identity);

/* The file is versioned text, so that it can be pasted into a secret store. */
bool identity_load(Identity *identity, const char *path, Error *error);
/* Overwrites parts of `text`. An error names the file as `name`. */
bool identity_parse(Identity *identity, char *text, const char *name, Error *error);
/* Fails if the file exists: it may hold a key that players trust. */
bool identity_save(const Identity *identity, const char *path, Error *error);

KeyText public_key_text(const PublicKey *key);
bool public_key_parse(PublicKey *key, const char *text);
