/* What every layer of the server may use: the configuration, the clock, the store and counters. */
#pragma once

#include "host/config.h"
#include "host/core/counters.h"
#include "host/core/rate.h"
#include "host/core/scheduler.h"
#include "proto/codec.h"
#include "store/store.h"

struct services {
    const struct config *config;
    struct scheduler *scheduler;
    struct store *store;
    struct failure store_problem; /* Empty while the store is keeping everything. */
    struct decoder *decoder;      /* A message that it decoded lasts until it is next used. */
    struct counters counters;
    int64_t started_at;
    bool draining; /* No new match may start. */
    bool stopping; /* Rooms stay as they are, to be stored for the next start. */
};

static inline int64_t services_now(const struct services *services)
{
    return services->scheduler->now(services->scheduler);
}

/* The date, as in calendar.h. */
static inline int services_today(const struct services *services)
{
    return calendar_day(services->scheduler->wall_time(services->scheduler));
}

static inline void timer_set(const struct services *services, struct timer *timer, int64_t delay_ms)
{
    services->scheduler->set_timer(services->scheduler, timer, services_now(services) + delay_ms);
}

static inline bool timer_is_set(const struct timer *timer)
{
    return timer->due_at != 0;
}

static inline void timer_close(const struct services *services, struct timer *timer)
{
    services->scheduler->close_timer(services->scheduler, timer);
}

static inline void job_start(const struct services *services, struct job *job)
{
    services->scheduler->start_job(services->scheduler, job);
}

/* A share of the CPU holds some work of a room's or an address's to room_cpu_percent of a core. The
 * work may be booked this far ahead: at 25%, that is a burst of one second of CPU time. */
#define CPU_BURST_US (4 * SECOND_US)

static inline bool cpu_share_remains(const struct services *services, const struct rate *share)
{
    return rate_allows(share, services_now(services), 0, CPU_BURST_US);
}

static inline void cpu_share_charge(const struct services *services, struct rate *share,
                                    int64_t used_us)
{
    rate_charge(share, services_now(services), used_us * 100 / services->config->room_cpu_percent);
}
