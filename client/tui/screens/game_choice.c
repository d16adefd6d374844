#include "tui/screens/game_choice.h"

void game_choice_play(struct client_session *session, const struct join *join)
{
    session->typed_map[0] = '\0';
    if (!session_owns_room(session)) {
        session_join(session, join);
        session->to_invite = companions_find(session->link);
        session->changing = link_mirror(session->link)->entered != NULL;
    } else if (!session->changing) {
        session->to_invite.count = 0;
        struct message message = {MESSAGE_CHANGE_GAME, .change_game.settings = join->settings};
        memcpy(message.change_game.game, join->game, WORD_SIZE);
        memcpy(message.change_game.bots, join->bots, WORD_SIZE);
        session->changing = session_send(session, &message);
    }
}
