#include "cli/command.h"

static void set_defaults(void *settings)
{
    *(wick_relief *)settings = wick_relief_defaults();
}

static wick_status run_task(void *user, wick_context *context, const wick_task *task,
                            wick_report *report)
{
    const struct call *call = user;
    const wick_normal_options options = {.relief = *(const wick_relief *)call->settings,
                                         .flip_green = call->shared.flip_green,
                                         .depth = call->shared.depth};
    return wick_normal(context, task->source, &options, task->outputs[0], report);
}

static wick_status run(struct call *call)
{
    wick_batch batch = call_batch(call);
    batch.run = run_task;
    return call_run_batch(call, &batch);
}

const struct command normal_command = {
    .name = "normal",
    .summary = "make a normal map from a height map, a texture or a sprite",
    .usage = {"IMAGE... -o OUT"},
    .description = "Bright is high and dark is low. The map has red right and green up, and keeps "
                   "the image's alpha.",
    .examples = {{"A height map", "wick normal rock_h.png -o rock_n.png"},
                 {"A texture that tiles",
                  "wick normal bricks.png --wrap xy --strength auto -o bricks_n.png"},
                 {"Round off every sprite in a folder",
                  "wick normal art/*.png --bevel auto --blur 1 -o '{dir}/{name}_n.png'"},
                 {"A sheet, frame by frame",
                  "wick normal hero.png --atlas hero.json --bevel 4 -o hero_n.png"}},
    .settings_bytes = sizeof(wick_relief),
    .set_defaults = set_defaults,
    .tables = {{wick_relief_fields, 0}},
    .shared = TAKES_OUTPUT | TAKES_IN_PLACE | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE |
              TAKES_FLIP_GREEN,
    .folders = WICK_FOLDERS_RELIEF,
    .run = run,
};
