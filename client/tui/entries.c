#include "tui/entries.h"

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
    {NULL},
};

const struct menu_entry menu_entries[] = {
    {"Host", "Start a server for your friends", host_open},
    {"Join", "Play on a server", visit_ask_to_join},
    {"Watch", "Watch the matches on a server", visit_ask_to_watch},
    {"Settings", "Your name, the theme and the keys", settings_screen_open},
    {"Help", "The rules and the keys", help_open},
    {"Quit", "", app_quit},
    {NULL},
};

const struct lobby_entry lobby_entries[] = {
    {NULL},
};
