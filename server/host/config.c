#include "host/config.h"

#include <stdlib.h>

#include "base/choices.h"
#include "base/cli.h"
#include "base/file.h"
#include "base/number.h"
#include "proto/frame.h"
#include "proto/message.h"

enum { MANY = 1000000, DAY_MS = 24 * 60 * 60 * 1000 };

struct number_key {
    struct option_spec spec;
    size_t offset;
};

/* clang-format off */
#define NUMBER(name, default_value, min, max, help) \
    {{#name, OPTION_NUMBER, min, max, default_value, help}, offsetof(struct config, name)}
#define SWITCH(name, default_value, help) \
    {{#name, OPTION_SWITCH, 0, 1, default_value, help}, offsetof(struct config, name)}

static const struct number_key number_keys[] = {
    SWITCH(web, false, "as --web"),
    SWITCH(allow_plain, false, "take unencrypted connections from other machines"),
    SWITCH(trust_loopback, true, "exempt this machine from per-address limits and TLS"),
    NUMBER(metrics_port, -1, -1, 65535, "loopback port for Prometheus; -1 for none"),

    NUMBER(connections, 16384, 1, MANY, "connections in all"),
    NUMBER(connections_per_address, 100, 1, MANY, "connections from one address"),
    NUMBER(handshake_ms, 10000, 100, DAY_MS, "time to log in"),
    NUMBER(frame_bytes, FRAME_TO_SERVER_MAX, 1024, FRAME_TO_SERVER_MAX, "size of one request"),
    NUMBER(messages_per_second, 200, 1, MANY, "requests from one connection"),
    NUMBER(chat_per_minute, 30, 1, MANY, "chat lines from one connection"),
    NUMBER(guesses_per_minute, 20, 1, MANY, "wrong passwords from one address"),
    NUMBER(guess_delay_ms, 1000, 0, 60000, "wait before saying that a password is wrong"),
    NUMBER(rooms, 8192, 1, MANY, "rooms in all"),
    NUMBER(rooms_per_address, 50, 0, MANY, "rooms opened from one address"),
    NUMBER(worlds, 8, 0, MANY, "worlds, which are the rooms of Life"),
    NUMBER(worlds_per_address, 4, 0, MANY, "worlds from one address, which never gets all"),
    NUMBER(watchers_per_room, 4096, 0, MANY, "spectators in one room"),
    NUMBER(bots, 256, 0, MANY, "the server's own bots in all"),
    NUMBER(bots_per_address, 64, 0, MANY, "those bots in one address's rooms"),
    NUMBER(saves_per_player, 50, 0, MANY, "saves under one name"),
    NUMBER(names_per_address, 100, 0, MANY, "names claimed from one address in a day"),
    NUMBER(room_cpu_percent, 25, 1, 100, "share of a core for a room's or an address's work"),
    NUMBER(room_bytes_per_second, 1000000, 1000, 1000000000, "a world's output to each viewer"),

    NUMBER(heartbeat_ms, 10000, 100, 3600000, "silence before a ping; three end a connection"),
    NUMBER(grace_ms, 30000, 0, DAY_MS, "wait for a dropped player before a bot stands in"),
    NUMBER(abandon_ms, 600000, 0, DAY_MS, "how long a match waits with every player gone"),
    NUMBER(pause_ms, 60000, 1, DAY_MS, "longest pause or wait for a rematch when several play"),
    NUMBER(pauses_per_match, 3, 0, MANY, "pauses for each player when several play"),
    NUMBER(ready_ms, 30000, 0, DAY_MS, "longest wait for people to be ready; 0 asks nobody"),
    NUMBER(countdown_ms, 3000, 0, 60000, "countdown before real-time play"),
    NUMBER(drain_ms, 1800000, 0, DAY_MS, "longest wait for matches to end in a drain"),
    NUMBER(bot_delay_ms, 250, 0, 60000, "wait before a server bot's turn, so it can be seen"),

    NUMBER(replay_megabytes, 512, 0, MANY, "room for replays; 0 keeps none"),
    NUMBER(replay_days, 90, 0, MANY, "age at which replays go; 0 for never"),
    NUMBER(database_megabytes, 2048, 0, MANY, "size at which saves are refused; 0 for never"),
};
/* clang-format on */

enum text_key {
    LISTEN,
    DATA,
    GAME,
    SEED,
    PASSWORD,
    CERTIFICATE,
    KEY,
    ADMIN_SOCKET,
    LOG_LEVEL,
    WEB_URL,
    WEB_PROXY
};

static const struct {
    const char *name, *help;
} text_keys[] = {
    [LISTEN] = {"listen", "as --listen"},
    [DATA] = {"data", "as --data"},
    [GAME] = {"game", "as --game"},
    [SEED] = {"seed", "as --seed"},
    [PASSWORD] = {"password", "needed to connect; or set TERRARIUM_PASSWORD"},
    [CERTIFICATE] = {"certificate", "PEM chain to use in place of the server's own"},
    [KEY] = {"key", "that certificate's private key"},
    [ADMIN_SOCKET] = {"admin_socket", "by default admin.sock in the data directory"},
    [LOG_LEVEL] = {"log_level", "debug, info, warning or error"},
    [WEB_URL] = {"web_url", "the page's public address, as in https://example.org"},
    [WEB_PROXY] = {"web_proxy", "IP address of a proxy that sends X-Forwarded-For"},
};

enum { TEXT_KEYS = COUNT_OF(text_keys) };

static int64_t *value_of(struct config *config, const struct number_key *key)
{
    return (void *)((char *)config + key->offset);
}

void config_defaults(struct config *config)
{
    *config = (struct config){
        .listen = {DEFAULT_HOST, DEFAULT_PORT}, .log_level = LOG_INFO, .game = games[0]};
    for (size_t i = 0; i < COUNT_OF(number_keys); i++)
        *value_of(config, &number_keys[i]) = number_keys[i].spec.default_value;
}

/* An empty value unsets the key. */
static bool set_text(char **text, const char *value)
{
    free(*text);
    *text = value[0] ? memory_copy_text(value) : NULL;
    return true;
}

static bool set_path(char **text, const char *value, struct failure *why)
{
    char path[PATH_SIZE];
    return file_expand_home(value, path, why) && set_text(text, path);
}

static bool set_proxy(struct address *proxy, const char *value, struct failure *why)
{
    struct sockaddr_storage socket;
    *proxy = (struct address){0};
    if (!value[0])
        return true;
    if (!address_parse(value, 0, proxy, NULL) || !address_to_socket(proxy->host, &socket))
        return failure_set(why, "web_proxy must be the proxy's IP address, such as 127.0.0.1");
    *proxy = address_of_socket((const struct sockaddr *)&socket);
    return true;
}

static bool set_text_key(struct config *config, enum text_key key, const char *value,
                         struct failure *why)
{
    switch (key) {
    case LISTEN:
        return address_parse(value, DEFAULT_PORT, &config->listen, why);
    case DATA:
        return set_path(&config->data, value, why);
    case GAME:
        config->game = game_find(value, why);
        return config->game;
    case SEED:
        config->has_seed = true;
        return number_parse("the seed", value, 0, INT64_MAX, &config->seed, why);
    case PASSWORD:
        if (strlen(value) > PASSWORD_MAX)
            return failure_set(why, "the password can be at most %d bytes long", PASSWORD_MAX);
        return set_text(&config->password, value);
    case CERTIFICATE:
        return set_path(&config->certificate, value, why);
    case KEY:
        return set_path(&config->key, value, why);
    case ADMIN_SOCKET:
        return set_path(&config->admin_socket, value, why);
    case LOG_LEVEL:
        return log_parse_level(value, &config->log_level, why);
    case WEB_URL:
        config->web_url = (struct web_link){0};
        return !value[0] || web_link_parse(value, &config->web_url, why);
    case WEB_PROXY:
        return set_proxy(&config->web_proxy, value, why);
    }
    abort();
}

/* Returns the key's index among the text keys followed by the number keys, or fails with -1. */
static int find_key(const char *key, struct failure *why)
{
    char name[NAME_SIZE];
    option_key(slice_of_text(key), name);
    struct choices keys = {.typed = name};
    for (int i = 0; i < TEXT_KEYS + (int)COUNT_OF(number_keys); i++) {
        if (choices_offer(&keys,
                          i < TEXT_KEYS ? text_keys[i].name : number_keys[i - TEXT_KEYS].spec.name))
            return i;
    }
    choices_refuse(&keys, "key", why);
    return -1;
}

bool config_has_key(const char *key)
{
    return find_key(key, NULL) >= 0;
}

bool config_set(struct config *config, const char *key, const char *value, struct failure *why)
{
    int index = find_key(key, why);
    if (index < TEXT_KEYS)
        return index >= 0 && set_text_key(config, (enum text_key)index, value, why);
    const struct number_key *number = &number_keys[index - TEXT_KEYS];
    return option_parse(&number->spec, value, value_of(config, number), why);
}

bool config_finish(struct config *config, struct failure *why)
{
    char path[PATH_SIZE];
    if (!config->data) {
        if (!file_user_directory(USER_DATA, path, why))
            return false;
        config->data = memory_copy_text(path);
    }
    if (!config->admin_socket) {
        if (!file_join(path, config->data, "admin.sock", why))
            return false;
        config->admin_socket = memory_copy_text(path);
    }
    if (!config->certificate != !config->key)
        return failure_set(why, "'certificate' and 'key' must be set together");
    return true;
}

void config_print_help(FILE *out)
{
    fputs("\nConfiguration keys, for --config and --option:\n", out);
    for (size_t i = 0; i < COUNT_OF(text_keys); i++) {
        cli_continue_help(out, cli_start_help(out, text_keys[i].name), text_keys[i].help);
        fputc('\n', out);
    }
    for (size_t i = 0; i < COUNT_OF(number_keys); i++)
        options_print_help((struct option_table){&number_keys[i].spec, 1}, out);
}

void config_free(struct config *config)
{
    free(config->data);
    free(config->password);
    free(config->certificate);
    free(config->key);
    free(config->admin_socket);
    settings_free(&config->settings);
}
