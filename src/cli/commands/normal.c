#include "cli/command.h"

#include <string.h>

struct settings {
    wick_relief relief;
    const char *parts, *left, *right, *top, *bottom;
};

/* The batch's maps start with the drawings. */
enum {
    PARTS_MAP = WICK_SIDE_COUNT
};

#define SIDE(name)                                                                                 \
    WICK_FIELD(PATH, struct settings, name, "the sprite as drawn under a light from the " #name)

/* These come first, and `parts` replaces the relief's own, which knows nothing of files. */
static const wick_field main_fields[] = {
    {"auto", WICK_FIELD_FLAG, offsetof(struct settings, relief.automatic),
     "round each shape and its parts, with settings that suit a sprite"},
    WICK_FIELD(TEXT, struct settings, parts,
               "what marks the parts: the colours, nothing, the layers, or an image",
               .value_name = "auto|none|layers|FILE"),
    {0}};

static const wick_field side_fields[] = {SIDE(left), SIDE(right), SIDE(top), SIDE(bottom), {0}};

static void set_defaults(void *settings)
{
    ((struct settings *)settings)->relief = wick_relief_defaults();
}

static bool has_parts(const struct settings *settings, const char *word)
{
    return settings->parts && strcmp(settings->parts, word) == 0;
}

static wick_status run_task(void *user, wick_context *context, const wick_task *task,
                            wick_report *report)
{
    const struct call *call = user;
    const struct settings *settings = call->settings;
    wick_normal_options options = {.relief = settings->relief,
                                   .flip_green = call->shared.flip_green,
                                   .depth = call->shared.depth,
                                   .parts_image = task_map(task, PARTS_MAP),
                                   .parts_are_layers = has_parts(settings, "layers")};
    for (int side = 0; side < WICK_SIDE_COUNT; side++)
        options.lit_from[side] = task_map(task, side);
    return wick_normal(context, task->source, &options, task->outputs[0], report);
}

/* The automatic mode has defaults of its own. Marking parts calls for it, unless a bevel is given.
 */
static void settle_relief(const struct call *call, struct settings *settings)
{
    wick_relief *relief = &settings->relief;
    const wick_relief automatic = wick_relief_for_sprites();
    relief->automatic |= settings->parts && !call_given(call, "bevel");
    if (relief->automatic) {
        relief->strength = call_given(call, "strength") ? relief->strength : automatic.strength;
        relief->blur = call_given(call, "blur") ? relief->blur : automatic.blur;
        relief->bevel = call_given(call, "bevel") ? relief->bevel : automatic.bevel;
    }
    if (settings->parts ? has_parts(settings, "auto") : relief->automatic)
        relief->parts = WICK_PARTS_AUTO;
    /* To the library, 0 means the bevel's own height. */
    if (call_given(call, "bevel_height") && relief->bevel_height == 0)
        relief->bevel_height = 1e-9;
}

static wick_status run(struct call *call)
{
    struct settings *settings = call->settings;
    wick_batch batch = call_batch(call);
    const char *const drawings[] = {settings->left, settings->right, settings->top,
                                    settings->bottom};
    memcpy(batch.maps, drawings, sizeof drawings);
    if (!has_parts(settings, "auto") && !has_parts(settings, "none") &&
        !has_parts(settings, "layers"))
        batch.maps[PARTS_MAP] = settings->parts;
    batch.run = run_task;
    settle_relief(call, settings);
    if (call_given(call, "bevel_height") && settings->relief.bevel == 0)
        return call_misuse(call, "--bevel-height needs something to raise; give --auto or --bevel");
    if (!call->file_count && !drawings[0] && !drawings[1] && !drawings[2] && !drawings[3])
        return call_misuse(call, "no input is named; the usage is `wick normal %s`",
                           call->command->usage[0]);
    return call_run_batch(call, &batch);
}

const struct command normal_command = {
    .name = "normal",
    .summary = "make a normal map from a sprite, a texture or a height map",
    .usage = {"IMAGE... --auto -o OUT", "HEIGHT... -o OUT",
              "[IMAGE...] --left FILE --top FILE -o OUT"},
    .description =
        "Without --auto, bright is high and dark is low. The map has red right and green "
        "up, and keeps the image's alpha.",
    .examples =
        {{"Every sprite in a folder", "wick normal art/*.png --auto -o '{dir}/{name}_n.png'"},
         {"Pixel art, in nine directions", "wick normal hero.png --auto --snap 9 -o hero_n.png"},
         {"A sheet, frame by frame", "wick normal hero.png --atlas hero.json --auto -o hero_n.png"},
         {"A height map", "wick normal rock_h.png -o rock_n.png"},
         {"A texture that tiles",
          "wick normal bricks.png --wrap xy --strength auto -o bricks_n.png"}},
    .settings_bytes = sizeof(struct settings),
    .set_defaults = set_defaults,
    .tables = {{main_fields},
               {wick_relief_fields, offsetof(struct settings, relief)},
               {side_fields}},
    .shared = TAKES_OUTPUT | TAKES_IN_PLACE | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE |
              TAKES_FLIP_GREEN | NEEDS_NO_INPUT,
    .folders = WICK_FOLDERS_RELIEF,
    .run = run,
};
