/* terrarium-bot: a network client with no terminal, alone or in thousands. */
#include "bot/crowd.h"
#include "bot/solo.h"

int main(int argc, char **argv)
{
    struct plan plan;
    plan_parse(&plan, argc, argv);

    uv_loop_t *loop = uv_default_loop();
    struct stream_hub hub;
    stream_hub_open(&hub, loop);
    int status = plan.clients > 0 ? crowd_run(&hub, &plan) : solo_run(&hub, &plan);
    stream_hub_close(&hub);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);

    plan_free(&plan);
    return cli_finish(&plan_cli, status);
}
