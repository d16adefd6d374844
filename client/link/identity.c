#include "link/identity.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "link/adoption.h"
#include "link/state_files.h"
#include "proto/codec.h"

static char *login_name(void)
{
    char name[NAME_SIZE];
    const char *user = getenv("USER");
    if (user && name_parse("a name", slice_of_text(user), name, NULL))
        return memory_copy_text(name);
    const struct passwd *entry = getpwuid(getuid());
    bool usable = entry && name_parse("a name", slice_of_text(entry->pw_name), name, NULL);
    return memory_copy_text(usable ? name : "player");
}

void identity_init(struct identity *identity, const char *name, const char *password)
{
    *identity = (struct identity){.wanted_name = name ? memory_copy_text(name) : login_name(),
                                  .password = memory_copy_text(password ? password : ""),
                                  .seat_file = SEAT_FILE_NONE};
}

static const char *name_to_ask_for(const struct identity *identity)
{
    return identity->token.size > 0 ? identity->token.name : identity->wanted_name;
}

static void append_local_name(struct bytes *out, const struct greeting *greeting)
{
    bytes_printf(out, "local-");
    hex_append(out, greeting->server_id);
}

/* Version 1.0 knew a server on loopback by its id. A remote server could claim any id. */
static bool gather_secrets(struct identity *identity, struct server_trust *trust, bool loopback,
                           const struct greeting *greeting, struct failure *why)
{
    struct bytes old_servers = {0};
    if (loopback || adoption_is_own_key(trust->key)) {
        append_local_name(&old_servers, greeting);
        bytes_printf(&old_servers, "\n");
    }
    bytes_printf(&old_servers, "%s", bytes_text(&trust->addresses));
    struct keyring *ring = memory_new(1, sizeof *ring);
    bool ok = adoption_gather(trust->key, bytes_text(&old_servers), !identity->guest, ring, why);
    bytes_free(&old_servers);
    if (!identity->guest && ring->count > 0) {
        identity->ring = ring;
        return ok;
    }
    free(ring);
    return identity->guest ||
           failure_prefix(why, "playing as a guest, since the name's secret cannot be kept: ");
}

/* The secret that is known to prove the name goes first, which saves trying the others. */
static void order_secrets(struct identity *identity)
{
    struct name_secret *secrets = identity->ring->secrets;
    for (int i = 1; i < identity->ring->count; i++) {
        if (name_is_same(secrets[i].name, name_to_ask_for(identity))) {
            struct name_secret first = secrets[0];
            secrets[0] = secrets[i];
            secrets[i] = first;
        }
    }
    identity->secret = 0;
    identity->is_searching = identity->ring->count > 1;
}

/* Someone who asks to watch, or for a new room, must not use up the token of a held seat. */
static void take_seat_file(struct identity *identity, const struct rejoin *rejoin)
{
    const struct entrance *asked = &rejoin->asked;
    bool has_asked = asked->request.size > 0;
    const struct seat_wish wish = {identity->wanted_name, has_asked ? asked->room : NULL,
                                   asked->side};
    identity->seat_file =
        seat_file_take(identity->server, asked->watch ? NULL : &wish, &identity->token);
}

static char *server_file_name(const struct server_trust *trust, const struct greeting *greeting)
{
    struct bytes name = {0};
    if (trust->key[0]) {
        bytes_reserve(&name, KEY_FILE_NAME_SIZE);
        key_file_name(trust->key, (char *)name.data);
        return (char *)name.data;
    }
    append_local_name(&name, greeting);
    return bytes_text(&name);
}

bool identity_choose(struct identity *identity, struct server_trust *trust, bool loopback,
                     const struct greeting *greeting, const struct rejoin *rejoin,
                     struct failure *why)
{
    char *server = server_file_name(trust, greeting);
    bool same = identity->server && strcmp(identity->server, server) == 0;
    free(identity->server);
    identity->server = server;
    if (same)
        return true;

    if (!trust->is_renewal)
        identity->token.size = 0;
    file_unlock(identity->seat_file);
    free(identity->ring);
    identity->ring = NULL;
    identity->is_searching = false;
    if (identity->guest && !identity->remember_seat)
        return true;
    bool ok = gather_secrets(identity, trust, loopback, greeting, why);
    if (identity->remember_seat)
        take_seat_file(identity, rejoin);
    if (identity->ring)
        order_secrets(identity);
    return ok;
}

/* While searching, each login asks for the exact name. Only when no secret proves it may the server
 * number the name. */
bool identity_try_next_secret(struct identity *identity)
{
    if (!identity->is_searching)
        return false;
    identity->secret = (identity->secret + 1) % identity->ring->count;
    identity->is_searching = identity->secret > 0;
    return identity->is_searching || !identity->exact;
}

void identity_log_in(const struct identity *identity, struct bytes *out)
{
    const struct seat_token *token = &identity->token;
    struct message message;
    message.type = MESSAGE_LOGIN;
    message.login = (struct login){
        .name = slice_of_text(name_to_ask_for(identity)),
        .token = {token->bytes, token->size},
        .password = slice_of_text(identity->password),
        .exact = identity->exact || identity->is_searching,
        .bot = identity->bot,
        .knows_variants = true,
        .knows_parties = !identity->bot,
    };
    if (identity->ring)
        message.login.secret =
            (struct slice){identity->ring->secrets[identity->secret].bytes, SECRET_SIZE};
    message_encode(&message, out);
}

bool identity_is_renamed(const struct identity *identity)
{
    return !name_is_same(identity->token.name, identity->wanted_name);
}

/* The notes are for the list of names, so a failure to write them is not reported. */
static void note_name_and_address(struct identity *identity, const char *address)
{
    struct name_secret *secret = &identity->ring->secrets[identity->secret];
    bool has_new_name = !identity->bot && strcmp(secret->name, identity->token.name) != 0 &&
                        !(secret->name[0] && identity_is_renamed(identity));
    if (has_new_name)
        memcpy(secret->name, identity->token.name, NAME_SIZE);
    if (has_new_name || (address[0] && strcmp(address, identity->ring->address) != 0))
        keyring_keep(identity->ring->key, secret, address, NULL);
}

void identity_note_welcome(struct identity *identity, const struct welcome *welcome,
                           const char *address)
{
    struct seat_token *token = &identity->token;
    text_copy(token->name, sizeof token->name, welcome->name);
    token->size = welcome->token.size <= sizeof token->bytes ? welcome->token.size : 0;
    if (token->size > 0)
        memcpy(token->bytes, welcome->token.data, token->size);
    if (identity->ring && !welcome->guest)
        note_name_and_address(identity, address);
}

void identity_update_seat_file(const struct identity *identity, const struct rejoin *rejoin)
{
    const struct seat_wish wish = {identity->wanted_name, rejoin->current.room, rejoin->first_side};
    if (rejoin->current.room[0] && !rejoin->current.watch)
        seat_file_write(identity->seat_file, &wish, &identity->token);
    else
        seat_file_clear(identity->seat_file);
}

void identity_free(struct identity *identity)
{
    file_unlock(identity->seat_file);
    free(identity->wanted_name);
    free(identity->password);
    free(identity->server);
    free(identity->ring);
}
