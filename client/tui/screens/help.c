#include "tui/screens/help.h"

#include "tui/widgets/help_page.h"

static const char match_keys[] =
    "# Keys in every match\n"
    "{move}, {other_move}\tMove. When two share a keyboard in real time, player 1 has {other_move} "
    "and player 2 the {move}\n"
    "{pause}\tPause or resume. With several people, pauses are few and short\n"
    "{chat}\tChat, in a game over the network. The arrows then read back\n"
    "{friends}\tSee who is online, invite them here, or answer an invitation\n"
    "{restart}\tSay that you are ready, or ask for a restart or a rematch; all must agree\n"
    "{change_game}\tChange the game or its options, if the room is yours. Everyone stays\n"
    "{save}\tSave the match under a name\n"
    "{undo}\tTake back a move, when you play an unranked game of turns alone or with bots\n"
    "{add_bot}\tPut a bot in an empty seat\n"
    "{alone}\tTake an empty seat too, to play alone or share the keyboard\n"
    "{seat}\tTake a free seat or join the queue for one; or give yours up and watch\n"
    "Tab\tHide or show the box over the board\n"
    "{leave}\tLeave the match. On a server, this goes to its lobby\n"
    "Ctrl-C\tQuit at once. A match in progress keeps your seat for a while\n"
    "Ctrl-Z, Ctrl-L\tSuspend; repaint the screen\n";

static const char introduction[] =
    "# Getting about\n"
    "Move through a menu with the {move}, choose with Enter, and go back with Esc. The bottom line "
    "always shows the keys that matter. Every key below can be changed under Settings.\n"
    "\n"
    "# Playing with friends\n"
    "One of you chooses Host, and is shown a line to send. The others paste it into Join. A "
    "server's lobby lists its rooms, where you can play, watch or open your own. If your "
    "connection drops, your seat is held and a bot stands in until you are back.\n"
    "\n";

void help_open_for_match(struct app *app, const struct painter *painter)
{
    struct bytes text = {0};
    if (painter && painter->help)
        bytes_printf(&text, "%s\n", painter->help);
    bytes_printf(&text, "%s", match_keys);
    help_page_open(app, "Help", bytes_text(&text));
    bytes_free(&text);
}

void help_open(struct app *app)
{
    struct bytes text = {0};
    bytes_printf(&text, "%s%s", introduction, match_keys);
    for (const struct painter *const *painter = painters; *painter; painter++) {
        for (const struct painter *each = *painter; each; each = each->with_players)
            bytes_printf(&text, "\n%s", each->help ? each->help : "");
    }
    help_page_open(app, "Help", bytes_text(&text));
    bytes_free(&text);
}
