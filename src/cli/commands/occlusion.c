#include "cli/command.h"

static void set_defaults(void *settings)
{
    *(wick_occlusion_options *)settings = wick_occlusion_defaults();
}

static wick_status run_task(void *user, wick_context *context, const wick_task *task,
                            wick_report *report)
{
    const struct call *call = user;
    return wick_occlusion(context, task->source, call->settings, task->outputs[0], report);
}

static wick_status run(struct call *call)
{
    wick_occlusion_options *options = call->settings;
    options->depth = call->shared.depth;
    wick_batch batch = call_batch(call);
    batch.run = run_task;
    if (options->automatic)
        batch.folders = WICK_FOLDERS_ART;
    return call_run_batch(call, &batch);
}

const struct command occlusion_command = {
    .name = "occlusion",
    .summary = "make an ambient occlusion map from a height map or a sprite",
    .usage = {"HEIGHT... -o OUT", "ART... --auto -o OUT"},
    .description = "Open ground is white, and the more of the sky is hidden, the darker it gets.",
    .examples =
        {{"A sprite, from its art alone", "wick occlusion hero.png --auto -o hero_ao.png"},
         {"A wall that tiles, whose mortar is 12 pixels deep",
          "wick occlusion wall_h.png --height-scale 12 --radius 24 --wrap xy -o wall_ao.png"}},
    .settings_bytes = sizeof(wick_occlusion_options),
    .set_defaults = set_defaults,
    .tables = {{wick_occlusion_fields}},
    .shared = TAKES_OUTPUT | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE,
    .folders = WICK_FOLDERS_HEIGHTS,
    .run = run,
};
