#include "worlds.h"

#include <stdlib.h>

static bool parse(const char *words, struct options *options, struct failure *why)
{
    struct settings settings = {0};
    char *copy = memory_copy_text(words);
    char *rest = NULL;
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        assert_true(settings_put_argument(&settings, word, NULL));
    bool ok = options_parse(life_game.options, &settings, options, why);
    settings_free(&settings);
    free(copy);
    return ok;
}

struct life *life_try(const char *settings, uint64_t seed, enum game_host host, struct failure *why)
{
    struct options options;
    return parse(settings, &options, why) ? life_game.create(&options, seed, host, why) : NULL;
}

struct life *life_start(const char *settings, uint64_t seed)
{
    struct failure why;
    struct life *life = life_try(settings, seed, HOST_ROOM, &why);
    if (!life)
        fail_msg("%s", why.text);
    return life;
}

struct life *life_draw(const char *picture, const char *settings, uint64_t seed)
{
    int width = (int)strcspn(picture, "\n");
    int height = (int)strlen(picture) / (width + 1);
    struct bytes words = {0};
    bytes_printf(&words, "width=%d height=%d animals=1 jungle_plants=0 steppe_plants=0 %s", width,
                 height, settings);
    struct options options;
    assert_true(parse(bytes_text(&words), &options, NULL));
    bytes_free(&words);

    struct life *life = life_new(options.values, seed, HOST_ROOM);
    struct world *world = &life->worlds[0];
    for (int i = 0; picture[i]; i++) {
        struct animal animal = {cell_at(i % (width + 1), i / (width + 1)), .energy = 20,
                                .genome = TURNS};
        if (picture[i] == '*')
            land_place_plant(&world->land, animal.at, life->registry.next_id++);
        if (picture[i] == 'P') {
            animal.id = life->registry.next_id++;
            world_add_predator(world, &animal);
            continue;
        }
        for (int left = picture[i] - '0'; left > 0; left--) {
            animal.id = life->registry.next_id++;
            world_add_animal(world, &animal);
        }
    }
    land_list_bare_cells(&world->land);
    return life;
}

void assert_picture(const struct life *life, const char *picture)
{
    struct view view = {0};
    life_show(life, &view);
    struct bytes drawn = {0};
    for (int i = 0; i < (view.width + 1) * view.height; i++)
        bytes_append(&drawn, i % (view.width + 1) == view.width ? "\n" : ".", 1);
    for (size_t i = 0; i < view.entity_count; i++) {
        uint8_t *symbol = &drawn.data[cell_index(view.entities[i].at, view.width + 1)];
        if (view.entities[i].kind == LIFE_PLANT)
            *symbol = '*';
        else if (view.entities[i].kind == LIFE_PREDATOR)
            *symbol = 'P';
        else if (view.entities[i].kind == LIFE_ANIMAL)
            *symbol = *symbol == '.' ? '1' : *symbol + 1;
    }
    assert_string_equal(bytes_text(&drawn), picture);
    bytes_free(&drawn);
    view_free(&view);
}

uint64_t genome_of(const char *digits)
{
    int64_t genes = 0;
    for (size_t i = 0; i < GENOME_LENGTH; i++)
        genes += INT64_C(1) << (digits[i % strlen(digits)] - '0') * GENE_COUNT_BITS;
    return genome_from_field(genes);
}

struct animal *animal_at(struct life *life, uint32_t index)
{
    assert_true(index < life->worlds[0].count);
    return &life->worlds[0].animals[index];
}

void set_genome(struct life *life, uint32_t index, uint64_t genome)
{
    census_remove(&life->worlds[0].census, animal_at(life, index)->genome);
    census_add(&life->worlds[0].census, genome);
    animal_at(life, index)->genome = genome;
}

void advance(struct life *life, int eras)
{
    for (int i = 0; i < eras; i++)
        life_game.advance(life);
}

int64_t statistic(const struct life *life, enum statistic which)
{
    return life_game.statistics(life)[which];
}

int64_t later_statistic(const struct life *life, enum later_statistic which)
{
    return life_game.statistics(life)[LIFE_FIRST_LATER_COLUMN + which];
}

bool command(struct life *life, int seat, enum life_command action, int64_t value,
             struct failure *why)
{
    return life_game.apply(life, &(struct intent){seat, (int)action, value}, why);
}

uint64_t shown_hash(const struct life *life)
{
    struct view view = {0};
    life_show(life, &view);
    uint64_t hash = view_hash(&view);
    view_free(&view);
    return hash;
}
