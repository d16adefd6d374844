/* The handshake: the version, the server's password, and settling who the client is. */
#include "host/requests/handlers.h"

#include "host/requests/bans.h"
#include "host/rooms/seats.h"

enum { NAME_TRIES_MAX = 50 };

/* A login that is waiting on the store. */
struct attempt {
    struct session *session;
    char wanted[NAME_SIZE];
    int tries;
    bool exact, may_claim;
    struct bytes secret;
    uint8_t token[SECRET_SIZE];
    struct player_identity identity; /* With the name that is being tried. */
    char name_key[NAME_KEY_SIZE];
};

bool handle_hello(struct session *session, const struct message *request)
{
    (void)request; /* The version is not checked, since every later one must speak this one too. */
    const struct services *services = session->services;
    if (!connection_is_encrypted(session->member.connection) && !session->peer->trusted &&
        !session->is_browser && !services->config->allow_plain)
        return session_end(session, CAUSE_OTHER,
                           "this server takes only encrypted connections; use --tls");
    session->stage = SESSION_GREETED;
    struct greeting greeting = {PROTOCOL_VERSION,
                                store_server_id(services->store),
                                services->config->password != NULL,
                                (int)services->config->heartbeat_ms,
                                .keeps_time = true,
                                .knows_levels = true,
                                .serves_web = services->config->web};
    if (greeting.serves_web && services->config->web_url.address.host[0]) {
        char link[WEB_LINK_SIZE];
        web_link_text(&services->config->web_url, "", link);
        text_copy(greeting.web_url, sizeof greeting.web_url, link);
    }
    session_send(session, &(struct message){MESSAGE_GREETING, .greeting = greeting});
    return true;
}

static void welcome(struct attempt *attempt)
{
    struct session *session = attempt->session;
    const struct services *services = session->services;
    session_log_in(session, &attempt->identity, attempt->name_key);
    struct message message = {MESSAGE_WELCOME, .welcome = {.token = {attempt->token, SECRET_SIZE},
                                                           .guest = attempt->identity.guest}};
    memcpy(message.welcome.name, attempt->identity.name, NAME_SIZE);
    const struct room *held = seats_find_held(session->table->lobby, &session->member);
    if (held)
        memcpy(message.welcome.room, held->name, NAME_SIZE);
    session_send(session, &message);
    if (held)
        invite_to_save(session, held);

    if (services->store_problem.text[0])
        member_notify(&session->member, true, "%s", services->store_problem.text);
    else if (session->is_second_login && session->member.knows_parties)
        member_notify(
            &session->member, true,
            "the name %s is online already, so you are %s, with saves and rankings of its own",
            attempt->wanted, attempt->identity.name);
    else if (attempt->identity.guest && attempt->secret.size > 0 && !attempt->may_claim)
        member_notify(&session->member, true,
                      "your address has claimed its %d names for today, so you play as a guest",
                      (int)services->config->names_per_address);
}

/* Whether someone else is online under the attempt's current name, or is a guest who has dropped
 * and whose seat is waiting under it. */
static bool is_name_in_use(const struct attempt *attempt)
{
    const struct session_table *table = attempt->session->table;
    const struct session *online = session_find(table, attempt->name_key);
    const struct player_identity *user =
        online ? &online->member.identity : seats_find_absent(table->lobby, attempt->name_key);
    return user && (online || user->guest) && !identity_same_token(user, &attempt->identity);
}

static bool is_name_banned(const struct attempt *attempt)
{
    return bans_contain(&attempt->session->table->bans, BAN_NAME, attempt->name_key);
}

static void on_name_checked(void *context, const struct store_reply *reply);

static int64_t claim_cost(const struct config *config)
{
    return config->names_per_address > 0 ? DAY_US / config->names_per_address : DAY_US + 1;
}

/* Asks the store about the next name to try, or ends the session and returns false. The store is
 * asked about the wanted name even if it is in use, because it may be this client's own. */
static bool try_next_name(struct attempt *attempt)
{
    struct session *session = attempt->session;
    const struct services *services = session->services;
    do {
        if (++attempt->tries > NAME_TRIES_MAX)
            return session_end(session, CAUSE_NAME,
                               "the name %s is taken; choose another with --name", attempt->wanted);
        name_for_attempt(attempt->wanted, attempt->tries, attempt->identity.name);
        name_key(attempt->identity.name, attempt->name_key);
    } while (attempt->tries > 1 && is_name_in_use(attempt));

    attempt->may_claim =
        session->peer->trusted || rate_allows(&session->peer->names, services_now(services),
                                              claim_cost(services->config), DAY_US);
    store_check_name(services->store, attempt->identity.name, bytes_slice(&attempt->secret),
                     attempt->may_claim && !is_name_in_use(attempt) && !is_name_banned(attempt),
                     (struct store_callback){on_name_checked, attempt});
    return true;
}

/* Returns whether the attempt goes on. */
static bool consider_name(struct attempt *attempt, enum name_status status)
{
    struct session *session = attempt->session;
    const struct services *services = session->services;
    if (status == NAME_CLAIMED_NOW && !session->peer->trusted)
        rate_charge(&session->peer->names, services_now(services), claim_cost(services->config));
    if (status == NAME_TAKEN && attempt->exact && attempt->tries == 1)
        return session_end(session, CAUSE_NAME,
                           "the name %s belongs to someone else on this server; choose another",
                           attempt->wanted);
    /* The host bans the name that it sees, which may be the wanted one with a number. */
    if (status == NAME_YOURS && is_name_banned(attempt))
        return session_end(session, CAUSE_KICKED, "%s is banned from this server",
                           attempt->identity.name);

    bool is_in_use = is_name_in_use(attempt);
    session->is_second_login |= status == NAME_YOURS && is_in_use;
    if (status == NAME_TAKEN || is_in_use || is_name_banned(attempt))
        return try_next_name(attempt);

    struct session *other = session_find(session->table, attempt->name_key);
    if (other)
        session_end(other, CAUSE_REPLACED, "you connected again from somewhere else");
    attempt->identity.guest = status == NAME_FREE;
    welcome(attempt);
    return false;
}

static void end_attempt(struct attempt *attempt)
{
    struct session *session = attempt->session;
    bytes_free(&attempt->secret);
    free(attempt);
    session_release(session);
}

static void on_name_checked(void *context, const struct store_reply *reply)
{
    struct attempt *attempt = context;
    struct session *session = attempt->session;
    /* If the store cannot be read the client plays as a guest, which costs the name's owner
     * nothing. */
    if (session_is_open(session) &&
        consider_name(attempt, reply->problem ? NAME_FREE : reply->name))
        return;
    end_attempt(attempt);
}

static bool check_bans(const struct attempt *attempt)
{
    struct session *session = attempt->session;
    char key[NAME_KEY_SIZE];
    name_key(attempt->wanted, key);
    if (bans_contain(&session->table->bans, BAN_ADDRESS, session->peer->text))
        return session_end(session, CAUSE_KICKED, ADDRESS_IS_BANNED);
    return !bans_contain(&session->table->bans, BAN_NAME, key) ||
           session_end(session, CAUSE_KICKED, "%s is banned from this server", attempt->wanted);
}

static void on_bans_read(void *context, const struct store_reply *reply)
{
    (void)reply;
    struct attempt *attempt = context;
    if (!session_is_open(attempt->session) || !check_bans(attempt) || !try_next_name(attempt))
        end_attempt(attempt);
}

static void refuse_password(struct session *session)
{
    session_end(session, CAUSE_PASSWORD, "that is not this server's password");
}

static bool check_password(struct session *session, struct slice password)
{
    const struct services *services = session->services;
    if (!services->config->password)
        return true;
    if (password.size == 0)
        return session_end(session, CAUSE_PASSWORD,
                           "this server needs a password; set TERRARIUM_PASSWORD");
    struct failure why;
    if (!peer_address_may_guess(session->peer, services, &why))
        return session_end(session, CAUSE_LIMIT, "%s", why.text);
    uint8_t right[SECRET_HASH_SIZE];
    secret_hash(slice_of_text(services->config->password), right);
    if (secret_matches(password, right))
        return true;
    peer_address_guessed_wrong(session->peer, services);
    session_delay(session, services->config->guess_delay_ms, refuse_password);
    return false;
}

static bool check_name(struct session *session, const struct login *login, char name[NAME_SIZE])
{
    struct failure why;
    char key[NAME_KEY_SIZE];
    if (!name_parse("a name", login->name, name, &why))
        return session_end(session, CAUSE_NAME, "%s", why.text);
    name_key(name, key);
    if (strncmp(key, SERVER_BOT_PREFIX, strlen(SERVER_BOT_PREFIX)) == 0)
        return session_end(session, CAUSE_NAME,
                           "names that start with " SERVER_BOT_PREFIX " are for the server's bots");
    if (login->secret.size > 0 && login->secret.size < SECRET_SIZE)
        return session_end(session, CAUSE_NAME, "a name's secret must be at least %d random bytes",
                           SECRET_SIZE);
    return true;
}

bool handle_login(struct session *session, const struct message *request)
{
    const struct login *login = &request->login;
    char name[NAME_SIZE];
    if (!check_password(session, login->password) || !check_name(session, login, name))
        return false;

    struct attempt *attempt = memory_new(1, sizeof *attempt);
    attempt->session = session;
    attempt->exact = login->exact;
    attempt->identity.bot = login->bot;
    session->member.knows_variants = login->knows_variants;
    session->member.knows_parties = login->knows_parties;
    memcpy(attempt->wanted, name, NAME_SIZE);
    bytes_append(&attempt->secret, login->secret.data, login->secret.size);
    /* A returning client keeps its token, because its seats are held under that token's hash. */
    if (login->token.size == SECRET_SIZE)
        memcpy(attempt->token, login->token.data, SECRET_SIZE);
    else
        secret_random(attempt->token, SECRET_SIZE);
    secret_hash((struct slice){attempt->token, SECRET_SIZE}, attempt->identity.token_hash);
    session_hold(session);
    if (session->services->config->private_server)
        return try_next_name(attempt);
    bans_refresh(&session->table->bans, session->services->store,
                 (struct store_callback){on_bans_read, attempt});
    return true;
}
