/* The server's configuration. The same keys serve the INI file, --option and --help. */
#pragma once

#include "base/log.h"
#include "games/game.h"
#include "io/web_link.h"

/* Start with config_defaults, since all zeroes is not valid. It owns its texts. */
struct config {
    struct address listen;
    char *data; /* NULL until config_finish, unless set. */
    char *password;
    char *certificate, *key;
    char *admin_socket;
    enum log_level log_level;
    struct web_link web_url; /* Its host is empty unless it was set, as is the next one's. */
    struct address web_proxy;

    /* These describe the standing room, `main`. */
    const struct game *game;
    struct settings settings;
    bool has_seed;
    int64_t seed;

    /* config.c says what each of these means. */
    int64_t web, allow_plain, trust_loopback, metrics_port;
    int64_t connections, connections_per_address, handshake_ms, frame_bytes;
    int64_t messages_per_second, chat_per_minute, guesses_per_minute, guess_delay_ms;
    int64_t rooms, rooms_per_address, worlds, worlds_per_address;
    int64_t watchers_per_room, bots, bots_per_address;
    int64_t saves_per_player, names_per_address, room_cpu_percent, room_bytes_per_second;
    int64_t heartbeat_ms, grace_ms, abandon_ms, pause_ms, pauses_per_match, countdown_ms, drain_ms;
    int64_t ready_ms, bot_delay_ms, replay_megabytes, replay_days, database_megabytes;

    /* Only flags set these. */
    bool attached, private_server;
    const char *branch_path;
    int64_t branch_step;
};

void config_defaults(struct config *config);

bool config_has_key(const char *key);

/* Sets one key. For an unknown key, the failure suggests a near one if there is any. */
bool config_set(struct config *config, const char *key, const char *value, struct failure *why);

/* Fills in what depends on the environment, and checks the keys against each other. */
bool config_finish(struct config *config, struct failure *why);

void config_print_help(FILE *out);
void config_free(struct config *config);

/* Reads an INI file. A failure names the file and the line. `overrides`, which may be NULL, are the
 * options that flags will set. They can turn Life into a safari, which takes more options. */
bool config_read(struct config *config, const char *path, const struct settings *overrides,
                 struct failure *why);
