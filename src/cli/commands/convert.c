#include "cli/command.h"

static void set_defaults(void *settings)
{
    *(wick_convert_options *)settings = wick_convert_defaults();
}

static wick_status convert_file(void *user, wick_context *context, const wick_task *task,
                                wick_report *report)
{
    const struct call *call = user;
    return wick_convert(context, task->source, call->settings, task->outputs[0], report);
}

static wick_status run(struct call *call)
{
    wick_convert_options *options = call->settings;
    options->depth = call->shared.depth;
    const wick_vector tangent = options->tangent;
    if (call_given(call, "tangent") && tangent.x == 0 && tangent.y == 0 && tangent.z == 0)
        return call_misuse(call, "--tangent has no length; give a direction, or leave it out");
    wick_batch batch = call_batch(call);
    batch.run = convert_file;
    const wick_status status = wick_convert_validate(options, call->report);
    return status == WICK_OK ? call_run_batch(call, &batch) : status;
}

const struct command convert_command = {
    .name = "convert",
    .summary = "change a normal map's convention, encoding, strength, size or direction",
    .usage = {"MAP... -o OUT", "MAP... --in-place"},
    .description = "The steps run in the order of the options below. Alpha is kept.",
    .examples = {{"Make every map OpenGL, flipping only those that need it",
                  "wick convert *_n.png --to-green opengl --in-place"},
                 {"A sprite that faces the other way",
                  "wick convert hero_n.png --mirror x -o hero_left_n.png"},
                 {"Half the size, and a little flatter",
                  "wick convert wall_n.png --resize 50% --strength 0.7 -o small/"},
                 {"Repair a swizzled map", "wick convert rock_dxt.png --from ag -o rock_n.png"},
                 {"World-space normals for a floor",
                  "wick convert floor_n.png --to-world --surface 0,1,0 -o floor_w.png"}},
    .settings_bytes = sizeof(wick_convert_options),
    .set_defaults = set_defaults,
    .tables = {{wick_convert_fields}},
    .shared = TAKES_OUTPUT | TAKES_IN_PLACE | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE,
    .folders = WICK_FOLDERS_NORMALS,
    .run = run,
};
