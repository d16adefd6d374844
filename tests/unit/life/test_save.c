/* Saves, and matches rebuilt from views. */
#include "base/game_facts.h"
#include "worlds.h"

static const char *const kinds[] = {
    "width=9 height=7 animals=20",
    "width=7 height=5 animals=12 twin=on magic=on plant_energy=9",
    "width=8 height=8 animals=3 jungle_plants=9 steppe_plants=9 max_energy=90 wrap=off",
    "width=6 height=6 animals=4 plant_energy=0",
    "width=9 height=7 animals=25 predators=4 mutation=0.5 vigilance=on steppe_plants=4 twin=on",
};

/* Plays with the commands that viewers might send, drawn from `rng`. */
static void play(struct life *life, int eras, struct rng rng)
{
    for (int i = 0; i < eras; i++) {
        command(life, 0, LIFE_TRACK, life->registry.next_id - 1 - rng_below(&rng, 4), NULL);
        command(life, 0, LIFE_HOLD, rng_below(&rng, 12), NULL);
        int64_t square = hand_square((int)rng_below(&rng, 12), 2, 1);
        command(life, 0, LIFE_SOW + rng_below(&rng, 30), square, NULL);
        command(life, 0, LIFE_FIRST_SETTER + rng_below(&rng, 90), square % 2, NULL);
        advance(life, 1);
    }
    command(life, 0, LIFE_SOW + rng_below(&rng, 8), hand_square(3, 3, 1), NULL);
}

static struct life *played(size_t run, struct rng *rng)
{
    struct life *life = life_start(kinds[run % COUNT_OF(kinds)], run);
    play(life, (int)rng_below(rng, 60), *rng);
    return life;
}

TEST(a_loaded_match_continues_exactly)
{
    struct rng rng = rng_seeded(1);
    for (size_t run = 0; run < 60; run++) {
        struct life *life = played(run, &rng);
        struct bytes saved = {0};
        life_save(life, &saved);
        struct life *loaded = life_load(bytes_slice(&saved), NULL);
        assert_non_null(loaded);
        play(life, 40, rng);
        play(loaded, 40, rng);

        struct bytes again = {0};
        saved.size = 0;
        life_save(life, &saved);
        life_save(loaded, &again);
        assert_true(slice_equal(bytes_slice(&saved), bytes_slice(&again)));
        assert_int_equal(shown_hash(loaded), shown_hash(life));
        bytes_free(&saved);
        bytes_free(&again);
        life_destroy(life);
        life_destroy(loaded);
    }
}

TEST(a_rebuilt_match_shows_as_its_view_does)
{
    struct rng rng = rng_seeded(2);
    struct view view = {0};
    for (size_t run = 0; run < 60; run++) {
        struct life *life = played(run, &rng);
        life_show(life, &view);
        assert_true(life_game.check_view(&view, NULL));
        struct life *rebuilt = life_game.from_view(&view, 99);
        assert_int_equal(shown_hash(rebuilt), view_hash(&view));
        life_destroy(rebuilt);
        life_destroy(life);
    }
    view_free(&view);
}

TEST(a_save_cut_short_or_from_the_future_is_refused)
{
    struct life *life = life_start("width=4 height=4 animals=3", 1);
    advance(life, 3);
    struct bytes saved = {0};
    life_save(life, &saved);
    struct failure why;
    for (size_t size = 0; size < saved.size; size++) {
        assert_null(life_load((struct slice){saved.data, size}, &why));
        assert_contains(why.text, "damaged");
    }
    saved.data[0] += 2;
    assert_null(life_load(bytes_slice(&saved), &why));
    assert_contains(why.text, "newer version");
    bytes_free(&saved);
    life_destroy(life);
}

/* Whatever was let in must play on, and must still be sound when it has. */
static void assert_playable(struct life *life)
{
    play(life, 4, rng_seeded(1));
    struct view view = {0};
    life_show(life, &view);
    assert_true(life_check_view(&view, NULL));
    view_free(&view);
    life_destroy(life);
}

TEST(a_save_that_gives_a_reason_for_no_result_is_refused)
{
    struct life *life = life_start(kinds[0], 1);
    life->result.reason[0] = 'x';
    struct bytes saved = {0};
    life_save(life, &saved);
    assert_null(life_load(bytes_slice(&saved), NULL));
    bytes_free(&saved);
    life_destroy(life);
}

TEST(a_damaged_save_is_refused_or_playable)
{
    struct rng rng = rng_seeded(3);
    int refused = 0;
    for (size_t run = 0; run < 8; run++) {
        struct life *life = played(run, &rng);
        struct bytes saved = {0};
        life_save(life, &saved);
        for (int i = 0; i < 200; i++) {
            uint8_t *byte = &saved.data[rng_below(&rng, (uint32_t)saved.size)];
            uint8_t flip = (uint8_t)(1U << rng_below(&rng, 8));
            *byte ^= flip;
            struct life *loaded = life_load(bytes_slice(&saved), NULL);
            refused += !loaded;
            if (loaded)
                assert_playable(loaded);
            *byte ^= flip;
        }
        bytes_free(&saved);
        life_destroy(life);
    }
    assert_in_range(refused, 100, 1500);
}

static void damage(struct view *view, struct rng *rng)
{
    const int64_t values[] = {-VIEW_VALUE_MAX, -1, 0, 1, 2, 8, 255, 4096, UINT32_MAX,
                              VIEW_VALUE_MAX};
    int64_t value = values[rng_below(rng, COUNT_OF(values))];
    struct entity *entity = &view->entities[rng_below(rng, (uint32_t)view->entity_count)];
    switch (rng_below(rng, 6)) {
    case 0:
        entity->fields[rng_below(rng, ANIMAL_FIELD_COUNT)] = value;
        break;
    case 1:
        entity->at = view->entities[0].at;
        break;
    case 2:
        entity->kind = (uint8_t)rng_below(rng, SCHEMA_KINDS_MAX);
        break;
    case 3:
        view->turn = value;
        break;
    default:
        view->info[rng_below(rng, LIFE_INFO_COUNT)] = value;
    }
}

TEST(a_damaged_view_is_refused_or_playable)
{
    struct rng rng = rng_seeded(4);
    struct view view = {0};
    int refused = 0;
    for (size_t run = 0; run < 8; run++) {
        struct life *life = played(run, &rng);
        for (int i = 0; i < 200; i++) {
            life_show(life, &view);
            damage(&view, &rng);
            if (life_game.check_view(&view, NULL))
                assert_playable(life_game.from_view(&view, 1));
            else
                refused++;
        }
        life_destroy(life);
    }
    assert_in_range(refused, 100, 1500);
    view_free(&view);
}

TEST(a_simulators_world_cannot_be_loaded_into_a_room)
{
    struct life *life = life_try(kinds[0], 1, HOST_SIMULATOR, NULL);
    struct bytes saved = {0};
    life_save(life, &saved);
    assert_null(life_load(bytes_slice(&saved), NULL));
    bytes_free(&saved);
    life_destroy(life);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_match_continues_exactly),
        cmocka_unit_test(a_rebuilt_match_shows_as_its_view_does),
        cmocka_unit_test(a_save_cut_short_or_from_the_future_is_refused),
        cmocka_unit_test(a_save_that_gives_a_reason_for_no_result_is_refused),
        cmocka_unit_test(a_damaged_save_is_refused_or_playable),
        cmocka_unit_test(a_simulators_world_cannot_be_loaded_into_a_room),
        cmocka_unit_test(a_damaged_view_is_refused_or_playable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
