#include "link/adoption.h"

#include "base/text_file.h"
#include "io/secret.h"
#include "link/seat_file.h"
#include "link/state_files.h"

bool adoption_is_own_key(const char *key)
{
    char data[PATH_SIZE], path[PATH_SIZE];
    char own[FINGERPRINT_SIZE] = "";
    bool has_path = file_user_directory(USER_DATA, data, NULL) &&
                    file_join(path, data, IDENTITY_FILE_NAME, NULL);
    SSL_CTX *context = has_path ? tls_server_context(path, path, NULL) : NULL;
    if (context)
        tls_own_fingerprint(context, own);
    tls_context_free(context);
    return strcmp(own, key) == 0;
}

static bool is_adopted(const struct name_secret *secret)
{
    struct bytes keys = {0};
    keyring_list(&keys);
    struct keyring ring;
    bool found = false;
    for (const char *rest = bytes_text(&keys); !found && keyring_read_next(&rest, &ring);)
        found = keyring_holds(&ring, secret);
    bytes_free(&keys);
    return found;
}

/* If the user's own server has lost its key and made another, their saves are still theirs. */
static void inherit_own_secrets(struct keyring *ring)
{
    struct bytes keys = {0};
    keyring_list(&keys);
    struct keyring earlier;
    for (const char *rest = bytes_text(&keys); keyring_read_next(&rest, &earlier);) {
        if (earlier.is_own)
            keyring_add_all(ring, &earlier, NULL);
    }
    bytes_free(&keys);
}

static bool adopt(struct keyring *ring, const char *server, struct failure *why)
{
    struct keyring old;
    if (!keyring_read_old(server, &old, why))
        return false;
    if (old.count > 0 && !keyring_holds(ring, old.secrets)) {
        /* An old secret goes only to the first key that claims it. The exception is the user's own
         * server, which cannot be lying about its id. */
        bool is_address = strchr(server, ':') != NULL;
        if ((is_address || !ring->is_own) && is_adopted(old.secrets))
            return true;
        if (!keyring_add_all(ring, &old, why))
            return false;
        if (!ring->address[0] && is_address)
            text_copy(ring->address, sizeof ring->address, server);
    }
    char name[KEY_FILE_NAME_SIZE];
    key_file_name(ring->key, name);
    seat_file_move_all(server, name);
    return true;
}

static bool gather(const char *old_servers, bool create, struct keyring *ring, struct failure *why)
{
    int count_on_disk = ring->count;
    bool was_own = ring->is_own;
    ring->is_own = adoption_is_own_key(ring->key);
    if (ring->is_own && !was_own)
        inherit_own_secrets(ring);
    bool ok = true;
    while (*old_servers) {
        char server[ADDRESS_TEXT_SIZE];
        text_clean(server, sizeof server, line_take(&old_servers));
        ok = adopt(ring, server, why) && ok;
    }
    bool is_fresh = ok && create && ring->count == 0;
    if (is_fresh)
        secret_random(ring->secrets[ring->count++].bytes, SECRET_SIZE);
    bool has_changed = ring->count > count_on_disk || (ring->count > 0 && ring->is_own != was_own);
    if (!has_changed || keyring_write(ring, why))
        return ok;
    if (is_fresh)
        ring->count = 0; /* A name that it claimed could never be proved again. */
    return false;
}

bool adoption_gather(const char *key, const char *old_servers, bool create, struct keyring *ring,
                     struct failure *why)
{
    int lock = keyring_lock();
    bool ok = keyring_read(key, ring, why) && gather(old_servers, create, ring, why);
    file_unlock(lock);
    return ok;
}
