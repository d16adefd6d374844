#include "bot/decider.h"

#include <stdlib.h>
#include <utlist.h>

#include "base/snake_motion.h"
#include "games/snake/snake.h"
#include "runner/runner.h"

/* A program tends to repeat a mistake on every move, so only the first few of a kind are shown. */
enum { COMPLAINTS_MAX = 3, FAULT_ILLEGAL = FAULT_COUNT };

enum {
    /* On a ladder, a program is restarted this often in a match, and then left until the next. */
    RESTARTS_MAX = 10,
    /* One that breaks this often before its first answer is not worth a week of losses. */
    FALSE_STARTS_MAX = 4,
};

enum task_kind { TASK_DECIDE, TASK_END_MATCH, TASK_STOP };

/* Work for the other thread, with a copy of all that it needs from the mirror. */
struct task {
    enum task_kind kind;
    struct task *next;
    const struct game *game;
    const struct strategy *strategy; /* NULL if a program plays. */
    struct entered entered;
    struct room_state room;
    struct view view;
    int seat;
    struct decider_answer answer;
};

struct decider {
    uv_loop_t *loop;
    const struct bot_args *args;
    void (*on_answer)(void *context, const struct decider_answer *answer); /* NULL once freed. */
    void *context;
    struct task *tasks; /* They run one at a time, and the first is running. */
    uv_work_t work;
    atomic_bool cancelled;

    /* While there is a task, everything below belongs to the worker thread. */
    struct runner *runner;
    int complaints[FAULT_ILLEGAL + 1];
    bool has_answered;
    int false_starts;

    /* The match that the program last played in, and what starts afresh with each one. */
    char room[NAME_SIZE];
    int64_t match;
    int restarts;
    struct web_match *web;
};

struct decider *decider_new(uv_loop_t *loop, const struct bot_args *args,
                            void (*on_answer)(void *context, const struct decider_answer *answer),
                            void *context)
{
    struct decider *decider = memory_new(1, sizeof *decider);
    *decider = (struct decider){loop, args, on_answer, context};
    struct program_limits limits = args->limits;
    limits.cancel = &decider->cancelled;
    if (args->command) {
        const char *label = args->link.name ? args->link.name : args->default_name;
        decider->runner = runner_start(args->command, label, limits);
        decider->web = memory_new(1, sizeof *decider->web);
    }
    return decider;
}

int decider_time_ms(const struct game *game, const struct room_state *room)
{
    if (game->schema->pace != PACE_TICKS)
        return room->move_clock_ms;
    int ticks_per_step = game == &snake_game ? SNAKE_PACE_NORMAL : 1;
    return room->bot_time_ms ? room->bot_time_ms : ticks_per_step * room->interval_ms;
}

/* On the worker thread */

static struct bot_question question_of(struct decider *decider, const struct task *task)
{
    unsigned legal =
        task->kind == TASK_DECIDE ? game_legal(task->game, &task->view, task->seat) : 0;
    return (struct bot_question){{&task->entered.schema, &task->view, task->room.phase,
                                  task->room.players, task->seat, legal},
                                 decider->web,
                                 decider_time_ms(task->game, &task->room),
                                 task->room.bot_time_ms > 0};
}

static void follow_match(struct decider *decider, const struct task *task)
{
    if (decider->match == task->room.match && strcmp(decider->room, task->entered.room) == 0)
        return;
    decider->match = task->room.match;
    memcpy(decider->room, task->entered.room, sizeof decider->room);
    memset(decider->web, 0, sizeof *decider->web);
    if (decider->restarts > RESTARTS_MAX)
        runner_revive(decider->runner);
    decider->restarts = 0;
}

static void complain(struct decider *decider, int fault, const char *text, bool is_usable)
{
    int *count = &decider->complaints[fault];
    if (*count < COMPLAINTS_MAX)
        failure_set(&decider->tasks->answer.problem, "the program %s%s%s", text,
                    is_usable ? "" : "; playing the default move",
                    ++*count == COMPLAINTS_MAX ? " (no more of these are shown)" : "");
}

static void take_breakdown(struct decider *decider, const struct program_answer *reply)
{
    struct decider_answer *answer = &decider->tasks->answer;
    bool is_hopeless = !decider->has_answered && (reply->fault == FAULT_CANNOT_START ||
                                                  ++decider->false_starts == FALSE_STARTS_MAX);
    answer->fatal = !decider->args->ladder[0] || is_hopeless || reply->fault == FAULT_CANCELLED;
    if (answer->fatal) {
        failure_set(&answer->problem, "the program %s; leaving the match", reply->why.text);
    } else if (++decider->restarts <= RESTARTS_MAX) {
        failure_set(&answer->problem, "the program %s; restarting it", reply->why.text);
        runner_revive(decider->runner);
    } else {
        failure_set(&answer->problem,
                    "the program %s; after %d restarts it waits for the next match",
                    reply->why.text, RESTARTS_MAX);
    }
}

/* A room that waits must be told when a snake goes straight on, or it would wait in vain. */
static bool choose_default_move(const struct task *task, enum direction *way)
{
    int heading = schema_seat_field(task->game->schema, "heading");
    if (task->room.bot_time_ms == 0 || heading < 0)
        return game_default_move(task->game, &task->view, task->seat, way);
    *way = (enum direction)task->view.seats[task->seat].fields[heading];
    return true;
}

static void ask_program(struct decider *decider, struct task *task)
{
    follow_match(decider, task);
    struct bot_question question = question_of(decider, task);
    struct program_answer reply = {0};
    if (decider->restarts <= RESTARTS_MAX)
        reply = runner_ask(decider->runner, &question);
    decider->has_answered |= reply.answered;
    bool usable = reply.answered && (question.state.legal & direction_bit(reply.way));
    if (reply.broken) {
        take_breakdown(decider, &reply);
    } else if (reply.answered && !usable) {
        failure_set(&reply.why, "answered '%s', which is not a legal move",
                    direction_name(reply.way));
        complain(decider, FAULT_ILLEGAL, reply.why.text, usable);
    } else if (reply.fault != FAULT_NONE) {
        complain(decider, (int)reply.fault, reply.why.text, usable);
    }
    task->answer.way = reply.way;
    task->answer.took_ms = usable ? (int)(reply.took_us / 1000) : NOT_TIMED;
    task->answer.has_move = usable || choose_default_move(task, &task->answer.way);
}

static void work(uv_work_t *request)
{
    struct decider *decider = CONTAINER_OF(request, struct decider, work);
    struct task *task = decider->tasks;
    if (task->kind == TASK_STOP) {
        runner_stop(decider->runner);
    } else if (task->kind == TASK_END_MATCH) {
        struct bot_question question = question_of(decider, task);
        runner_end_match(decider->runner, &question);
    } else if (task->strategy) {
        task->answer.way = strategy_decide(task->strategy, &task->view, task->seat);
    } else {
        ask_program(decider, task);
    }
}

/* On the loop */

static void after_work(uv_work_t *request, int status);

static void start_first_task(struct decider *decider)
{
    decider->cancelled = !decider->on_answer && decider->tasks->kind == TASK_DECIDE;
    uv_queue_work(decider->loop, &decider->work, work, after_work);
}

static void after_work(uv_work_t *request, int status)
{
    (void)status;
    struct decider *decider = CONTAINER_OF(request, struct decider, work);
    struct task *task = decider->tasks;
    decider->tasks = task->next;
    if (decider->tasks)
        start_first_task(decider);
    if (task->kind == TASK_STOP) {
        free(decider->web);
        free(decider);
    } else if (task->kind == TASK_DECIDE && decider->on_answer) {
        decider->on_answer(decider->context, &task->answer);
    }
    view_free(&task->view);
    free(task);
}

static void add_task(struct decider *decider, struct task wanted, const struct mirror *mirror)
{
    struct task *task = memory_copy(&wanted, sizeof wanted);
    if (mirror) {
        task->entered = *mirror->entered;
        task->room = mirror->room;
        view_copy(&task->view, &mirror->view);
    }
    LL_APPEND(decider->tasks, task);
    if (decider->tasks == task)
        start_first_task(decider);
}

void decider_think(struct decider *decider, const struct game *game, const struct mirror *mirror,
                   int seat)
{
    struct decider_answer answer = {.has_move = true, .took_ms = NOT_TIMED};
    const struct strategy *strategy =
        decider->args->command
            ? NULL
            : bot_args_strategy(decider->args, game, &mirror->view, &answer.problem);
    if (decider->args->command || (strategy && !strategy_is_cheap(game, strategy))) {
        add_task(decider,
                 (struct task){TASK_DECIDE, NULL, game, strategy, .seat = seat, .answer = answer},
                 mirror);
        return;
    }
    answer.fatal = !strategy;
    if (strategy)
        answer.way = strategy_decide(strategy, &mirror->view, seat);
    decider->on_answer(decider->context, &answer);
}

void decider_end_match(struct decider *decider, const struct game *game,
                       const struct mirror *mirror, int seat)
{
    if (decider->args->command)
        add_task(decider, (struct task){TASK_END_MATCH, NULL, game, .seat = seat}, mirror);
}

void decider_free(struct decider *decider)
{
    if (!decider->tasks && !decider->args->command) {
        free(decider);
        return;
    }
    decider->on_answer = NULL;
    decider->cancelled = decider->tasks && decider->tasks->kind == TASK_DECIDE;
    add_task(decider, (struct task){TASK_STOP}, NULL);
}
