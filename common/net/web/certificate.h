/* certificate.h: the self-signed certificate that WebRTC asks of the server. A browser checks only
 * its fingerprint, which the page fetches for each connection. So nobody pins it, and losing it
 * costs nothing: the identity key is what players trust. */
#pragma once

#include "base/error.h"

#include <openssl/types.h>

typedef struct {
    EVP_PKEY *key;
    X509 *x509;
} Certificate;

/* SHA-256, as a session description writes it: AB:CD:... */
typedef struct {
    char text[32 * 3];
} Fingerprint;

/* Failure leaves nothing to free. */
bool certificate_generate(Certificate *certificate, Error *error);
/* The file is PEM, with the key and the certificate in any order. */
bool certificate_load(Certificate *certificate, const char *path, Error *error);
/* Fails if the file exists. */
bool certificate_save(const Certificate *certificate, const char *path, Error *error);
void certificate_free(Certificate *certificate);

Fingerprint certificate_fingerprint(const Certificate *certificate);
