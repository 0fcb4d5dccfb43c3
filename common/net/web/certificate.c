#include "net/web/certificate.h"

#include "base/os/file.h"
#include "base/os/os.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 1 << 16 };

void certificate_free(Certificate *certificate) {
    EVP_PKEY_free(certificate->key);
    X509_free(certificate->x509);
    *certificate = (Certificate){0};
}

/* The last date is RFC 5280's way to say that it never expires. */
static bool fill_in(X509 *x509, EVP_PKEY *key) {
    X509_NAME *name = X509_get_subject_name(x509);
    return X509_set_version(x509, X509_VERSION_3) &&
           ASN1_INTEGER_set(X509_get_serialNumber(x509), 1) &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"Ringout", -1, -1,
                                      0) &&
           X509_set_issuer_name(x509, name) &&
           ASN1_TIME_set_string_X509(X509_getm_notBefore(x509), "20200101000000Z") &&
           ASN1_TIME_set_string_X509(X509_getm_notAfter(x509), "99991231235959Z") &&
           X509_set_pubkey(x509, key) && X509_sign(x509, key, EVP_sha256());
}

bool certificate_generate(Certificate *certificate, Error *error) {
    *certificate = (Certificate){EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256"), X509_new()};
    if (certificate->key && certificate->x509 && fill_in(certificate->x509, certificate->key))
        return true;
    certificate_free(certificate);
    return error_set(error, "OpenSSL cannot make a P-256 certificate");
}

bool certificate_load(Certificate *certificate, const char *path, Error *error) {
    *certificate = (Certificate){0};
    char *text = file_read_text(path, MAX_FILE_SIZE, error);
    if (!text) return false;
    BIO *pem = BIO_new_mem_buf(text, -1);
    char no_password[] = ""; /* or OpenSSL would ask the terminal for one */
    if (pem) certificate->key = PEM_read_bio_PrivateKey(pem, NULL, NULL, no_password);
    if (pem && BIO_reset(pem) > 0)
        certificate->x509 = PEM_read_bio_X509(pem, NULL, NULL, no_password);
    BIO_free(pem);
    OPENSSL_cleanse(text, strlen(text));
    free(text);
    bool ok = certificate->key && certificate->x509 && EVP_PKEY_is_a(certificate->key, "EC") &&
              X509_check_private_key(certificate->x509, certificate->key);
    ERR_clear_error();
    if (ok) return true;
    certificate_free(certificate);
    return error_at(error, path, 0, "not an elliptic-curve key with its certificate, in PEM");
}

bool certificate_save(const Certificate *certificate, const char *path, Error *error) {
    BIO *pem = BIO_new(BIO_s_secmem());
    bool ok = pem && PEM_write_bio_PrivateKey(pem, certificate->key, NULL, NULL, 0, NULL, NULL) &&
              PEM_write_bio_X509(pem, certificate->x509);
    char *text = NULL;
    long size = ok ? BIO_get_mem_data(pem, &text) : 0;
    ok = ok ? os_create_file_atomically(path, text, (size_t)size, error)
            : error_set(error, "out of memory");
    BIO_free(pem);
    return ok;
}

Fingerprint certificate_fingerprint(const Certificate *certificate) {
    Fingerprint fingerprint = {""};
    uint8_t hash[EVP_MAX_MD_SIZE];
    unsigned size = 0;
    if (X509_digest(certificate->x509, EVP_sha256(), hash, &size))
        OPENSSL_buf2hexstr_ex(fingerprint.text, sizeof fingerprint.text, NULL, hash, size, ':');
    return fingerprint;
}
