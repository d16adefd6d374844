#include "tui/screens/visit.h"

#include "tui/session.h"

static bool address_of(const struct request *request, struct address *address, struct failure *why)
{
    return address_parse(request->operand ? request->operand : "", DEFAULT_PORT, address, why);
}

bool visit_check(struct request *request, struct failure *why)
{
    if (request->bot || request->mode)
        return failure_set(why, "--bot and --mode are for 'terrarium play'; in a room, press b to "
                                "add a bot");
    return address_of(request, &(struct address){0}, why);
}

static bool visit(struct app *app, const struct request *request, bool watch, struct failure *why)
{
    struct join join = request->join;
    join.watch = watch;
    struct session_plan plan = {SESSION_REMOTE, .join = &join};
    if (!address_of(request, &plan.address, why))
        return false;
    session_open(app, &plan);
    return true;
}

bool visit_join(struct app *app, const struct request *request, struct failure *why)
{
    return visit(app, request, false, why);
}

bool visit_watch(struct app *app, const struct request *request, struct failure *why)
{
    return visit(app, request, true, why);
}
