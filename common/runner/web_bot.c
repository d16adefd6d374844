#include "runner/web_bot.h"

#include <curl/curl.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <uv.h>

#include "games/snake/snake.h"
#include "io/secret.h"

enum { HTTP_OK = 200, QUOTE_SIZE = 41 };

struct web_bot {
    const char *address;
    struct program_limits limits;
    CURL *curl; /* It keeps the connection open between requests. */
    struct curl_slist *headers;
    struct bytes request, response;
    char started[NAME_SIZE]; /* The id of the match that it has been told to start. */
    int told_ms;
};

static void start_curl(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

bool web_bot_check_address(const char *address, struct failure *why)
{
    CURLU *url = curl_url();
    CURLUcode error = curl_url_set(url, CURLUPART_URL, address, 0);
    curl_url_cleanup(url);
    return !error || failure_set(why, "'%.80s' is not an address like http://localhost:8000: %s",
                                 address, curl_url_strerror(error));
}

void web_bot_name(const char *address, char name[NAME_SIZE])
{
    size_t end = strcspn(address, "?#");
    while (address[end - 1] == '/')
        end--;
    size_t start = end;
    while (start > 0 && !strchr("/@", address[start - 1])) /* A password must not be shown. */
        start--;
    char part[NAME_SIZE];
    text_clean(part, sizeof part, (struct slice){(const uint8_t *)address + start, end - start});
    if (!name_parse("a name", (struct slice){(const uint8_t *)part, text_fit(part, NAME_COLUMNS)},
                    name, NULL))
        text_copy(name, NAME_SIZE, "web");
}

static size_t take_response(char *data, size_t size, size_t count, void *context)
{
    struct bytes *response = context;
    if (response->size + size * count > PROGRAM_OUTPUT_MAX)
        return 0;
    bytes_append(response, data, size * count);
    return size * count;
}

static int is_cancelled(void *context, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                        curl_off_t sent)
{
    (void)to_get, (void)got, (void)to_send, (void)sent;
    const struct web_bot *bot = context;
    return bot->limits.cancel && *bot->limits.cancel;
}

struct web_bot *web_bot_open(const char *address, struct program_limits limits)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start_curl);
    struct web_bot *bot = memory_new(1, sizeof *bot);
    *bot = (struct web_bot){address, limits, curl_easy_init()};
    bot->headers = curl_slist_append(NULL, "Content-Type: application/json");
    bot->headers = curl_slist_append(bot->headers, "Expect:"); /* It would cost a round trip. */
    curl_easy_setopt(bot->curl, CURLOPT_HTTPHEADER, bot->headers);
    curl_easy_setopt(bot->curl, CURLOPT_USERAGENT, "Terrarium/" TERRARIUM_VERSION);
    curl_easy_setopt(bot->curl, CURLOPT_PROXY, "");
    curl_easy_setopt(bot->curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(bot->curl, CURLOPT_WRITEFUNCTION, take_response);
    curl_easy_setopt(bot->curl, CURLOPT_WRITEDATA, &bot->response);
    curl_easy_setopt(bot->curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(bot->curl, CURLOPT_XFERINFODATA, bot);
    curl_easy_setopt(bot->curl, CURLOPT_NOPROGRESS, 0L);
    return bot;
}

/* The path goes after the address's own, and before its query. */
static void aim_at(struct web_bot *bot, const char *path)
{
    int end = (int)strcspn(bot->address, "?#");
    int kept = end - (path[0] && bot->address[end - 1] == '/');
    struct bytes url = {0};
    bytes_printf(&url, "%.*s%s%s", kept, bot->address, path, bot->address + end);
    curl_easy_setopt(bot->curl, CURLOPT_URL, bytes_text(&url));
    bytes_free(&url);
}

/* An empty path is the GET, and any other posts `bot->request`. The answer has only a fault. */
static struct program_answer call(struct web_bot *bot, const char *path, int timeout_ms)
{
    aim_at(bot, path);
    curl_easy_setopt(bot->curl, CURLOPT_TIMEOUT_MS, (long)timeout_ms);
    if (path[0])
        curl_easy_setopt(bot->curl, CURLOPT_POSTFIELDS, bytes_text(&bot->request));
    else
        curl_easy_setopt(bot->curl, CURLOPT_HTTPGET, 1L);
    bot->response.size = 0;
    CURLcode error = curl_easy_perform(bot->curl);
    long status = 0;
    curl_easy_getinfo(bot->curl, CURLINFO_RESPONSE_CODE, &status);

    struct program_answer answer = {0};
    if (error == CURLE_ABORTED_BY_CALLBACK)
        program_set_fault(&answer, FAULT_CANCELLED, "was interrupted");
    else if (error == CURLE_OPERATION_TIMEDOUT)
        program_set_fault(&answer, FAULT_LATE, "timed out: no answer within %d ms", timeout_ms);
    else if (error == CURLE_WRITE_ERROR)
        program_set_fault(&answer, FAULT_NONSENSE, "answered %s with over %d KiB", path,
                          PROGRAM_OUTPUT_MAX / 1024);
    else if (error)
        program_set_fault(&answer, FAULT_UNREACHABLE, "cannot be reached: %s; is it running?",
                          curl_easy_strerror(error));
    else if (status != HTTP_OK)
        program_set_fault(&answer, FAULT_NONSENSE, "answered %s with HTTP status %ld", path,
                          status);
    return answer;
}

static json_t *parse(struct slice body)
{
    return json_loadb((const char *)body.data, body.size, 0, NULL);
}

/* It is empty if the object has no such string. */
static void read_text(const json_t *object, const char *key, char *text, size_t size)
{
    const char *value = json_string_value(json_object_get(object, key));
    text_copy(text, size, value ? value : "");
}

struct program_answer web_bot_read_move(struct slice body, char shout[SHOUT_SIZE])
{
    struct program_answer answer = {0};
    char text[QUOTE_SIZE];
    json_t *object = parse(body);
    read_text(object, "move", text, sizeof text);
    read_text(object, "shout", shout, SHOUT_SIZE);
    json_decref(object);
    answer.answered = direction_parse(text, &answer.way);
    text_clean(text, sizeof text, text_trim(body));
    if (!answer.answered)
        program_set_fault(&answer, FAULT_NONSENSE,
                          "answered '%s', which is not like {\"move\": \"up\"}", text);
    return answer;
}

static bool is_snake(const struct state_report *state)
{
    return strcmp(state->schema->game, snake_game.schema->game) == 0;
}

/* Battlesnake has no other game, so any but Snake gets the state that a program would read. */
static void write_request(struct web_bot *bot, const struct state_report *state,
                          const struct web_match *match)
{
    bot->request.size = 0;
    if (is_snake(state))
        battlesnake_json(state, match, bot->told_ms, &bot->request);
    else
        state_json(state, &bot->request);
}

/* A failure here is not reported, since the first move will fail in the same way if it matters. */
static void start_match(struct web_bot *bot, const struct state_report *state,
                        struct web_match *match, int move_ms)
{
    memcpy(bot->started, match->id, sizeof bot->started);
    struct web_snake *own = &match->snakes[state->you];
    if (call(bot, "", bot->limits.start_ms).fault == FAULT_NONE) {
        json_t *about = parse(bytes_slice(&bot->response));
        read_text(about, "color", own->colour, sizeof own->colour);
        read_text(about, "head", own->head, sizeof own->head);
        read_text(about, "tail", own->tail, sizeof own->tail);
        json_decref(about);
    }
    write_request(bot, state, match);
    call(bot, "/start", move_ms);
}

static void name_match(struct web_match *match)
{
    uint64_t bits[2];
    secret_random(bits, sizeof bits);
    text_format(match->id, sizeof match->id, "%016" PRIx64 "%016" PRIx64, bits[0], bits[1]);
}

struct program_answer web_bot_ask(struct web_bot *bot, const struct state_report *state,
                                  struct web_match *match, int move_ms, int told_ms)
{
    bot->told_ms = told_ms;
    if (!match->id[0])
        name_match(match);
    if (strcmp(bot->started, match->id) != 0)
        start_match(bot, state, match, move_ms);
    write_request(bot, state, match);

    uint64_t began = uv_hrtime();
    struct program_answer answer = call(bot, "/move", move_ms);
    int64_t took_us = (int64_t)(uv_hrtime() - began) / 1000;
    struct web_remark remark = {(int)MIN_OF(took_us / 1000, told_ms)};
    if (answer.fault == FAULT_NONE)
        answer = web_bot_read_move(bytes_slice(&bot->response), remark.shout);
    answer.took_us = took_us;
    if (is_snake(state)) {
        struct web_snake *own = &match->snakes[state->you];
        own->remarks[(battlesnake_turn(state) + 1) % 2] = remark;
        memcpy(own->last_body, state->view->seats[state->you].body, sizeof own->last_body);
    }
    return answer;
}

void web_bot_end_match(struct web_bot *bot, const struct state_report *state,
                       const struct web_match *match)
{
    if (!bot->started[0] || strcmp(bot->started, match->id) != 0)
        return;
    bot->started[0] = '\0';
    write_request(bot, state, match);
    call(bot, "/end", bot->limits.start_ms);
}

void web_bot_close(struct web_bot *bot)
{
    if (!bot)
        return;
    curl_easy_cleanup(bot->curl);
    curl_slist_free_all(bot->headers);
    bytes_free(&bot->request);
    bytes_free(&bot->response);
    free(bot);
}
