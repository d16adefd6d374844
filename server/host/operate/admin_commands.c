/* What the admin console can do. */
#include "host/operate/admin.h"

#include <inttypes.h>

#include "base/choices.h"
#include "host/operate/rankings_words.h"
#include "host/requests/admission.h"
#include "proto/state_json.h"

struct invocation {
    struct server *server;
    struct admin_call *call;
    const char *argument; /* It does not outlast the first step of a command. */

    /* For a command whose argument is a name or an address. */
    enum ban_kind kind;
    char key[NAME_KEY_SIZE];
    char shown[NAME_SIZE];
};

static void reply_with(const struct invocation *invocation, struct bytes *text)
{
    admin_reply(invocation->call, true, "%s", bytes_text(text));
    bytes_free(text);
}

/* printf pads by bytes, which is wrong for any name outside ASCII. */
static void put_name(struct bytes *out, const char *name)
{
    bytes_printf(out, "%s%*s", name, NAME_COLUMNS + 2 - text_width(name), "");
}

static void show_status(const struct invocation *invocation)
{
    const struct server *server = invocation->server;
    char address[ADDRESS_TEXT_SIZE];
    char fingerprint[FINGERPRINT_SIZE];
    address_text(&server->listener.bound, address);
    tls_own_fingerprint(server->listener.tls, fingerprint);
    admin_reply(invocation->call, true,
                "version      " TERRARIUM_VERSION "%s\nlistening    %s\nfingerprint  %s\n"
                "up           %" PRId64 " s\nconnections  %d of %d\nrooms        %zu of %d\n"
                "matches      %" PRIu64 "\nmoves        %" PRIu64 "\nstore        %s\n",
                server->services.draining ? " (draining)" : "", address, fingerprint,
                (services_now(&server->services) - server->services.started_at) / 1000,
                server->sessions.count, server->sessions.capacity, server->lobby.count,
                (int)server->services.config->rooms, server->services.counters.matches,
                server->services.counters.moves,
                server->services.store_problem.text[0] ? server->services.store_problem.text
                                                       : "ok");
}

static void show_rooms(const struct invocation *invocation)
{
    const struct lobby *lobby = &invocation->server->lobby;
    struct bytes text = {0};
    put_name(&text, "ROOM");
    bytes_printf(&text, "%-8s%-9s%-10sPLAYERS\n", "GAME", "STATE", "WATCHING");
    for (size_t i = 0; i < lobby->count; i++) {
        const struct room *room = lobby->rooms[i];
        put_name(&text, room->name);
        bytes_printf(&text, "%-8s%-9s%-10d", room->game->schema->game, phase_name(room_phase(room)),
                     room->spectators.count);
        for (int j = 0; j < room->seat_count; j++) {
            const struct seat *seat = &room->seats[j];
            bytes_printf(&text, "%s%s%s", j > 0 ? ", " : "",
                         seat_is_empty(seat) ? "-" : seat->holder.name,
                         seat_is_away(seat) ? " (away)" : "");
        }
        bytes_printf(&text, "\n");
    }
    reply_with(invocation, &text);
}

static void show_players(const struct invocation *invocation)
{
    struct bytes text = {0};
    put_name(&text, "NAME");
    bytes_printf(&text, "%-20s %-8s%-5sROOM\n", "ADDRESS", "KIND", "TLS");
    for (const struct session *each = invocation->server->sessions.by_name; each;
         each = each->hh.next) {
        const char *person = each->member.identity.guest ? "guest" : "player";
        put_name(&text, each->member.identity.name);
        bytes_printf(&text, "%-20s %-8s%-5s%s%s\n", each->peer->text,
                     each->member.identity.bot ? "bot" : person,
                     connection_is_encrypted(each->member.connection) ? "yes" : "no",
                     each->member.room ? each->member.room->name : "-",
                     each->member.room && !each->member.seats ? " (watching)" : "");
    }
    reply_with(invocation, &text);
}

static bool read_subject(struct invocation *invocation, struct failure *why)
{
    if (peer_address_parse(invocation->argument, invocation->key)) {
        invocation->kind = BAN_ADDRESS;
        text_copy(invocation->shown, sizeof invocation->shown, invocation->key);
        return true;
    }
    invocation->kind = BAN_NAME;
    if (!name_parse("a name", slice_of_text(invocation->argument), invocation->shown, why))
        return false;
    name_key(invocation->shown, invocation->key);
    return true;
}

static int expel(const struct invocation *invocation, const char *reason)
{
    int count = 0;
    for (struct session *each = invocation->server->sessions.all; each; each = each->next) {
        const char *key = invocation->kind == BAN_NAME ? each->member.name_key : each->peer->text;
        if (!session_is_open(each) || !key || strcmp(key, invocation->key) != 0)
            continue;
        admission_expel(each, reason);
        count++;
    }
    return count;
}

static void kick(const struct invocation *invocation)
{
    bool found = expel(invocation, "the host removed you from the server") > 0;
    admin_reply(invocation->call, found, found ? "kicked %s\n" : "%s is not connected",
                invocation->shown);
}

/* Passes a copy of the invocation to `done`, which must free it. */
static struct store_callback continue_with(void (*done)(void *, const struct store_reply *),
                                           const struct invocation *invocation)
{
    return (struct store_callback){done, memory_copy(invocation, sizeof *invocation)};
}

static void report_ban(void *context, const struct store_reply *reply)
{
    struct invocation *invocation = context;
    int count = expel(invocation, "the host banned you from the server");
    admin_reply(invocation->call, true, "banned %s; connections ended: %d%s%s\n", invocation->shown,
                count, reply->problem ? "; " : "", reply->problem ? reply->problem : "");
    free(invocation);
}

static void ban(const struct invocation *invocation)
{
    struct server *server = invocation->server;
    bans_set(&server->sessions.bans, server->services.store, invocation->kind, invocation->key,
             true, continue_with(report_ban, invocation));
}

static void report_unban(void *context, const struct store_reply *reply)
{
    struct invocation *invocation = context;
    admin_reply(invocation->call, true, "unbanned %s%s%s\n", invocation->shown,
                reply->problem ? "; " : "", reply->problem ? reply->problem : "");
    free(invocation);
}

static void unban_if_banned(void *context, const struct store_reply *reply)
{
    (void)reply;
    struct invocation *invocation = context;
    struct server *server = invocation->server;
    if (bans_contain(&server->sessions.bans, invocation->kind, invocation->key))
        bans_set(&server->sessions.bans, server->services.store, invocation->kind, invocation->key,
                 false, continue_with(report_unban, invocation));
    else
        admin_reply(invocation->call, false, "%s is not banned", invocation->shown);
    free(invocation);
}

static void unban(const struct invocation *invocation)
{
    struct server *server = invocation->server;
    bans_refresh(&server->sessions.bans, server->services.store,
                 continue_with(unban_if_banned, invocation));
}

static void report_bans(void *context, const struct store_reply *reply)
{
    (void)reply;
    struct invocation *invocation = context;
    struct bytes text = {0};
    bans_list(&invocation->server->sessions.bans, &text);
    reply_with(invocation, &text);
    free(invocation);
}

static void show_bans(const struct invocation *invocation)
{
    struct server *server = invocation->server;
    bans_refresh(&server->sessions.bans, server->services.store,
                 continue_with(report_bans, invocation));
}

static void announce(const struct invocation *invocation)
{
    char text[FAILURE_SIZE];
    text_format(text, sizeof text, "from the host: %s", invocation->argument);
    session_notify_all(&invocation->server->sessions, true, text);
    admin_reply(invocation->call, true, "told %u\n",
                HASH_COUNT(invocation->server->sessions.by_name));
}

static void on_store_done(void *call, const struct store_reply *reply)
{
    admin_reply(call, !reply->problem, "%s", reply->problem ? reply->problem : "done\n");
}

static void release(const struct invocation *invocation)
{
    if (invocation->kind == BAN_NAME)
        expel(invocation, "the host released your name");
    store_release_name(invocation->server->services.store, invocation->shown,
                       (struct store_callback){on_store_done, invocation->call});
}

static void back_up(const struct invocation *invocation)
{
    store_backup(invocation->server->services.store, invocation->argument,
                 (struct store_callback){on_store_done, invocation->call});
}

static void report_rankings(void *call, const struct store_reply *reply)
{
    admin_reply(call, !reply->problem, "%s", reply->problem ? reply->problem : reply->exported);
}

static void export_rankings(const struct invocation *invocation)
{
    struct ranking_export wanted;
    struct failure why;
    if (rankings_words_parse(invocation->argument, &wanted, &why))
        store_export_rankings(invocation->server->services.store, &wanted,
                              (struct store_callback){report_rankings, invocation->call});
    else
        admin_reply(invocation->call, false, "%s", why.text);
}

static void drain(const struct invocation *invocation)
{
    server_drain(invocation->server);
    const char *problem = invocation->server->services.store_problem.text;
    admin_reply(invocation->call, true, "the server will stop when its matches have ended%s%s\n",
                problem[0] ? ", but " : "", problem);
}

static void stop(const struct invocation *invocation)
{
    uv_stop(invocation->server->scheduler.loop);
    admin_await_stop(invocation->server, invocation->call);
}

static const struct admin_command {
    const char *name, *argument, *help;
    void (*run)(const struct invocation *invocation);
    bool has_subject; /* Its argument is a name or an address. */
} commands[] = {
    {"status", NULL, "address, fingerprint, load and the store's health", show_status},
    {"rooms", NULL, "list the rooms", show_rooms},
    {"players", NULL, "list who is connected", show_players},
    {"kick", "WHO", "disconnect a name or an IP address", kick, true},
    {"ban", "WHO", "the same, and keep them out", ban, true},
    {"unban", "WHO", "let them back in", unban, true},
    {"bans", NULL, "list the bans", show_bans},
    {"announce", "TEXT", "show a line to everyone", announce},
    {"release", "NAME", "free a name, deleting its saves and rankings", release, true},
    {"rankings", "[TABLE]", "print one table or all, as CSV; add json for JSON", export_rankings},
    {"backup", "FILE", "copy the live database to a new file", back_up},
    {"drain", NULL, "start no more matches, and stop when they have ended", drain},
    {"stop", NULL, "stop now; live matches come back at the next start", stop},
};

static const struct admin_command *find_command(const char *name, const char *argument,
                                                struct failure *why)
{
    struct choices choices = {.typed = name};
    for (const struct admin_command *each = commands; each < commands + COUNT_OF(commands);
         each++) {
        if (!choices_offer(&choices, each->name))
            continue;
        if (!each->argument == !argument[0] || (each->argument && each->argument[0] == '['))
            return each;
        failure_set(why, "use it as: admin %s %s", each->name,
                    each->argument ? each->argument : "");
        return NULL;
    }
    choices_refuse(&choices, "admin command", why);
    return NULL;
}

bool admin_check_usage(const char *command, const char *argument, struct failure *why)
{
    return find_command(command, argument, why);
}

void admin_run(struct server *server, struct admin_call *call, const char *command,
               const char *argument)
{
    struct invocation invocation = {server, call, argument};
    struct failure why;
    const struct admin_command *found = find_command(command, argument, &why);
    if (found)
        log_line(LOG_INFO, "admin: %s %s", found->name, argument);
    if (found && (!found->has_subject || read_subject(&invocation, &why)))
        found->run(&invocation);
    else
        admin_reply(call, false, "%s", why.text);
}

void admin_print_help(FILE *out)
{
    fputs("\nAdmin commands:\n", out);
    for (const struct admin_command *each = commands; each < commands + COUNT_OF(commands); each++)
        fprintf(out, "  %s %-*s  %s\n", each->name, 21 - (int)strlen(each->name),
                each->argument ? each->argument : "", each->help);
}
