/* Pages that play a report's replays with the web client's board, from a folder with no server.
 *
 * A browser imports no module and fetches nothing from a file: URL, but it does run plain scripts.
 * So each page holds its own replay, and all of them load one script that holds the modules' text.
 * player.js makes modules of that again. */
#pragma once

#include "base/bytes.h"
#include "base/failure.h"

/* A replay's page has the name of the replay's file, and then this. */
#define REPLAY_PAGE_SUFFIX ".html"

/* Writes the script and the style sheet that the pages share, in the report's own folder. */
bool replay_page_write_player(const char *report_folder, struct failure *why);

/* Writes the page of the replay at `replay_path`, which is one folder below the report's. */
bool replay_page_write(const char *replay_path, struct slice replay, struct failure *why);
