/* Measures the CPU time that a tick of Snake costs a server, which is one advance and one show.
 *
 * Greedy players first play each match once, untimed. Their moves are then played back. */
#include <stdlib.h>

#include "games/snake/layout.h"
#include "games/snake/snake.h"
#include "seconds.h"

enum { MATCHES = 4, TICKS_MAX = 3000, REPEATS = 100, PLAYERS = 2 };

struct script {
    enum direction moves[TICKS_MAX][PLAYERS];
    int ticks;
};

/* A move that repeats the last one changes nothing, so every tick can carry one for each seat. */
static bool play_tick(void *match, const enum direction moves[PLAYERS])
{
    for (int seat = 0; seat < PLAYERS; seat++)
        snake_game.apply(match, &(struct intent){seat, ACTION_MOVE, moves[seat]}, NULL);
    return snake_game.advance(match);
}

static void record(void *match, struct view *view, struct script *script)
{
    const struct strategy *greedy = game_find_strategy(&snake_game, "greedy", NULL);
    uint64_t answered[PLAYERS] = {0};
    bool playing = true;
    for (script->ticks = 0; playing && script->ticks < TICKS_MAX; script->ticks++) {
        enum direction *moves = script->moves[script->ticks];
        snake_game.show(match, view);
        for (int seat = 0; seat < PLAYERS; seat++) {
            uint64_t decision = game_decision(&snake_game, view, seat);
            moves[seat] = decision != answered[seat] ? strategy_decide(greedy, view, seat)
                                                     : script->moves[script->ticks - 1][seat];
            answered[seat] = decision;
        }
        playing = play_tick(match, moves);
    }
}

static void measure(int width, int height, const char *map)
{
    static struct script script;
    struct view view = {0};
    struct options options;
    options_parse(snake_game.options, NULL, &options, NULL);
    options.values[SNAKE_OPTION_WIDTH] = width;
    options.values[SNAKE_OPTION_HEIGHT] = height;
    options.map = map ? memory_copy_text(map) : NULL;

    double seconds = 0;
    int ticks = 0;
    for (uint64_t seed = 0; seed < MATCHES; seed++) {
        void *match = snake_game.create(&options, seed, HOST_ROOM, NULL);
        record(match, &view, &script);
        snake_game.destroy(match);
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            match = snake_game.create(&options, seed, HOST_ROOM, NULL);
            double start = cpu_seconds();
            for (int tick = 0; tick < script.ticks; tick++) {
                play_tick(match, script.moves[tick]);
                snake_game.show(match, &view);
            }
            seconds += cpu_seconds() - start;
            ticks += script.ticks;
            snake_game.destroy(match);
        }
    }
    printf("%3dx%-3d %-8s %6.2f microseconds a tick\n", view.width, view.height, map ? map : "",
           seconds / ticks * 1e6);
    options_free(&options);
    view_free(&view);
}

int main(void)
{
    measure(38, 20, NULL);
    measure(200, 200, NULL);
    measure(38, 20, "lanes");
    return EXIT_SUCCESS;
}
