#include "net/secure/identity.h"

#include "base/os/file.h"
#include "base/os/os.h"
#include "base/text.h"
#include "net/crypto.h"
#include "net/secret.h"

#include <stdio.h>
#include <string.h>

enum { IDENTITY_VERSION = 1, MAX_FILE_SIZE = 1 << 16 };

#define SIGNATURE "ringout-identity"

_Static_assert(KEY_SIZE == crypto_scalarmult_BYTES, "keys are X25519");

void identity_derive_public_key(Identity *identity) {
    crypto_start();
    crypto_scalarmult_base(identity->public_key.bytes, identity->secret_key);
}

void identity_generate(Identity *identity) {
    secret_generate(identity->secret_key, KEY_SIZE);
    identity_derive_public_key(identity);
}

static KeyText key_text(const uint8_t bytes[KEY_SIZE]) {
    KeyText result;
    sodium_bin2hex(result.text, sizeof result.text, bytes, KEY_SIZE);
    return result;
}

static bool key_parse(uint8_t bytes[KEY_SIZE], const char *text) {
    size_t length = strlen(text);
    return length == (size_t)2 * KEY_SIZE &&
           sodium_hex2bin(bytes, KEY_SIZE, text, length, NULL, NULL, NULL) == 0;
}

KeyText public_key_text(const PublicKey *key) {
    return key_text(key->bytes);
}

bool public_key_parse(PublicKey *key, const char *text) {
    PublicKey parsed;
    if (!key_parse(parsed.bytes, text)) return false;
    *key = parsed;
    return true;
}

/* The file is read by words, as a secret store may join its lines. */
typedef struct {
    TextLines lines;
    char *rest_of_line;
} Words;

/* Returns "" at the end. */
static const char *next_word(Words *words) {
    for (;;) {
        const char *word = words->rest_of_line ? text_next_word(&words->rest_of_line) : NULL;
        if (word && word[0] != '#') return word;
        words->rest_of_line = text_next_line(&words->lines);
        if (!words->rest_of_line) return "";
    }
}

static bool read_key(Words *words, const char *name, uint8_t bytes[KEY_SIZE], Error *error) {
    if (!text_is_keyword(next_word(words), name)) return error_set(error, "expected \"%s\"", name);
    return key_parse(bytes, next_word(words)) ||
           error_set(error, "%s must be %d hexadecimal digits", name, 2 * KEY_SIZE);
}

/* No message quotes the file, as messages end up in logs. */
static bool read_identity(Words *words, Identity *identity, Error *error) {
    int64_t version;
    if (!text_is_keyword(next_word(words), SIGNATURE) ||
        !text_to_int(next_word(words), 1, INT32_MAX, &version))
        return error_set(error, "not an identity file: it must start with \"" SIGNATURE " 1\"");
    if (version > IDENTITY_VERSION)
        return error_set(error, "this identity file has version %d and needs a newer Ringout",
                         (int)version);
    PublicKey stated;
    if (!read_key(words, "secret-key", identity->secret_key, error) ||
        !read_key(words, "public-key", stated.bytes, error))
        return false;
    identity_derive_public_key(identity);
    if (!secret_equal(&stated, &identity->public_key, sizeof stated))
        return error_set(error, "public-key does not belong to secret-key: the file is damaged");
    return next_word(words)[0] == '\0' || error_set(error, "unexpected text after the keys");
}

bool identity_parse(Identity *identity, char *text, const char *name, Error *error) {
    Words words = {0};
    words.lines.rest = text;
    Identity parsed;
    bool ok = read_identity(&words, &parsed, error);
    if (ok) *identity = parsed;
    sodium_memzero(&parsed, sizeof parsed);
    return ok || error_locate(error, name, words.lines.number);
}

bool identity_load(Identity *identity, const char *path, Error *error) {
    char *text = file_read_text(path, MAX_FILE_SIZE, error);
    if (!text) return false;
    size_t size = strlen(text);
    bool ok = identity_parse(identity, text, path, error);
    sodium_memzero(text, size);
    free(text);
    return ok;
}

bool identity_save(const Identity *identity, const char *path, Error *error) {
    char text[256];
    int length = snprintf(text, sizeof text, SIGNATURE " %d\nsecret-key %s\npublic-key %s\n",
                          IDENTITY_VERSION, key_text(identity->secret_key).text,
                          public_key_text(&identity->public_key).text);
    bool ok = os_create_file_atomically(path, text, (size_t)length, error);
    sodium_memzero(text, sizeof text);
    return ok;
}
