#include "runner/runner.h"

#include <stdlib.h>

#include "games/snake/layout.h"
#include "runner/web_bot.h"

struct runner {
    struct program *program; /* Exactly one of these two is set. */
    struct web_bot *web_bot;
    struct program_limits limits;
    struct bytes line;
};

bool runner_check(const char *bot, struct failure *why)
{
    return !program_is_web_address(bot) || web_bot_check_address(bot, why);
}

struct runner *runner_start(const char *bot, const char *label, struct program_limits limits)
{
    struct runner *runner = memory_new(1, sizeof *runner);
    runner->limits = limits;
    if (program_is_web_address(bot))
        runner->web_bot = web_bot_open(bot, limits);
    else
        runner->program = program_start(bot, label, limits);
    return runner;
}

static int move_time(const struct runner *runner, const struct bot_question *question)
{
    if (runner->limits.move_time_is_chosen)
        return runner->limits.move_ms;
    if (question->room_waits)
        return question->room_ms;
    return runner->web_bot ? BATTLESNAKE_ANSWER_MS : runner->limits.move_ms;
}

static struct slice line_for(struct runner *runner, const struct bot_question *question)
{
    runner->line.size = 0;
    state_json(&question->state, &runner->line);
    return bytes_slice(&runner->line);
}

struct program_answer runner_ask(struct runner *runner, const struct bot_question *question)
{
    const struct state_report *state = &question->state;
    int move_ms = move_time(runner, question);
    if (runner->web_bot)
        return web_bot_ask(runner->web_bot, state, question->web, move_ms,
                           question->room_ms ? MIN_OF(question->room_ms, move_ms) : move_ms);
    program_set_label(runner->program, state->players[state->you].name);
    program_set_move_time(runner->program, move_ms);
    return program_ask(runner->program, line_for(runner, question));
}

void runner_end_match(struct runner *runner, const struct bot_question *question)
{
    if (runner->web_bot)
        web_bot_end_match(runner->web_bot, &question->state, question->web);
    else if (runner->limits.final_state)
        program_tell_result(runner->program, line_for(runner, question));
}

void runner_revive(struct runner *runner)
{
    if (runner->program)
        program_revive(runner->program);
}

void runner_stop(struct runner *runner)
{
    if (!runner)
        return;
    program_stop(runner->program);
    web_bot_close(runner->web_bot);
    bytes_free(&runner->line);
    free(runner);
}
