#include "cli/command.h"

static void set_defaults(void *settings)
{
    ((wick_bake_order *)settings)->options = wick_bake_defaults();
}

static wick_status run(struct call *call)
{
    if (call->file_count == 0)
        return call_misuse(call, "no scene is named; the usage is `wick bake %s`",
                           call->command->usage[0]);
    const wick_status status = call_need_output(call);
    if (status != WICK_OK)
        return status;
    wick_bake_order order = *(const wick_bake_order *)call->settings;
    order.scene = call->files[0];
    order.options.cells = call->shared.source.sheet;
    order.output_options = call->shared.output_options;
    order.tag = call->shared.source.tag;
    order.has_key = call->shared.source.has_key;
    order.key = call->shared.source.key;
    order.options.depth = call->shared.depth;
    order.colors = call->files + 1;
    order.color_count = call->file_count - 1;
    order.output = call->shared.output;
    order.no_clobber = call->shared.no_clobber;
    order.compress = call->shared.compress;
    order.depfile = call->shared.depfile;
    if (!call->shared.watch)
        return wick_bake_files(call->context, &order, call->report);
    return wick_bake_watch(call->context, &order, call_show_round, call, call->report);
}

const struct command bake_command = {
    .name = "bake",
    .summary = "light a scene, as a still, an animation or a sprite sheet",
    .usage = {"SCENE.json [COLOR...] -o OUT"},
    .description = "Lights the scene's colour map, or each COLOR in its place. An animated scene "
                   "gives an animation, or one file a frame if OUT has %03d. wick-scene(5) "
                   "describes scenes.",
    .examples = {{"Light a scene", "wick bake cave.json -o cave_lit.png"},
                 {"An animated GIF of a sprite, four times as large",
                  "wick bake torch.json hero.png --normal auto --scale 4 -o hero.gif"},
                 {"Light a folder of sprites, making their normals on the way",
                  "wick bake torch.json sprites/*.png --normal auto -o lit/"},
                 {"Pixel art, shaded with its own colours",
                  "wick bake torch.json hero.png --normal auto --ramps auto -o hero.gif"},
                 {"A lit copy of an Aseprite sheet, with its tags and timing",
                  "wick bake torch.json hero.png --atlas hero.json --sheet -o lit/hero.png"},
                 {"See each change as it is saved", "wick bake cave.json --watch -o cave_lit.png"}},
    .settings_bytes = sizeof(wick_bake_order),
    .set_defaults = set_defaults,
    .tables = {{wick_scene_override_fields, offsetof(wick_bake_order, overrides)},
               {wick_bake_fields, offsetof(wick_bake_order, options)}},
    .shared = TAKES_OUTPUT | TAKES_COMPRESS | TAKES_DEPTH | TAKES_SHEET | TAKES_SOURCE,
    .run = run,
};
