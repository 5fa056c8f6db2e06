#include "cli/command.h"

static void set_defaults(void *settings)
{
    *(wick_export_options *)settings = wick_export_defaults();
}

static wick_status export_file(void *user, wick_context *context, const wick_task *task,
                               wick_report *report)
{
    const struct call *call = user;
    return wick_export(context, task->source, call->settings, task->outputs[0], report);
}

static wick_status run(struct call *call)
{
    wick_export_options *options = call->settings;
    options->depth = call->shared.depth;
    wick_batch batch = call_batch(call);
    batch.run = export_file;
    return call_run_batch(call, &batch);
}

const struct command export_command = {
    .name = "export",
    .summary = "write an image, its frames or its layers in another form",
    .usage = {"IMAGE... -o OUT"},
    .description = "OUT's extension picks the format. An animation stays one, unless OUT has %03d "
                   "or --frame or --sheet is given. The cells of --grid or --atlas are frames too.",
    .examples = {{"A sprite sheet, and its JSON with the tags",
                  "wick export knight.aseprite --sheet --columns 8 -o knight.png"},
                 {"One animation, enlarged, to post",
                  "wick export knight.aseprite --tag walk --scale 4 -o walk.gif"},
                 {"One layer, one file a frame",
                  "wick export 'knight.aseprite#normal' -o 'normals/%02d.png'"},
                 {"Cut up a sheet on magenta",
                  "wick export tiles.png --grid 16x16 --key magenta -o 'tiles/%d.png'"}},
    .settings_bytes = sizeof(wick_export_options),
    .set_defaults = set_defaults,
    .tables = {{wick_export_fields}},
    .shared = TAKES_OUTPUT | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE,
    .folders = WICK_FOLDERS_IMAGES,
    .run = run,
};
