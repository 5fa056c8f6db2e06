#include "cli/command.h"

static void set_defaults(void *settings)
{
    *(wick_specular_options *)settings = wick_specular_defaults();
}

static wick_status run_task(void *user, wick_context *context, const wick_task *task,
                            wick_report *report)
{
    const struct call *call = user;
    return wick_specular(context, task->source, call->settings, task->outputs[0], report);
}

static wick_status run(struct call *call)
{
    wick_specular_options *options = call->settings;
    options->depth = call->shared.depth;
    wick_batch batch = call_batch(call);
    batch.run = run_task;
    return call_run_batch(call, &batch);
}

const struct command specular_command = {
    .name = "specular",
    .summary = "make a map of shine from the colours of the art",
    .usage = {"IMAGE... -o OUT"},
    .description = "Bright parts shine and dark ones are dull. Alpha is kept.",
    .examples = {{"Only the brightest parts shine",
                  "wick specular hero.png --levels 128,240 -o hero_s.png"},
                 {"Wet mortar between dry bricks",
                  "wick specular bricks.png --invert --blur 1 --wrap xy -o bricks_s.png"}},
    .settings_bytes = sizeof(wick_specular_options),
    .set_defaults = set_defaults,
    .tables = {{wick_specular_fields}},
    .shared = TAKES_OUTPUT | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE,
    .folders = WICK_FOLDERS_ART,
    .run = run,
};
