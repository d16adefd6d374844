/* Who owns each name. A secret is hashed before it is queued, so the worker never holds one. */
#include <openssl/crypto.h>
#include <time.h>

#include "io/secret.h"
#include "store/request.h"

struct name_request {
    struct request request;
    char name[NAME_SIZE];
    char key[NAME_KEY_SIZE];
    uint8_t hash[SECRET_HASH_SIZE];
    bool claim;
};

static struct name_request *new_request(const struct request_kind *kind, const char *name,
                                        struct store_callback callback)
{
    struct name_request *request = request_new(kind, sizeof *request, callback);
    text_copy(request->name, sizeof request->name, name);
    name_key(name, request->key);
    return request;
}

static void run_check(struct store *store, struct request *request, struct answer *answer)
{
    struct database *database = &store->database;
    const struct name_request *check = (const struct name_request *)request;
    struct slice hash = {check->hash, sizeof check->hash};
    sqlite3_stmt *row =
        QUERY(database, "SELECT secret_hash FROM names WHERE key = ?", SQL_TEXT(check->key));
    if (row) {
        struct slice kept = row_blob(row, 0);
        bool same = kept.size == hash.size && CRYPTO_memcmp(kept.data, hash.data, hash.size) == 0;
        answer->reply.name = same ? NAME_YOURS : NAME_TAKEN;
    } else if (check->claim && database->writing) {
        QUERY(database, "INSERT INTO names VALUES (?, ?, ?, ?)", SQL_TEXT(check->key),
              SQL_TEXT(check->name), SQL_BLOB(hash), SQL_INTEGER(time(NULL)));
        answer->reply.name = NAME_CLAIMED_NOW;
    }
}

void store_check_name(struct store *store, const char *name, struct slice secret, bool may_claim,
                      struct store_callback callback)
{
    static const char failing[] = "cannot look up that name";
    static const struct request_kind looking = {ACCESS_READ, failing, run_check};
    static const struct request_kind claiming = {ACCESS_WRITE_OR_READ, failing, run_check};
    bool claim = may_claim && secret.size > 0;
    struct name_request *check = new_request(claim ? &claiming : &looking, name, callback);
    check->claim = claim;
    secret_hash(secret, check->hash);
    store_submit(store, &check->request);
}

static void run_release(struct store *store, struct request *request, struct answer *answer)
{
    struct database *database = &store->database;
    const struct name_request *release = (const struct name_request *)request;
    QUERY(database, "DELETE FROM names WHERE key = ?", SQL_TEXT(release->key));
    if (sqlite3_changes(database->connection) == 0) {
        answer_refuse(answer, CAUSE_OTHER, "nobody has claimed the name %s", release->name);
        return;
    }
    QUERY(database, "DELETE FROM saves WHERE owner = ?", SQL_TEXT(release->key));
    QUERY(database, "DELETE FROM save_partners WHERE player = ?", SQL_TEXT(release->key));
    QUERY(database, "DELETE FROM stars WHERE key = ?", SQL_TEXT(release->key));
    QUERY(database, "DELETE FROM standings WHERE key = ?", SQL_TEXT(release->key));
}

void store_release_name(struct store *store, const char *name, struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_WRITE, "the name was not released",
                                             run_release};
    store_submit(store, &new_request(&kind, name, callback)->request);
}
