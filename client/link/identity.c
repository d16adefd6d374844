#include "link/identity.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "link/keeping.h"
#include "link/name_secret.h"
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

void identity_init(struct identity *identity, const struct link_config *config)
{
    *identity = (struct identity){
        .wanted_name = config->name ? memory_copy_text(config->name) : login_name(),
        .password = memory_copy_text(config->password ? config->password : ""),
        .exact = config->name && config->exact_name,
        .guest = config->guest || config->no_files,
        .bot = config->bot,
        .remember_seat = config->remember_seat && !config->no_files,
        .slot = SEAT_SLOT_NONE,
    };
}

static char *name_server(const struct address *address, bool loopback, struct slice id)
{
    struct bytes name = {0};
    if (loopback && id.size > 0) {
        bytes_printf(&name, "local-");
        keeping_put_hex(&name, id);
    } else {
        bytes_printf(&name, "%s:%d", address->host, address->port);
    }
    return bytes_text(&name);
}

/* Someone who asks to watch, or for a new room, must not use up the token of a held seat. */
static void take_slot(struct identity *identity, const struct route *route)
{
    const struct entrance *asked = &route->asked;
    bool has_asked = asked->request.size > 0;
    const struct seat_wish wish = {identity->wanted_name, has_asked ? asked->room : NULL,
                                   asked->side};
    identity->slot =
        seat_slot_take(identity->server, asked->watch ? NULL : &wish, &identity->token);
}

bool identity_meet(struct identity *identity, const struct address *address, bool loopback,
                   const struct greeting *greeting, const struct route *route, struct failure *why)
{
    char *server = name_server(address, loopback, greeting->server_id);
    bool same = identity->server && strcmp(identity->server, server) == 0;
    free(identity->server);
    identity->server = server;
    if (same)
        return true;

    identity->token.size = 0;
    seat_slot_release(identity->slot);
    if (identity->remember_seat)
        take_slot(identity, route);
    if (identity->guest)
        return true;
    identity->has_secret = name_secret_get(server, identity->secret, why);
    return identity->has_secret ||
           failure_prefix(why, "playing as a guest, since the name's secret cannot be kept: ");
}

void identity_log_in(const struct identity *identity, struct bytes *out)
{
    const struct seat_token *token = &identity->token;
    struct message message;
    message.type = MESSAGE_LOGIN;
    message.login = (struct login){
        .name = slice_of_text(token->size > 0 ? token->name : identity->wanted_name),
        .secret = {identity->secret, identity->has_secret ? sizeof identity->secret : 0},
        .token = {token->bytes, token->size},
        .password = slice_of_text(identity->password),
        .exact = identity->exact,
        .bot = identity->bot,
    };
    message_encode(&message, out);
}

void identity_note_welcome(struct identity *identity, const struct welcome *welcome)
{
    struct seat_token *token = &identity->token;
    text_copy(token->name, sizeof token->name, welcome->name);
    token->size = welcome->token.size <= sizeof token->bytes ? welcome->token.size : 0;
    if (token->size > 0)
        memcpy(token->bytes, welcome->token.data, token->size);
}

void identity_note_route(const struct identity *identity, const struct route *route)
{
    const struct seat_wish wish = {identity->wanted_name, route->current.room, route->first_side};
    if (route->current.room[0] && !route->current.watch)
        seat_slot_write(identity->slot, &wish, &identity->token);
    else
        seat_slot_clear(identity->slot);
}

void identity_free(struct identity *identity)
{
    seat_slot_release(identity->slot);
    free(identity->wanted_name);
    free(identity->password);
    free(identity->server);
}
