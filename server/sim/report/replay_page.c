#include "sim/report/replay_page.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/embedded.h"
#include "base/file.h"
#include "proto/replay_json.h"

#define SCRIPT_NAME "terrarium-player.js"
#define STYLE_NAME "terrarium-player.css"

extern const struct embedded_file web_files[], player_files[];

static const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; script-src 'self' file: blob:; style-src 'self' file:\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Replay</title>\n"
    "<link rel=\"stylesheet\" href=\"../" STYLE_NAME "\">\n"
    "<script defer src=\"../" SCRIPT_NAME "\"></script>\n"
    "<body class=\"report\">\n"
    "<nav><a href=\"../index.html\">The tournament</a><h1></h1></nav>\n"
    "<main>This page needs JavaScript, and the files in the folder above it.</main>\n"
    "<script type=\"application/json\" id=\"replay\">";

/* The replay player is the web page's board, which also needs its way of making elements. */
static bool is_players_script(const char *path)
{
    bool is_of_board = strncmp(path, "board/", strlen("board/")) == 0;
    return is_of_board ? strcmp(strrchr(path, '.'), ".js") == 0 : strcmp(path, "dom.js") == 0;
}

static void add_file(struct bytes *out, const struct embedded_file *files, const char *path)
{
    for (const struct embedded_file *file = files; file->path; file++) {
        if (strcmp(file->path, path) == 0)
            bytes_append(out, file->content.data, file->content.size);
    }
}

static void add_sources(struct bytes *script)
{
    json_t *sources = json_object();
    for (const struct embedded_file *file = web_files; file->path; file++) {
        if (is_players_script(file->path))
            json_object_set_new(sources, file->path, json_string((const char *)file->content.data));
    }
    char *text = json_dumps(sources, JSON_INDENT(1));
    bytes_printf(script, "const SOURCES = %s;\n", text);
    free(text);
    json_decref(sources);
}

bool replay_page_write_player(const char *report_folder, struct failure *why)
{
    struct bytes script = {0}, style = {0};
    add_sources(&script);
    add_file(&script, player_files, "player.js");
    add_file(&style, web_files, "style.css");
    add_file(&style, web_files, "board/board.css");
    add_file(&style, player_files, "player.css");

    char path[PATH_SIZE];
    bool ok = file_join(path, report_folder, SCRIPT_NAME, why) &&
              file_replace(path, bytes_slice(&script), 0644, why) &&
              file_join(path, report_folder, STYLE_NAME, why) &&
              file_replace(path, bytes_slice(&style), 0644, why);
    bytes_free(&script);
    bytes_free(&style);
    return ok;
}

bool replay_page_write(const char *replay_path, struct slice replay, struct failure *why)
{
    struct bytes path = {0}, page = {0};
    bytes_printf(&path, "%s" REPLAY_PAGE_SUFFIX, replay_path);
    bytes_printf(&page, "%s", page_start);
    bool ok = replay_to_json(replay, &page, why); /* It has no '<', so it cannot end the element. */
    bytes_printf(&page, "</script>\n</html>\n");
    ok = ok && file_replace(bytes_text(&path), bytes_slice(&page), 0644, why);
    bytes_free(&path);
    bytes_free(&page);
    return ok;
}
