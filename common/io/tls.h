/* TLS 1.3 between byte buffers, so that the event loop keeps the socket to itself. */
#pragma once

#include <openssl/types.h>

#include "base/bytes.h"
#include "base/failure.h"

enum { FINGERPRINT_SIZE = 64 };

/* Settings shared by many connections. Release with tls_context_free, which takes NULL too. */
SSL_CTX *tls_server_context(const char *certificate_path, const char *key_path,
                            struct failure *why);
SSL_CTX *tls_server_context_of(X509 *certificate, EVP_PKEY *key);
SSL_CTX *
tls_client_context(void); /* Accepts any certificate: its user must check the fingerprint. */
void tls_context_free(SSL_CTX *context);

/* "SHA256:" and the public key's hash in base64, as ssh shows it. Renewing a certificate with the
 * same key keeps it. */
void tls_own_fingerprint(SSL_CTX *context, char fingerprint[FINGERPRINT_SIZE]);

struct tls;

/* `server_name` is NULL on the server's side. */
struct tls *tls_new(SSL_CTX *context, const char *server_name);
void tls_free(struct tls *tls);

/* Takes bytes from the peer, appending what they decrypt to. With no bytes it starts a handshake.
 */
bool tls_receive(struct tls *tls, struct slice wire, struct bytes *plain, struct failure *why);

/* Whether the handshake is done, so that tls_send may be used and the peer's key is known. */
bool tls_is_ready(const struct tls *tls);
void tls_send(struct tls *tls, struct slice plain);

/* Bytes for the peer, which the caller sends and removes. */
struct bytes *tls_output(struct tls *tls);

bool tls_peer_fingerprint(const struct tls *tls, char fingerprint[FINGERPRINT_SIZE]);

/* Whether an authority that this machine trusts vouches for the peer as `host`. */
bool tls_peer_is_certified(const struct tls *tls, const char *host);
