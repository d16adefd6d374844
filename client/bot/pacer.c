#include "bot/pacer.h"

#include "base/macros.h"

enum { NS_PER_MS = 1000000, NS_PER_SECOND = 1000000000 };

static uint64_t next_turn_at(const struct pacer *pacer)
{
    return pacer->started_at + (uint64_t)((double)pacer->turns * pacer->gap_ns);
}

/* Turns are due at absolute times, so a late timer costs no turns and adds no drift. */
static void give_turns(uv_timer_t *timer)
{
    struct pacer *pacer = CONTAINER_OF(timer, struct pacer, timer);
    uint64_t now = uv_hrtime();
    while (next_turn_at(pacer) <= now) {
        pacer->on_turn(pacer->context, pacer->turns++ % pacer->rooms);
        if (uv_is_closing((uv_handle_t *)timer))
            return;
    }
    uv_timer_start(timer, give_turns, 1 + (next_turn_at(pacer) - now) / NS_PER_MS, 0);
}

void pacer_open(struct pacer *pacer, uv_loop_t *loop, void (*on_turn)(void *context, size_t room),
                void *context)
{
    *pacer = (struct pacer){.on_turn = on_turn, .context = context};
    uv_timer_init(loop, &pacer->timer);
}

void pacer_start(struct pacer *pacer, size_t rooms, int64_t per_second)
{
    pacer->rooms = rooms;
    pacer->gap_ns = (double)NS_PER_SECOND / ((double)rooms * (double)per_second);
    pacer->started_at = uv_hrtime();
    uv_timer_start(&pacer->timer, give_turns, 0, 0);
}

void pacer_close(struct pacer *pacer)
{
    uv_close((uv_handle_t *)&pacer->timer, NULL);
}
