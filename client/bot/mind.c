#include "bot/mind.h"

#include <stdlib.h>

#include "io/program.h"
#include "proto/state_json.h"

/* A bot with a bad habit shows it on every move. */
enum { COMPLAINTS_MAX = 3, FAULT_ILLEGAL = FAULT_COUNT };

/* What the worker has to itself while it thinks. */
struct task {
    uv_work_t work;
    struct mind *mind;
    const struct game *game;
    const struct strategy *strategy;
    int seat;
    struct view view;
    struct bytes state; /* The line for a program. */
    struct thought thought;
};

struct mind {
    uv_loop_t *loop;
    const struct plan *plan;
    void (*on_thought)(void *context, const struct thought *thought);
    void *context;
    struct program *program;
    int complaints[FAULT_ILLEGAL + 1];
    atomic_bool cancelled;
    bool thinking;
};

struct mind *mind_new(uv_loop_t *loop, const struct plan *plan,
                      void (*on_thought)(void *context, const struct thought *thought),
                      void *context)
{
    struct mind *mind = memory_new(1, sizeof *mind);
    *mind = (struct mind){.loop = loop, .plan = plan, .on_thought = on_thought, .context = context};
    if (plan->command)
        mind->program =
            program_start(plan->command, (struct program_limits){plan->move_ms, PROGRAM_START_MS,
                                                                 &mind->cancelled});
    return mind;
}

void mind_free(struct mind *mind)
{
    if (mind->thinking) {
        mind->cancelled = true;
        return;
    }
    program_stop(mind->program);
    free(mind);
}

static void complain(struct task *task, int fault, const char *text, const char *consequence)
{
    int *count = &task->mind->complaints[fault];
    if (*count < COMPLAINTS_MAX)
        failure_set(&task->thought.problem, "the program %s%s%s", text, consequence,
                    ++*count == COMPLAINTS_MAX ? " (no more of these are shown)" : "");
}

static void ask_program(struct task *task)
{
    struct thought *thought = &task->thought;
    struct program_answer answer = program_ask(task->mind->program, bytes_slice(&task->state));
    if (answer.broken) {
        thought->fatal = true;
        failure_set(&thought->problem, "the program %s; leaving the match", answer.why.text);
        return;
    }
    unsigned legal = game_legal(task->game, &task->view, task->seat);
    bool usable = answer.answered && (legal & direction_bit(answer.way));
    const char *consequence = usable ? "" : "; playing the default move";
    if (answer.answered && !usable) {
        failure_set(&answer.why, "answered '%s', which is not a legal move",
                    direction_name(answer.way));
        complain(task, FAULT_ILLEGAL, answer.why.text, consequence);
    } else if (answer.fault != FAULT_NONE) {
        complain(task, (int)answer.fault, answer.why.text, consequence);
    }
    /* The default is the simulator's: the first legal step, or for a snake straight on. */
    thought->has_move = usable || task->game->schema->pace == PACE_TURNS;
    thought->way = usable ? answer.way : direction_first(legal);
}

static void work(uv_work_t *request)
{
    struct task *task = CONTAINER_OF(request, struct task, work);
    if (task->mind->program) {
        ask_program(task);
    } else {
        task->thought.has_move = true;
        task->thought.way = strategy_decide(task->strategy, &task->view, task->seat);
    }
}

static void after_work(uv_work_t *request, int status)
{
    (void)status;
    struct task *task = CONTAINER_OF(request, struct task, work);
    struct mind *mind = task->mind;
    mind->thinking = false;
    if (mind->cancelled)
        mind_free(mind);
    else
        mind->on_thought(mind->context, &task->thought);
    view_free(&task->view);
    bytes_free(&task->state);
    free(task);
}

static void start_task(struct mind *mind, const struct game *game, const struct strategy *strategy,
                       const struct mirror *mirror, int seat)
{
    struct task *task = memory_new(1, sizeof *task);
    *task = (struct task){.mind = mind, .game = game, .strategy = strategy, .seat = seat};
    view_copy(&task->view, &mirror->view);
    if (mind->program)
        state_json(&(struct state_report){&mirror->entered->schema, &mirror->view,
                                          mirror->room.phase, mirror->room.players, seat,
                                          game_legal(game, &mirror->view, seat)},
                   &task->state);
    mind->thinking = true;
    uv_queue_work(mind->loop, &task->work, work, after_work);
}

/* A game's strongest strategy searches; the others take microseconds. */
static bool is_quick(const struct strategy *strategy)
{
    return strategy && strategy[1].name;
}

void mind_think(struct mind *mind, const struct game *game, const struct mirror *mirror, int seat)
{
    struct thought thought = {0};
    const struct strategy *strategy =
        mind->program ? NULL : game_find_strategy(game, mind->plan->strategy, &thought.problem);
    if (!mind->program && !strategy) {
        thought.fatal = true;
    } else if (is_quick(strategy)) {
        thought.has_move = true;
        thought.way = strategy_decide(strategy, &mirror->view, seat);
    } else {
        start_task(mind, game, strategy, mirror, seat);
        return;
    }
    mind->on_thought(mind->context, &thought);
}
