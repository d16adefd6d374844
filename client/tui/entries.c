#include "tui/entries.h"

#include "tui/screens/help.h"
#include "tui/screens/play.h"
#include "tui/screens/visit.h"

const struct subcommand subcommands[] = {
    {"play", "GAME", false, play_check, play_start},
    {"join", NULL, true, visit_check, visit_join},
    {"watch", NULL, true, visit_check, visit_watch},
    {NULL},
};

const struct menu_entry menu_entries[] = {
    {"Help", "The rules and the keys", help_open},
    {"Quit", "", app_quit},
    {NULL},
};

const struct lobby_entry lobby_entries[] = {
    {NULL},
};
