#include "host/net/certificate.h"

#include <errno.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/log.h"

/* Clients pin the key and ignore the dates, so it should simply never expire. */
enum { VALID_DAYS = 100 * 365 };

static X509 *sign_own_certificate(EVP_PKEY *key)
{
    X509 *certificate = X509_new();
    X509_NAME *name = certificate ? X509_get_subject_name(certificate) : NULL;
    if (!key || !name || !X509_set_version(certificate, X509_VERSION_3) ||
        !ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) ||
        !X509_gmtime_adj(X509_getm_notBefore(certificate), 0) ||
        !X509_time_adj_ex(X509_getm_notAfter(certificate), VALID_DAYS, 0, NULL) ||
        !X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"terrarium", -1, -1,
                                    0) ||
        !X509_set_issuer_name(certificate, name) || !X509_set_pubkey(certificate, key) ||
        !X509_sign(certificate, key, EVP_sha256()))
        abort(); /* None of this depends on any input. */
    return certificate;
}

static bool write_identity(const char *path, EVP_PKEY *key, X509 *certificate, struct failure *why)
{
    BIO *pem = BIO_new(BIO_s_mem());
    if (!pem || !PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL) ||
        !PEM_write_bio_X509(pem, certificate))
        abort();
    char *text = NULL;
    size_t size = (size_t)BIO_get_mem_data(pem, &text);
    /* If another server got there first, both use its file. */
    bool ok =
        file_create(path, (struct slice){(const uint8_t *)text, size}, S_IRUSR | S_IWUSR, why) ||
        errno == EEXIST;
    BIO_free(pem);
    return ok;
}

SSL_CTX *certificate_own_context(const char *data_directory, struct failure *why)
{
    char path[PATH_SIZE];
    if (!file_join(path, data_directory, IDENTITY_FILE_NAME, why))
        return NULL;
    SSL_CTX *context = NULL;
    if (access(path, F_OK) != 0) {
        EVP_PKEY *key = EVP_EC_gen("P-256");
        X509 *certificate = sign_own_certificate(key);
        if (!file_make_directory(data_directory, why) ||
            !write_identity(path, key, certificate, why)) {
            log_line(LOG_WARNING, "%s; the fingerprint will change at the next start", why->text);
            context = tls_server_context_of(certificate, key);
        }
        X509_free(certificate);
        EVP_PKEY_free(key);
    }
    return context ? context : tls_server_context(path, path, why);
}
