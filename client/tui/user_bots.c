#include "tui/user_bots.h"

#include "io/bot_program.h"

enum { LOG_MAX = 64 * 1024 };

static void on_line(void *context, const char *line, bool is_stderr)
{
    struct user_bots *bots = context;
    if (!is_stderr)
        return;
    /* terrarium-bot puts the bot's name in brackets before each line that its program prints. */
    const char *label_end = line[0] == '[' ? strstr(line, "] ") : NULL;
    char from[NAME_SIZE] = "stderr";
    if (label_end)
        text_format(from, sizeof from, "%.*s", (int)(label_end - line - 1), line + 1);
    chat_add(bots->chat, from, SEAT_NONE, label_end ? label_end + strlen("] ") : line);
    app_redraw(bots->app);

    struct bytes *log = &bots->log;
    bytes_printf(log, "%s\n", line);
    if (log->size > LOG_MAX) { /* Drop the older half, up to the end of a line. */
        const uint8_t *end = memchr(log->data + log->size / 2, '\n', log->size - log->size / 2);
        bytes_drop_front(log, (size_t)(end + 1 - log->data));
    }
}

static void on_bot_exit(void *context, int status)
{
    struct user_bots *bots = context;
    chat_notify(bots->chat, ROLE_BAD, "your bot has stopped, with status %d", status);
    app_redraw(bots->app);
}

bool user_bots_start(struct user_bots *bots, struct bot_program program,
                     const struct address *server, const char *password,
                     const struct mirror *mirror, struct failure *why)
{
    static const struct subprocess_events events = {on_line, on_bot_exit};
    char address[ADDRESS_TEXT_SIZE];
    address_text(server, address);
    const char *room = mirror->entered->room;
    /* It is always given, because that makes a real-time match wait for the program. */
    char usual_time[OPTION_TEXT_SIZE];
    text_format(usual_time, sizeof usual_time, "%d", PROGRAM_START_MS);
    const char *start_time = program.start_time ? program.start_time : usual_time;
    /* With --json it does not say where it is playing, which would only clutter the chat. */
    const char *const arguments[] = {
        "terrarium-bot", address,  "--json",        "--room",       room,       "--games",
        "1000000",       "--exec", program.command, "--start-time", start_time, NULL};
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        if (!mirror->room.players[seat].open)
            continue;
        bots->processes[bots->count] =
            subprocess_start(&bots->app->loop, arguments, password, &events, bots, why);
        if (!bots->processes[bots->count++])
            return false;
    }
    return bots->count > 0 || failure_set(why, "there is no empty seat for the bot");
}

void user_bots_end(struct user_bots *bots)
{
    for (int i = 0; i < bots->count; i++)
        subprocess_end(bots->processes[i]);
    bots->count = 0;
    bytes_append(&bots->app->last_words, bots->log.data, bots->log.size);
    bytes_free(&bots->log);
}
