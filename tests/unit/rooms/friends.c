#include "friends.h"

struct client *ana, *ben, *cy;

struct client *enter_as(struct client *client, struct join join, const char *settings)
{
    join.room = slice_of_text("den");
    ask_to_join(client, join, settings);
    assert_non_null(client->mirror.entered);
    return client;
}

struct client *host(const char *game, const char *settings)
{
    struct join join = {0};
    text_copy(join.game, WORD_SIZE, game);
    return enter_as(log_in_friend("ana"), join, settings);
}

struct client *arrive(const char *name)
{
    return enter_as(log_in_friend(name), (struct join){0}, "");
}

void gather_three(const char *game, const char *settings)
{
    ana = host(game, settings);
    ben = arrive("ben");
    cy = arrive("cy");
}

void change(struct client *client, const char *game, const char *settings)
{
    struct game_choice choice = {0};
    text_copy(choice.game, WORD_SIZE, game);
    settings_put_words(&choice.settings, settings);
    ASK(client, MESSAGE_CHANGE_GAME, .change_game = choice);
    settings_free(&choice.settings);
    pass_time(1000);
}

struct client *client_in(int seat)
{
    return CONTAINER_OF(den()->seats[seat].member->connection, struct client, connection);
}

void play_out(void)
{
    while (den()->status == ROOM_PLAYING)
        move(client_in(den()->match.view.prompt.seat), DIRECTION_DOWN);
    assert_status(ROOM_OVER);
}

void vote_all(void)
{
    struct client *players[] = {client_in(0), client_in(1)};
    int64_t match = den()->match_number;
    for (size_t i = 0; i < COUNT_OF(players) && den()->match_number == match; i++)
        ASK(players[i], MESSAGE_VOTE, .yes = true);
}

const struct party_state *party(const struct client *client)
{
    return &client->mirror.room.party;
}
