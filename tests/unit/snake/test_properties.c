/* What holds in every match: seats do not matter, saves continue, and bad input does no harm. */
#include "picture.h"

/* Small and busy, so that snakes meet and effects overlap within a few hundred ticks. */
static struct snake_match *busy_match(uint64_t seed)
{
    static const char *const settings[] = {
        "width=10 height=8 bricks=8",
        "width=12 height=10 players=4 wrap=off",
        "width=12 height=12 players=8",
        "width=12 height=10 players=3 hunger=30 shrink=3",
        "map=1......#.#\n.......###\n..........\n..........\n.....2....\n",
        "width=10 height=10 players=4 respawn=on seconds=5 speed=150 hunger=40 shrink=6",
        "battlesnake=on width=11 height=11 players=8 wrap=off fruit=1 hunger=20",
    };
    struct snake_match *match = match_with(settings[seed % COUNT_OF(settings)], seed);
    for (int i = 0; i < 15; i++)
        snake_drop_food(match, (enum snake_kind)(SNAKE_LIFE + i % 5));
    return match;
}

static struct snake_match *copy_of(const struct snake_match *match)
{
    struct snake_match *copy = snake_match_new(match->width, match->height, match->players);
    snake_match_copy(copy, match);
    return copy;
}

static void assert_same_snake(const struct snake *a, const struct snake *b)
{
    assert_true(a->alive == b->alive && a->death == b->death && a->place == b->place);
    assert_true(a->score == b->score && a->lives == b->lives && a->invincible == b->invincible);
    assert_int_equal(a->length, b->length);
    assert_memory_equal(a->body, b->body, a->length * sizeof *a->body);
}

TEST(exchanging_the_seats_exchanges_the_result)
{
    unsigned deaths = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct snake_match *match = busy_match(seed);
        match->party.respawn = false; /* Seats that return together draw their places in order. */
        struct snake_match *mirror = copy_of(match);
        int last = match->players - 1;
        for (int seat = 0; seat < match->players / 2; seat++) {
            struct snake held = mirror->snakes[seat];
            mirror->snakes[seat] = mirror->snakes[last - seat];
            mirror->snakes[last - seat] = held;
        }
        for (bool playing = true; playing && match->turn < 300;) {
            decide(match, seed % 3 ? "random" : "greedy", ALL_SEATS);
            for (int seat = 0; seat <= last; seat++) {
                if (match->snakes[seat].turns.count)
                    steer(mirror, last - seat, match->snakes[seat].turns.ways[0]);
            }
            playing = snake_game.advance(match);
            assert_int_equal(snake_game.advance(mirror), playing);
        }
        for (int seat = 0; seat <= last; seat++) {
            assert_same_snake(&match->snakes[seat], &mirror->snakes[last - seat]);
            deaths |= 1U << match->snakes[seat].death;
        }
        struct result result = view_of(match)->result;
        assert_int_equal(view_of(mirror)->result.winner,
                         result.winner == SEAT_NONE ? SEAT_NONE : last - result.winner);
        assert_string_equal(view_of(mirror)->result.reason, result.reason);
        snake_match_free(mirror);
    }
    assert_int_equal(deaths, (1U << SNAKE_DEATH_COUNT) - 1);
}

static struct snake_match *reloaded(const struct snake_match *match)
{
    struct bytes saved = {0};
    snake_game.save(match, &saved);
    struct snake_match *loaded = snake_game.load(bytes_slice(&saved), NULL);
    assert_non_null(loaded);
    bytes_free(&saved);
    return loaded;
}

TEST(match_loaded_at_any_tick_continues_identically)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        struct rng rng = rng_seeded(seed);
        struct snake_match *match = busy_match(seed);
        struct snake_match *loaded = reloaded(match);
        for (bool playing = true; playing && match->turn < 400;) {
            decide(match, "greedy", ALL_SEATS);
            decide(loaded, "greedy", ALL_SEATS);
            playing = snake_game.advance(match);
            snake_game.advance(loaded);
            if (!playing || rng_below(&rng, 10) == 0) {
                struct snake_match *next = reloaded(loaded);
                snake_match_free(loaded);
                loaded = next;
            }
            assert_int_equal(hash_of(loaded), hash_of(match));
            assert_int_equal(loaded->free_count, match->free_count);
        }
        snake_match_free(loaded);
    }
}

TEST(rebuilt_match_shows_as_its_view_did)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        struct snake_match *match = busy_match(seed);
        for (bool playing = true; playing && match->turn < 200;) {
            playing = play_tick(match, "greedy", ALL_SEATS);
            assert_true(snake_game.check_view(view_of(match), NULL));
            struct snake_match *rebuilt = snake_game.from_view(view_of(match), seed);
            assert_int_equal(hash_of(rebuilt), hash_of(match));
            snake_match_free(rebuilt);
        }
    }
}

/* Whatever was let in must be safe to play, by every strategy. */
static void exercise(struct snake_match *match)
{
    for (const struct strategy *each = snake_game.strategies; each->name; each++) {
        for (int tick = 0; tick < SNAKE_PACE_NORMAL; tick++)
            play_tick(match, each->name, 1);
    }
    assert_true(snake_game.check_view(view_of(match), NULL));
    snake_match_free(match);
}

TEST(damaged_save_is_refused_or_safe)
{
    struct snake_match *match = busy_match(5);
    while (match->turn < 20)
        play_tick(match, "greedy", ALL_SEATS);
    struct bytes saved = {0};
    snake_game.save(match, &saved);
    struct failure why;
    for (size_t size = 0; size < saved.size; size++)
        assert_null(snake_game.load((struct slice){saved.data, size}, &why));
    assert_contains(why.text, "damaged");

    struct rng rng = rng_seeded(1);
    int accepted = 0;
    for (int round = 0; round < 1000; round++) {
        uint8_t *byte = &saved.data[rng_below(&rng, (uint32_t)saved.size)];
        uint8_t original = *byte;
        *byte = (uint8_t)rng_below(&rng, round % 2 ? 256 : 16);
        struct snake_match *loaded = snake_game.load(bytes_slice(&saved), NULL);
        accepted += loaded != NULL;
        if (loaded)
            exercise(loaded);
        *byte = original;
    }
    assert_in_range(accepted, 100, 900);

    saved.data[0] = 6;
    assert_null(snake_game.load(bytes_slice(&saved), &why));
    assert_contains(why.text, "format 3");
    bytes_free(&saved);
}

static void forge(struct view *view, struct rng *rng)
{
    static const int64_t values[] = {-VIEW_VALUE_MAX, -1, 0, 1, 2, 3, 7, 150, 201, VIEW_VALUE_MAX};
    int64_t value = values[rng_below(rng, COUNT_OF(values))];
    struct view_seat *seat = &view->seats[rng_below(rng, (uint32_t)view->seat_count)];
    struct entity *entity = &view->entities[rng_below(rng, (uint32_t)view->entity_count)];
    struct cell cell = cell_at((int)rng_below(rng, 14), (int)rng_below(rng, 14));
    int64_t *const numbers[] = {
        &view->turn,    &view->info[rng_below(rng, (uint32_t)view->info_count)],
        &seat->score,   &seat->fields[rng_below(rng, SNAKE_FIELD_COUNT)],
        entity->fields,
    };
    uint32_t choice = rng_below(rng, 10);
    if (choice < COUNT_OF(numbers))
        *numbers[choice] = value;
    else if (choice == 5)
        entity->at = cell;
    else if (choice == 6)
        entity->kind = (uint8_t)rng_below(rng, SCHEMA_KINDS_MAX);
    else if (choice == 7)
        seat->body[rng_below(rng, SNAKE_START_LENGTH)] = cell;
    else if (choice == 8)
        seat->length = rng_below(rng, SNAKE_START_LENGTH + 1);
    else
        view->width = (int)value;
}

TEST(forged_view_is_refused_or_safe)
{
    struct rng rng = rng_seeded(2);
    struct view view = {0};
    int accepted = 0;
    for (uint64_t round = 0; round < 600; round++) {
        view_copy(&view, view_of(busy_match(round % 2 * 5)));
        forge(&view, &rng);
        forge(&view, &rng);
        if (snake_game.check_view(&view, NULL)) {
            accepted++;
            exercise(snake_game.from_view(&view, round));
        }
    }
    assert_in_range(accepted, 50, 550);
    view_free(&view);
    assert_false(snake_game.check_view(&view, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exchanging_the_seats_exchanges_the_result),
        cmocka_unit_test(match_loaded_at_any_tick_continues_identically),
        cmocka_unit_test(rebuilt_match_shows_as_its_view_did),
        cmocka_unit_test(damaged_save_is_refused_or_safe),
        cmocka_unit_test(forged_view_is_refused_or_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
