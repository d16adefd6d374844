#include "io/tls.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/text.h"
#include "io/secret.h"

enum { RECORD_SIZE = 16 * 1024 };

struct tls {
    SSL *ssl;
    struct slice input; /* Only during tls_receive. */
    struct bytes output;
    bool failed; /* OpenSSL forbids SSL_shutdown after a fatal error. */
};

static bool blame_openssl(struct failure *why, const char *what, const char *subject)
{
    unsigned long code = ERR_peek_error();
    const char *reason =
        ERR_SYSTEM_ERROR(code) ? strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    ERR_clear_error();
    return failure_set(why, "%s%s: %s", what, subject, reason ? reason : "the peer closed it");
}

static SSL_CTX *new_context(const SSL_METHOD *method)
{
    SSL_CTX *context = SSL_CTX_new(method);
    if (!context)
        abort();
    SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
    /* Prefer the fastest curves, since a server does its handshakes on the event loop. */
    SSL_CTX_set1_groups_list(context, "X25519:P-256:P-384");
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    return context;
}

SSL_CTX *tls_server_context(const char *certificate_path, const char *key_path, struct failure *why)
{
    SSL_CTX *context = new_context(TLS_server_method());
    if (SSL_CTX_use_certificate_chain_file(context, certificate_path) != 1)
        blame_openssl(why, "cannot use the certificate ", certificate_path);
    else if (SSL_CTX_use_PrivateKey_file(context, key_path, SSL_FILETYPE_PEM) != 1 ||
             SSL_CTX_check_private_key(context) != 1)
        blame_openssl(why, "cannot use the key ", key_path);
    else
        return context;
    SSL_CTX_free(context);
    return NULL;
}

SSL_CTX *tls_server_context_of(X509 *certificate, EVP_PKEY *key)
{
    SSL_CTX *context = new_context(TLS_server_method());
    if (SSL_CTX_use_cert_and_key(context, certificate, key, NULL, 1) != 1)
        abort();
    return context;
}

SSL_CTX *tls_client_context(void)
{
    return new_context(TLS_client_method());
}

void tls_context_free(SSL_CTX *context)
{
    SSL_CTX_free(context);
}

void fingerprint_of_hash(const uint8_t *hash, char fingerprint[FINGERPRINT_SIZE])
{
    char base64[FINGERPRINT_SIZE];
    EVP_EncodeBlock((uint8_t *)base64, hash, SECRET_HASH_SIZE);
    text_format(fingerprint, FINGERPRINT_SIZE, FINGERPRINT_PREFIX "%.*s", FINGERPRINT_DIGITS,
                base64);
}

static bool fingerprint_of(const X509 *certificate, char fingerprint[FINGERPRINT_SIZE])
{
    uint8_t *key = NULL;
    int size = certificate ? i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &key) : 0;
    if (size <= 0)
        return false;
    uint8_t hash[SECRET_HASH_SIZE];
    secret_hash((struct slice){key, (size_t)size}, hash);
    OPENSSL_free(key);
    fingerprint_of_hash(hash, fingerprint);
    return true;
}

bool fingerprint_is_valid(const char *text)
{
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t prefix = strlen(FINGERPRINT_PREFIX);
    return strncmp(text, FINGERPRINT_PREFIX, prefix) == 0 &&
           strspn(text + prefix, base64) == FINGERPRINT_DIGITS &&
           !text[prefix + FINGERPRINT_DIGITS];
}

void tls_own_fingerprint(SSL_CTX *context, char fingerprint[FINGERPRINT_SIZE])
{
    fingerprint_of(SSL_CTX_get0_certificate(context), fingerprint);
}

static bool certificate_names(X509 *certificate, const char *host)
{
    /* To OpenSSL, a leading dot asks for any name under that one. */
    return host[0] != '.' && (X509_check_host(certificate, host, 0, 0, NULL) == 1 ||
                              X509_check_ip_asc(certificate, host, 0) == 1);
}

bool tls_own_certificate_names(SSL_CTX *context, const char *host)
{
    return certificate_names(SSL_CTX_get0_certificate(context), host);
}

void tls_own_host_name(SSL_CTX *context, char *host, size_t size)
{
    GENERAL_NAMES *names =
        X509_get_ext_d2i(SSL_CTX_get0_certificate(context), NID_subject_alt_name, NULL, NULL);
    for (int i = sk_GENERAL_NAME_num(names) - 1; i >= 0; i--) {
        const GENERAL_NAME *name = sk_GENERAL_NAME_value(names, i);
        if (name->type != GEN_DNS)
            continue;
        struct slice text = {ASN1_STRING_get0_data(name->d.dNSName),
                             (size_t)ASN1_STRING_length(name->d.dNSName)};
        if (text.size > 0 && text.data[0] != '*')
            text_clean(host, size, text);
    }
    GENERAL_NAMES_free(names);
}

bool tls_peer_fingerprint(const struct tls *tls, char fingerprint[FINGERPRINT_SIZE])
{
    return fingerprint_of(SSL_get0_peer_certificate(tls->ssl), fingerprint);
}

bool tls_peer_certificate_names(const struct tls *tls, const char *host)
{
    return certificate_names(SSL_get0_peer_certificate(tls->ssl), host);
}

bool tls_peer_is_certified(const struct tls *tls, const char *host)
{
    X509_STORE *authorities = X509_STORE_new();
    X509_STORE_CTX *check = X509_STORE_CTX_new();
    bool certified = authorities && check && X509_STORE_set_default_paths(authorities) == 1 &&
                     X509_STORE_CTX_init(check, authorities, SSL_get0_peer_certificate(tls->ssl),
                                         SSL_get_peer_cert_chain(tls->ssl)) == 1 &&
                     X509_STORE_CTX_set_default(check, "ssl_server") == 1;
    if (certified) {
        X509_VERIFY_PARAM *wanted = X509_STORE_CTX_get0_param(check);
        certified = (X509_VERIFY_PARAM_set1_ip_asc(wanted, host) == 1 ||
                     X509_VERIFY_PARAM_set1_host(wanted, host, 0) == 1) &&
                    X509_verify_cert(check) == 1;
    }
    X509_STORE_CTX_free(check);
    X509_STORE_free(authorities);
    ERR_clear_error();
    return certified;
}

static int read_input(BIO *bio, char *data, int size)
{
    struct tls *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (tls->input.size == 0) {
        BIO_set_retry_read(bio);
        return -1;
    }
    size_t count = MIN_OF((size_t)size, tls->input.size);
    memcpy(data, tls->input.data, count);
    tls->input = slice_after(tls->input, count);
    return (int)count;
}

static int write_output(BIO *bio, const char *data, int size)
{
    struct tls *tls = BIO_get_data(bio);
    bytes_append(&tls->output, data, (size_t)size);
    return size;
}

static long control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

/* OpenSSL's own memory BIOs would each keep a buffer as large as the largest snapshot sent. */
static BIO_METHOD *buffer_method;

static void make_buffer_method(void)
{
    buffer_method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "bytes");
    BIO_meth_set_read(buffer_method, read_input);
    BIO_meth_set_write(buffer_method, write_output);
    BIO_meth_set_ctrl(buffer_method, control);
}

struct tls *tls_new(SSL_CTX *context, const char *server_name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_buffer_method);
    struct tls *tls = memory_new(1, sizeof *tls);
    BIO *bio = BIO_new(buffer_method);
    tls->ssl = SSL_new(context);
    if (!bio || !tls->ssl)
        abort();
    BIO_set_data(bio, tls);
    BIO_set_init(bio, 1);
    SSL_set_bio(tls->ssl, bio, bio);
    if (server_name) {
        SSL_set_tlsext_host_name(tls->ssl, server_name);
        SSL_set_connect_state(tls->ssl);
    } else {
        SSL_set_accept_state(tls->ssl);
    }
    return tls;
}

void tls_free(struct tls *tls)
{
    if (!tls)
        return;
    SSL_free(tls->ssl);
    bytes_free(&tls->output);
    free(tls);
}

bool tls_receive(struct tls *tls, struct slice wire, struct bytes *plain, struct failure *why)
{
    uint8_t record[RECORD_SIZE];
    int got;
    tls->input = wire;
    while ((got = SSL_read(tls->ssl, record, sizeof record)) > 0) {
        bytes_append(plain, record, (size_t)got);
        /* Another read would allocate and free a record's buffer only to find no input. */
        if (tls->input.size == 0 && !SSL_has_pending(tls->ssl))
            return true;
    }
    tls->input = (struct slice){0};
    int error = SSL_get_error(tls->ssl, got);
    tls->failed = error != SSL_ERROR_WANT_READ && error != SSL_ERROR_ZERO_RETURN;
    if (!tls->failed)
        return true;
    bool is_not_tls = ERR_GET_REASON(ERR_peek_error()) == SSL_R_WRONG_VERSION_NUMBER &&
                      !SSL_is_server(tls->ssl) && !tls_is_ready(tls);
    blame_openssl(why, "the encrypted connection failed", "");
    return is_not_tls && failure_set(why, "the encrypted connection failed: it does not answer in "
                                          "TLS, so it may not be a Terrarium server");
}

bool tls_is_ready(const struct tls *tls)
{
    return SSL_is_init_finished(tls->ssl);
}

void tls_send(struct tls *tls, struct slice plain)
{
    size_t written = 0;
    /* The output never blocks, so this fails only on a connection that reading found broken. */
    if (SSL_write_ex(tls->ssl, plain.data, plain.size, &written) != 1)
        ERR_clear_error();
}

bool tls_peer_has_ended(const struct tls *tls)
{
    return SSL_get_shutdown(tls->ssl) & SSL_RECEIVED_SHUTDOWN;
}

void tls_end(struct tls *tls)
{
    bool has_ended = SSL_get_shutdown(tls->ssl) & SSL_SENT_SHUTDOWN;
    if (tls_is_ready(tls) && !tls->failed && !has_ended && SSL_shutdown(tls->ssl) < 0)
        ERR_clear_error();
}

struct bytes *tls_output(struct tls *tls)
{
    return &tls->output;
}
