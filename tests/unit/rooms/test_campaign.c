/* A room that plays the campaign: its luck, its stars, and the way from level to level. */
#include "games/hunt/levels.h"
#include "rig.h"

enum { DIAGONAL = 3, HUNGER = 5, PINCER = 12 };

static struct client *enter_level(struct client *client, int level, struct join join)
{
    char words[WORD_SIZE];
    text_format(words, sizeof words, "level=%d", level);
    join.room = slice_of_text("den");
    ask_to_join(client, join, words);
    assert_int_equal(client->mirror.room.level.number, level);
    return client;
}

static struct client *play_alone(int level)
{
    return enter_level(log_in("ana"), level, (struct join){.seats = 2});
}

/* Each move is made by whichever of the two is prompted. They may be the same client. */
static void play(struct client *one, struct client *other, const char *moves)
{
    static const char initials[] = "urdl";
    for (; *moves; moves++) {
        bool is_ones = mirror_holds_seat(&one->mirror, one->mirror.view.prompt.seat);
        move(is_ones ? one : other, (enum direction)(strchr(initials, *moves) - initials));
    }
}

static const char *solution_of(int level)
{
    return hunt_campaign.levels[level - 1].solution;
}

static void follow_hints(struct client *client)
{
    while (!view_is_over(&client->mirror.view)) {
        if (mirror_holds_seat(&client->mirror, client->mirror.view.prompt.seat)) {
            ASK(client, MESSAGE_HINT);
            move(client, client->hint.direction);
        }
        pass_time(MAX_OF(config.bot_delay_ms, 1000));
    }
}

static struct level_summary listed(struct client *client, int level)
{
    ASK(client, MESSAGE_LIST_LEVELS, .list_levels = "hunt");
    assert_int_equal(client->levels.count, HUNT_LEVELS);
    return client->levels.items[level - 1];
}

TEST(the_whole_campaign_is_played_in_one_room_for_every_star)
{
    struct client *ana = play_alone(1);
    for (int level = 1; level <= HUNT_LEVELS; level++) {
        assert_string_equal(ana->mirror.room.level.lesson, hunt_campaign.levels[level - 1].lesson);
        assert_false(ana->mirror.room.ranked);
        play(ana, ana, solution_of(level));
        assert_status(ROOM_OVER);
        assert_int_equal(ana->mirror.room.level.stars, 3);
        ASK(ana, MESSAGE_VOTE_LEVEL, .level = level + 1);
    }
    assert_string_equal(ana->refusal.text, "the levels go from 1 to 20");
    restart_server();
    ana = log_in("ana");
    for (int level = 1; level <= HUNT_LEVELS; level++)
        assert_int_equal(listed(ana, level).stars, 3);
    assert_int_equal(listed(log_in("ben"), 1).stars, 0);
}

TEST(a_retry_meets_the_same_luck)
{
    struct client *ana = play_alone(HUNGER);
    uint64_t hashes[2];
    for (int attempt = 0; attempt < 2; attempt++) {
        play(ana, ana, "rlrl");
        hashes[attempt] = view_hash(&ana->mirror.view);
        ASK(ana, MESSAGE_VOTE, .yes = true);
        assert_int_equal(ana->mirror.step, 0);
        assert_int_equal(den()->seed, hunt_campaign.levels[HUNGER - 1].seed);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(only_the_best_win_is_kept)
{
    struct client *ana = play_alone(DIAGONAL);
    static const struct {
        const char *moves;
        int earned, kept, turns;
    } attempts[] = {{"uudd", 2, 2, 2}, {"lr", 3, 3, 1}, {"uudd", 2, 3, 1}};
    for (size_t i = 0; i < COUNT_OF(attempts); i++) {
        play(ana, ana, attempts[i].moves);
        assert_status(ROOM_OVER);
        assert_int_equal(ana->mirror.room.level.stars, attempts[i].earned);
        assert_int_equal(listed(ana, DIAGONAL).stars, attempts[i].kept);
        assert_int_equal(listed(ana, DIAGONAL).turns, attempts[i].turns);
        ASK(ana, MESSAGE_VOTE, .yes = true);
    }
}

TEST(a_friend_earns_the_stars_too_but_no_spectator_or_guest_does)
{
    struct client *ana = enter_level(log_in("ana"), PINCER, (struct join){0});
    struct client *ben = join_room("ben");
    struct client *cy = watch_room("cy");
    play(ana, ben, solution_of(PINCER));
    assert_int_equal(listed(ana, PINCER).stars, 3);
    assert_int_equal(listed(ben, PINCER).stars, 3);
    assert_int_equal(listed(cy, PINCER).stars, 0);

    ASK(ben, MESSAGE_LEAVE);
    struct client *guest = log_in_guest("dee");
    ASK(guest, MESSAGE_JOIN, .join.room = slice_of_text("den"));
    ASK(ana, MESSAGE_VOTE, .yes = true);
    ASK(guest, MESSAGE_VOTE, .yes = true);
    play(ana, guest, solution_of(PINCER));
    assert_int_equal(guest->mirror.room.level.stars, 3);
    assert_int_equal(stored_number("SELECT count(*) FROM stars", NULL), 2);
}

TEST(friends_go_on_only_to_a_level_that_both_have_agreed_to)
{
    struct client *ana = enter_level(log_in("ana"), 1, (struct join){0});
    struct client *ben = join_room("ben");
    play(ana, ben, solution_of(1));
    ASK(ana, MESSAGE_VOTE_LEVEL, .level = 2);
    assert_int_equal(ben->mirror.room.level.proposed, 2);
    ASK(ben, MESSAGE_VOTE_LEVEL, .level = 7);
    assert_status(ROOM_OVER);
    assert_false(ana->mirror.room.players[0].voted);
    ASK(ana, MESSAGE_VOTE, .yes = true); /* This is all that a released client can send. */
    assert_status(ROOM_PLAYING);
    assert_int_equal(ana->mirror.room.level.number, 7);
}

TEST(a_vote_that_is_taken_back_takes_its_level_with_it)
{
    struct client *ana = enter_level(log_in("ana"), 1, (struct join){0});
    struct client *ben = join_room("ben");
    play(ana, ben, solution_of(1));
    ASK(ana, MESSAGE_VOTE_LEVEL, .level = 9);
    ASK(ana, MESSAGE_VOTE, .yes = false);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_status(ROOM_PLAYING);
    assert_int_equal(ana->mirror.room.level.number, 1);
}

TEST(hints_lead_to_par_and_cost_the_third_star_of_that_attempt)
{
    struct client *ana = play_alone(PINCER);
    follow_hints(ana);
    assert_int_equal(ana->mirror.view.turn, ana->mirror.room.level.par);
    assert_int_equal(listed(ana, PINCER).stars, 2);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    play(ana, ana, solution_of(PINCER));
    assert_int_equal(listed(ana, PINCER).stars, 3);
}

TEST(the_hard_bot_closes_a_trap_and_costs_the_third_star)
{
    struct client *ana = enter_level(log_in("ana"), PINCER, (struct join){.bots = "hard"});
    move(ana, DIRECTION_LEFT);
    assert_int_equal(ana->mirror.room.level.stars, 2);
    follow_hints(ana);
    assert_int_equal(ana->mirror.view.turn, ana->mirror.room.level.par);
    assert_int_equal(listed(ana, PINCER).stars, 2);
}

TEST(a_move_that_the_clock_makes_costs_the_third_star)
{
    struct client *ana = enter_level(log_in("ana"), PINCER, (struct join){0});
    join_room("ben");
    pass_time(ana->mirror.room.move_clock_ms);
    assert_int_equal(ana->mirror.step, 1);
    assert_int_equal(ana->mirror.room.level.stars, 2);
}

TEST(undo_costs_no_star)
{
    struct client *ana = play_alone(DIAGONAL);
    play(ana, ana, "uu");
    ASK(ana, MESSAGE_UNDO);
    ASK(ana, MESSAGE_UNDO);
    play(ana, ana, solution_of(DIAGONAL));
    assert_int_equal(listed(ana, DIAGONAL).stars, 3);
}

TEST(a_chosen_seed_earns_no_stars)
{
    struct client *ana = enter_level(log_in("ana"), DIAGONAL,
                                     (struct join){.seats = 2, .has_seed = true, .seed = 9});
    play(ana, ana, solution_of(DIAGONAL));
    assert_int_equal(ana->mirror.view.result.outcome, OUTCOME_WON);
    assert_int_equal(listed(ana, DIAGONAL).stars, 0);
}

TEST(a_save_keeps_the_level_its_luck_and_the_cost_of_a_hint)
{
    struct client *ana = play_alone(PINCER);
    ASK(ana, MESSAGE_HINT);
    play(ana, ana, "lr");
    ASK(ana, MESSAGE_SAVE, .save.name = slice_of_text("half way"));
    ASK(ana, MESSAGE_LOAD, .id = 1);
    assert_int_equal(ana->mirror.room.level.number, PINCER);
    play(ana, ana, solution_of(PINCER) + 2);
    assert_int_equal(listed(ana, PINCER).stars, 2);
}

TEST(a_level_that_was_gone_on_to_is_recovered_after_a_restart)
{
    struct client *ana = play_alone(1);
    play(ana, ana, solution_of(1));
    ASK(ana, MESSAGE_VOTE_LEVEL, .level = PINCER);
    play(ana, ana, "lr");
    restart_server();
    ana = join_room("ana");
    assert_int_equal(ana->mirror.room.level.number, PINCER);
    play(ana, ana, solution_of(PINCER) + 2);
    assert_int_equal(listed(ana, PINCER).stars, 3);
}

TEST(stars_go_with_a_name_that_is_released)
{
    struct client *ana = play_alone(1);
    play(ana, ana, solution_of(1));
    assert_int_equal(stored_number("SELECT count(*) FROM stars", NULL), 1);
    store_release_name(server.services.store, "ana", (struct store_callback){0});
    assert_int_equal(stored_number("SELECT count(*) FROM stars", NULL), 0);
}

TEST(there_are_no_levels_outside_a_campaign)
{
    struct client *ana = open_room("ana", "hunt", "", "easy");
    ASK(ana, MESSAGE_VOTE_LEVEL, .level = 1);
    assert_string_equal(ana->refusal.text, "this room is not playing a campaign");
    ASK(ana, MESSAGE_LIST_LEVELS, .list_levels = "snake");
    assert_string_equal(ana->refusal.text, "Snake has no campaign");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(the_whole_campaign_is_played_in_one_room_for_every_star),
        ROOM_TEST(a_retry_meets_the_same_luck),
        ROOM_TEST(only_the_best_win_is_kept),
        ROOM_TEST(a_friend_earns_the_stars_too_but_no_spectator_or_guest_does),
        ROOM_TEST(friends_go_on_only_to_a_level_that_both_have_agreed_to),
        ROOM_TEST(a_vote_that_is_taken_back_takes_its_level_with_it),
        ROOM_TEST(hints_lead_to_par_and_cost_the_third_star_of_that_attempt),
        ROOM_TEST(the_hard_bot_closes_a_trap_and_costs_the_third_star),
        ROOM_TEST(a_move_that_the_clock_makes_costs_the_third_star),
        ROOM_TEST(undo_costs_no_star),
        ROOM_TEST(a_chosen_seed_earns_no_stars),
        ROOM_TEST(a_save_keeps_the_level_its_luck_and_the_cost_of_a_hint),
        ROOM_TEST(a_level_that_was_gone_on_to_is_recovered_after_a_restart),
        ROOM_TEST(stars_go_with_a_name_that_is_released),
        ROOM_TEST(there_are_no_levels_outside_a_campaign),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
