/* TLS 1.3 between byte buffers, so that the event loop keeps the socket to itself. */
#pragma once

#include <openssl/types.h>

#include "base/bytes.h"
#include "base/failure.h"

#define FINGERPRINT_PREFIX "SHA256:"
enum { FINGERPRINT_DIGITS = 43, FINGERPRINT_SIZE = 64 };

/* The file in a data directory that holds its server's own key and certificate. */
#define IDENTITY_FILE_NAME "identity.pem"

/* A context holds the settings that many connections share. tls_context_free also accepts NULL. */
SSL_CTX *tls_server_context(const char *certificate_path, const char *key_path,
                            struct failure *why);
SSL_CTX *tls_server_context_of(X509 *certificate, EVP_PKEY *key);
void tls_context_free(SSL_CTX *context);

/* A client's context accepts any certificate, so the caller must check the peer's fingerprint. */
SSL_CTX *tls_client_context(void);

/* A fingerprint is "SHA256:" and the public key's hash in base64, as ssh shows it. It stays the
 * same when a certificate is renewed with the same key. */
void tls_own_fingerprint(SSL_CTX *context, char fingerprint[FINGERPRINT_SIZE]);
void fingerprint_of_hash(const uint8_t *hash, char fingerprint[FINGERPRINT_SIZE]);
bool fingerprint_is_valid(const char *text);

/* Whether the context's certificate is for that host name or IP address. */
bool tls_own_certificate_names(SSL_CTX *context, const char *host);

/* Finds the first host name in it that has no wildcard. Writes nothing if there is none. */
void tls_own_host_name(SSL_CTX *context, char *host, size_t size);

struct tls;

/* `server_name` is NULL on the server's side. */
struct tls *tls_new(SSL_CTX *context, const char *server_name);
void tls_free(struct tls *tls);

/* Decrypts bytes from the peer and appends the result to `plain`. A client calls it once with no
 * bytes, to start the handshake. */
bool tls_receive(struct tls *tls, struct slice wire, struct bytes *plain, struct failure *why);

/* Whether the handshake is done, so that tls_send may be used and the peer's key is known. */
bool tls_is_ready(const struct tls *tls);
void tls_send(struct tls *tls, struct slice plain);

/* Whether the peer has sent close_notify, so that nothing more will come. */
bool tls_peer_has_ended(const struct tls *tls);

/* Sends close_notify, once, if the connection is sound. Nothing can be sent after it. */
void tls_end(struct tls *tls);

/* Returns the bytes waiting for the peer. The caller sends them and empties the buffer. */
struct bytes *tls_output(struct tls *tls);

bool tls_peer_fingerprint(const struct tls *tls, char fingerprint[FINGERPRINT_SIZE]);

/* Whether an authority that this machine trusts vouches for the peer as `host`. */
bool tls_peer_is_certified(const struct tls *tls, const char *host);

/* Whether the peer's certificate is for that host, whoever signed it. The peer must have one. */
bool tls_peer_certificate_names(const struct tls *tls, const char *host);
