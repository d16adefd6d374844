#include "requests.h"

#include "games/game.h"
#include "proto/codec.h"

#define CHOOSE_FROM(input, array) (array)[choose(input, (int)COUNT_OF(array))]

static const char *const people[] = {"ana", "ben", "ANA", "cy"};
static const char *const places[] = {"", "", "a", "b", "saved hunt"};
static const char *const strategies[] = {"", "", "random", "greedy", "greedy", "none"};

/* Small boards, and matches that end soon. */
static const struct {
    const char *game;
    const char *settings[4][2];
} rooms[] = {
    {""},
    {"hunt", {{"starve", "1"}, {"first_to", "2"}}},
    {"hunt", {{"map", "S..b\n...C\n"}}},
    {"hunt", {{"map", "first"}, {"move_clock", "1"}}},
    {"hunt", {{"level", "1"}}},
    {"hunt", {{"daily", "on"}}},
    {"snake", {{"players", "1"}, {"width", "8"}, {"height", "8"}, {"wrap", "off"}}},
    {"snake", {{"players", "3"}, {"width", "10"}, {"height", "8"}}},
    {"snake", {{"map", "#####\n#1.2#\n#####\n"}}},
    {"snake"},
    {"snake", {{"bot_time", "50"}, {"width", "8"}, {"height", "8"}, {"battlesnake", "on"}}},
    {"life", {{"width", "6"}, {"height", "6"}, {"animals", "8"}, {"delay", "0"}}},
    {"life", {{"twin", "on"}, {"magic", "on"}, {"delay", "5"}}},
    {"life", {{"animals", "1"}, {"start_energy", "1"}, {"delay", "1"}}},
    {"life", {{"players", "2"}, {"width", "12"}, {"height", "12"}, {"animals", "8"}}},
    {"life", {{"players", "3"}, {"seconds", "2"}, {"start_energy", "4"}}},
    {"life", {{"predators", "5"}, {"vigilance", "on"}, {"mutation", "1"}}},
    {"life", {{"width", "0"}}},
};

int choose(struct slice *input, int count)
{
    if (input->size == 0)
        return 0;
    int byte = input->data[0];
    *input = slice_after(*input, 1);
    return byte % count;
}

struct message request_login(struct slice *input)
{
    static const char *const secrets[] = {"", "a secret of sixteen", "a secret of sixteen",
                                          "another secret, as long"};
    struct message message = {MESSAGE_LOGIN};
    message.login.name = slice_of_text(CHOOSE_FROM(input, people));
    message.login.secret = slice_of_text(CHOOSE_FROM(input, secrets));
    message.login.exact = choose(input, 8) == 1;
    message.login.bot = choose(input, 4) == 1;
    message.login.knows_parties = choose(input, 4) != 1;
    return message;
}

static void choose_room(struct slice *input, char game[WORD_SIZE], struct settings *settings)
{
    int room = choose(input, COUNT_OF(rooms));
    text_copy(game, WORD_SIZE, rooms[room].game);
    for (size_t i = 0; i < COUNT_OF(rooms[0].settings) && rooms[room].settings[i][0]; i++)
        settings->items[settings->count++] = (struct setting){
            slice_of_text(rooms[room].settings[i][0]), slice_of_text(rooms[room].settings[i][1])};
}

static void choose_join(struct slice *input, struct join *join)
{
    join->room = slice_of_text(CHOOSE_FROM(input, places));
    join->mode = choose(input, 2) ? (enum join_mode)choose(input, JOIN_QUICK + 1) : JOIN_OR_CREATE;
    join->watch = choose(input, 5) == 1;
    bool has_password = choose(input, 32) == 1; /* Seldom, since hashing is slow. */
    join->password = slice_of_text(has_password ? CHOOSE_FROM(input, people) : "");
    join->has_seed = choose(input, 4) == 1;
    join->seats = choose(input, 3);
    text_copy(join->side, WORD_SIZE, choose(input, 16) == 1 ? "scorpions" : "");
    if (choose(input, 3) == 0)
        return;
    choose_room(input, join->game, &join->settings);
    text_copy(join->bots, WORD_SIZE, CHOOSE_FROM(input, strategies));
}

static int choose_seat(struct slice *input)
{
    return choose(input, 2) ? SEAT_NONE : choose(input, 3);
}

static void choose_move(struct slice *input, const struct mirror *mirror, struct move *move)
{
    static const int64_t stamps[] = {0, 1, 2, 3, 9, 25, 500};
    bool is_prompted = mirror->has_view && mirror->view.prompt.seat != SEAT_NONE;
    move->seat = is_prompted ? mirror->view.prompt.seat : choose(input, 3);
    move->direction = (enum direction)choose(input, DIRECTION_LEFT + 1);
    move->step = choose(input, 16) == 1 ? 0 : mirror->step;
    if (choose(input, 2)) {
        move->turn = mirror->view.turn + CHOOSE_FROM(input, stamps);
        move->serial = choose(input, 4);
    }
}

static void choose_command(struct slice *input, struct command *command)
{
    static const int64_t values[] = {0, 1, 2, 5, 9, 40, -1, VIEW_VALUE_MAX};
    const char *names[64] = {"step", "interval"};
    int count = 2;
    for (const struct game *const *game = games; *game; game++) {
        for (const struct game_command *each = (*game)->commands; each && each->name; each++)
            names[count++] = each->name;
    }
    text_copy(command->name, WORD_SIZE, names[choose(input, count)]);
    command->value = CHOOSE_FROM(input, values);
    command->seat = choose_seat(input);
}

static enum message_type choose_type(struct slice *input, const struct mirror *mirror)
{
    static const enum message_type common[] = {
        MESSAGE_MOVE,    MESSAGE_MOVE,  MESSAGE_MOVE, MESSAGE_JOIN, MESSAGE_VOTE,
        MESSAGE_COMMAND, MESSAGE_PAUSE, MESSAGE_SIT,  MESSAGE_UNDO, MESSAGE_CHANGE_GAME};
    if (choose(input, 2))
        return mirror->entered ? CHOOSE_FROM(input, common) : MESSAGE_JOIN;
    int count = 0;
    while (message_name((enum message_type)(MESSAGE_JOIN + count)))
        count++;
    return (enum message_type)(MESSAGE_JOIN + choose(input, count));
}

struct message request_any(struct slice *input, const struct mirror *mirror)
{
    struct message message;
    memset(&message, 0, sizeof message);
    message.type = choose_type(input, mirror);
    switch (message.type) {
    case MESSAGE_JOIN:
        choose_join(input, &message.join);
        break;
    case MESSAGE_MOVE:
        choose_move(input, mirror, &message.move);
        break;
    case MESSAGE_PROBE:
        message.probe = (struct probe){choose(input, 4) * 100, choose(input, 4) * 3333};
        break;
    case MESSAGE_SIT:
        message.seat = choose_seat(input);
        break;
    case MESSAGE_ADD_BOT:
        message.add_bot.seat = choose_seat(input);
        text_copy(message.add_bot.strategy, WORD_SIZE, CHOOSE_FROM(input, strategies));
        break;
    case MESSAGE_CHAT:
        text_copy(message.chat, CHAT_SIZE, CHOOSE_FROM(input, places));
        break;
    case MESSAGE_PAUSE:
    case MESSAGE_VOTE:
    case MESSAGE_QUEUE:
    case MESSAGE_END_MATCH:
        message.yes = choose(input, 3) > 0;
        message.in_match = choose(input, 8) == 1 ? choose(input, 4) : 0;
        break;
    case MESSAGE_CHANGE_GAME:
        choose_room(input, message.change_game.game, &message.change_game.settings);
        text_copy(message.change_game.bots, WORD_SIZE, CHOOSE_FROM(input, strategies));
        break;
    case MESSAGE_COMMAND:
        choose_command(input, &message.command);
        break;
    case MESSAGE_INVITE:
        message.invitee = slice_of_text(choose(input, 8) ? CHOOSE_FROM(input, people) : "\n");
        break;
    case MESSAGE_LIST_PEOPLE:
    case MESSAGE_LIST_ROOMS:
        message.page = choose(input, 3) - 1;
        break;
    case MESSAGE_CHECK:
        choose_room(input, message.check.game, &message.check.settings);
        break;
    case MESSAGE_SAVE:
        message.save.name = slice_of_text(CHOOSE_FROM(input, people));
        message.save.overwrite = choose(input, 2);
        break;
    case MESSAGE_LOAD:
    case MESSAGE_DELETE_SAVE:
        message.id = 1 + choose(input, 2);
        break;
    case MESSAGE_GET_REPLAY:
        message.get_replay.id = choose(input, 3);
        message.get_replay.offset = choose(input, 4) * 400;
        break;
    case MESSAGE_LIST_RANKINGS:
        text_copy(message.list_rankings.game, WORD_SIZE, CHOOSE_FROM(input, rooms).game);
        message.list_rankings.table = (enum ranking_table)choose(input, TABLE_COUNT);
        message.list_rankings.recent_day = choose(input, 3) * (choose(input, 2) ? 1 : DAY_MAX / 2);
        break;
    case MESSAGE_LIST_LEVELS:
        text_copy(message.list_levels, WORD_SIZE, CHOOSE_FROM(input, rooms).game);
        break;
    case MESSAGE_VOTE_LEVEL:
        message.level = choose(input, LEVELS_MAX);
        break;
    case MESSAGE_LADDER:
        text_copy(message.ladder, WORD_SIZE, CHOOSE_FROM(input, rooms).game);
        break;
    default:
        break;
    }
    return message;
}
