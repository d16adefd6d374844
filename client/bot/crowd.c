#include "bot/crowd.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "base/number.h"
#include "bot/ending.h"
#include "bot/figures.h"
#include "bot/pacer.h"
#include "bot/pilot.h"
#include "io/secret.h"

enum {
    WAVE_SIZE = 100, /* On their way in at once: fewer than any listener's backlog. */
    SPARE_DESCRIPTORS = 32,
    NEWS_MAX = 5,
};

struct member {
    struct crowd *crowd;
    struct pilot *pilot;
    uint64_t bytes_before; /* Received before the measuring began. */
    bool arrived;
    bool has_turn; /* Only in a room's first member: the room may make its next move. */
    bool done;
};

struct crowd {
    struct stream_hub *hub;
    const struct plan *plan;
    char name[NAME_SIZE], room[NAME_SIZE]; /* To be numbered. */
    struct member *members;
    size_t count, opened, arrived, done;
    size_t per_room; /* 0 until the first has arrived. */
    struct ending ending;
    struct pacer pacer;
    uint64_t started_at; /* 0 until all have arrived. */
    struct figures figures;
    int news_shown;
    int status;
};

static size_t index_of(const struct member *member)
{
    return (size_t)(member - member->crowd->members);
}

static size_t room_start(const struct member *member)
{
    return index_of(member) - index_of(member) % member->crowd->per_room;
}

static size_t room_end(const struct crowd *crowd, size_t start)
{
    return MIN_OF(start + crowd->per_room, crowd->count);
}

static uint64_t bytes_received(const struct member *member)
{
    return link_bytes_received(pilot_link(member->pilot));
}

static void report(struct crowd *crowd)
{
    struct figures *figures = &crowd->figures;
    figures->elapsed_ns = uv_hrtime() - crowd->started_at;
    for (size_t i = 0; i < crowd->count; i++)
        figures->bytes += bytes_received(&crowd->members[i]) - crowd->members[i].bytes_before;
    (crowd->plan->output == OUTPUT_JSON ? figures_print_json : figures_print)(figures);
    if (figures->errors > 0)
        crowd->status = EXIT_FAILURE;
}

static void finish(void *context)
{
    struct crowd *crowd = context;
    if (crowd->started_at)
        report(crowd);
    for (size_t i = 0; i < crowd->opened; i++)
        pilot_close(crowd->members[i].pilot);
    ending_close(&crowd->ending);
    pacer_close(&crowd->pacer);
}

/* Playing */

static bool may_move(void *context)
{
    struct member *member = context;
    struct crowd *crowd = member->crowd;
    if (!crowd->started_at || crowd->plan->pace == 0)
        return crowd->started_at;
    struct member *first = &crowd->members[room_start(member)];
    bool has_turn = first->has_turn;
    first->has_turn = false;
    return has_turn;
}

static void give_turn(void *context, size_t room)
{
    struct crowd *crowd = context;
    size_t start = room * crowd->per_room;
    crowd->members[start].has_turn = true;
    for (size_t i = start; i < room_end(crowd, start); i++)
        pilot_nudge(crowd->members[i].pilot);
}

static void on_diff(void *context, uint64_t waited_ns)
{
    struct crowd *crowd = ((struct member *)context)->crowd;
    if (!crowd->started_at)
        return;
    crowd->figures.diffs++;
    if (waited_ns > 0)
        figures_add_move(&crowd->figures, waited_ns);
}

static void mark_done(struct member *member)
{
    member->crowd->done += !member->done;
    member->done = true;
}

static void finish_if_all_done(struct crowd *crowd)
{
    if (crowd->done == crowd->count)
        finish(crowd);
}

static void on_match_over(void *context, const struct mirror *mirror)
{
    (void)mirror;
    struct member *member = context;
    member->crowd->figures.matches += index_of(member) == room_start(member);
    if (pilot_is_done(member->pilot))
        mark_done(member);
    finish_if_all_done(member->crowd);
}

static void on_news(void *context, const char *text, bool is_error)
{
    struct member *member = context;
    struct crowd *crowd = member->crowd;
    crowd->figures.errors += is_error;
    if ((is_error || index_of(member) == 0) && crowd->news_shown < NEWS_MAX) {
        crowd->news_shown++;
        fprintf(stderr, "%s: client %zu: %s\n", plan_cli.program, index_of(member) + 1, text);
    }
}

static void on_failed(void *context, const char *problem)
{
    struct member *member = context;
    struct crowd *crowd = member->crowd;
    if (!crowd->started_at) {
        crowd->status = cli_fail(&plan_cli, "client %zu of %zu: %s", index_of(member) + 1,
                                 crowd->count, problem);
        if (pilot_was_misused(member->pilot))
            crowd->status = EXIT_USAGE;
        finish(crowd);
        return;
    }
    on_news(member, problem, true);
    mark_done(member);
    /* Its partners would wait for it in vain. */
    size_t start = room_start(member);
    for (size_t i = start; !crowd->plan->join.watch && i < room_end(crowd, start); i++)
        mark_done(&crowd->members[i]);
    finish_if_all_done(crowd);
}

/* Arriving */

static void fill_last_room(struct crowd *crowd)
{
    struct message request = {.type = MESSAGE_ADD_BOT, .add_bot.seat = SEAT_NONE};
    text_copy(request.add_bot.strategy, sizeof request.add_bot.strategy, crowd->plan->strategy);
    link_send(pilot_link(crowd->members[crowd->count - 1].pilot), &request);
}

static void start(struct crowd *crowd)
{
    size_t rooms = (crowd->count + crowd->per_room - 1) / crowd->per_room;
    crowd->figures.clients = crowd->count;
    crowd->figures.rooms = rooms;
    fprintf(stderr, "%s: measuring %zu client%s in %zu room%s\n", plan_cli.program, crowd->count,
            crowd->count == 1 ? "" : "s", rooms, rooms == 1 ? "" : "s");
    if (crowd->count % crowd->per_room != 0)
        fill_last_room(crowd);
    for (size_t i = 0; i < crowd->count; i++)
        crowd->members[i].bytes_before = bytes_received(&crowd->members[i]);
    crowd->started_at = uv_hrtime();
    ending_set_time(&crowd->ending, crowd->plan->seconds);
    if (crowd->plan->pace > 0)
        pacer_start(&crowd->pacer, rooms, crowd->plan->pace);
    for (size_t i = 0; i < crowd->count; i++)
        pilot_nudge(crowd->members[i].pilot);
}

static void open_member(struct crowd *crowd);

static void on_state(void *context, const struct mirror *mirror)
{
    struct member *member = context;
    struct crowd *crowd = member->crowd;
    bool watching = crowd->plan->join.watch;
    if (member->arrived)
        return;
    if (!watching && (mirror->seats == 0 || mirror->view.seat_count == 0)) {
        on_failed(member, "its room has no free seat; choose an unused name with --room");
        return;
    }
    member->arrived = true;
    if (crowd->arrived++ == 0)
        crowd->per_room = watching ? crowd->count : (size_t)mirror->view.seat_count;
    while (crowd->opened < MIN_OF(crowd->arrived + WAVE_SIZE, crowd->count))
        open_member(crowd);
    if (crowd->arrived == crowd->count)
        start(crowd);
}

static void open_member(struct crowd *crowd)
{
    static const struct pilot_events events = {on_state, on_match_over, may_move,
                                               on_diff,  on_news,       on_failed};
    size_t index = crowd->opened++;
    size_t room_index = index == 0 ? 0 : index / crowd->per_room;
    char name[NAME_SIZE];
    char room[NAME_SIZE];
    name_numbered(crowd->name, (int)index + 1, name);
    name_numbered(crowd->room, (int)room_index + 1, room);

    struct link_config config = crowd->plan->link;
    config.name = name;
    config.no_files = true;
    struct join join = crowd->plan->join;
    join.room = slice_of_text(room);

    struct member *member = &crowd->members[index];
    member->crowd = crowd;
    member->pilot = pilot_open(crowd->hub, crowd->plan, &config, &join, &events, member);
}

static bool allow_descriptors(size_t clients, struct failure *why)
{
    struct rlimit limit;
    rlim_t needed = clients + SPARE_DESCRIPTORS;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = MAX_OF(limit.rlim_cur, needed);
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           failure_set(why, "%zu clients need %ju open files, but the limit (ulimit -Hn) is %ju",
                       clients, (uintmax_t)needed, (uintmax_t)limit.rlim_max);
}

/* Random by default, so that several load tests can share a server. */
static void choose_names(struct crowd *crowd)
{
    const struct plan *plan = crowd->plan;
    uint16_t tag;
    char fresh[NAME_SIZE];
    secret_random(&tag, sizeof tag);
    text_format(fresh, sizeof fresh, "load-%04x", tag);
    text_copy(crowd->name, sizeof crowd->name, plan->name[0] ? plan->name : fresh);
    const char *usual_room = plan->join.watch ? STANDING_ROOM : fresh;
    text_copy(crowd->room, sizeof crowd->room, plan->room[0] ? plan->room : usual_room);
}

int crowd_run(struct stream_hub *hub, const struct plan *plan)
{
    struct failure why;
    struct crowd crowd = {.hub = hub, .plan = plan, .count = (size_t)plan->clients};
    if (!allow_descriptors(crowd.count, &why))
        return cli_fail(&plan_cli, "%s", why.text);
    crowd.members = memory_new(crowd.count, sizeof *crowd.members);
    choose_names(&crowd);
    ending_open(&crowd.ending, hub->loop, finish, &crowd);
    pacer_open(&crowd.pacer, hub->loop, give_turn, &crowd);
    open_member(&crowd);
    uv_run(hub->loop, UV_RUN_DEFAULT);
    free(crowd.members);
    return crowd.status;
}
