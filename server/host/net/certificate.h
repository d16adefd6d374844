/* The certificate that a server makes for itself, which clients pin on first use. */
#pragma once

#include "io/tls.h"

/* Uses identity.pem in the data directory, making it the first time. If it cannot be written the
 * server still starts, with a warning, under a key that lasts only until it stops. */
SSL_CTX *certificate_own_context(const char *data_directory, struct failure *why);
