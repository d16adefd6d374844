#include "tui/entries.h"

#include "tui/editor/editor.h"
#include "tui/records/records.h"
#include "tui/replay/viewer.h"
#include "tui/screens/help.h"
#include "tui/screens/host.h"
#include "tui/screens/play.h"
#include "tui/screens/settings.h"
#include "tui/screens/visit.h"

const struct subcommand subcommands[] = {
    {"play", "GAME", false, play_check, play_start},
    {"join", NULL, true, visit_check, visit_join},
    {"watch", NULL, true, visit_check, visit_watch},
    {"lobby", NULL, true, visit_check_lobby, visit_lobby},
    {"edit", "FILE", false, editor_check, editor_start},
    {"replay", "FILE", false, NULL, viewer_start},
    {NULL},
};

const struct menu_entry menu_entries[] = {
    {"Host", "Start a server for your friends", host_open},
    {"Join", "Play on a server", visit_ask_to_join},
    {"Watch", "Watch the matches on a server", visit_ask_to_watch},
    {"Saves", "Go on with a saved match", saves_open_local},
    {"Replays", "Watch a past match, or take it over", replays_open_local},
    {"Rankings", "Ratings, high scores and streaks", rankings_open_local},
    {"Map editor", "Draw a map for Snake or Hunt", editor_ask_file},
    {"Settings", "Name, keys, and a light or dark theme", settings_screen_open},
    {"Help", "The rules and the keys", help_open},
    {"Quit", "", app_quit},
    {NULL},
};

const struct lobby_entry lobby_entries[] = {
    {"s", "saves", saves_open},
    {"r", "replays", replays_open},
    {"g", "rankings", rankings_open},
    {NULL},
};
