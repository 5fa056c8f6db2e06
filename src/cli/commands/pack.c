#include "cli/command.h"

#include <stdio.h>
#include <string.h>

enum {
    CHANNELS = 4
};

struct settings {
    wick_pack_options options;
    const char *specular, *gloss, *stencil, *occlusion, *roughness, *metallic, *detail, *smoothness;
    const char *red, *green, *blue, *alpha;
};

#define ROLE(name, help) WICK_FIELD(TEXT, struct settings, name, help, .value_name = "SOURCE")

static const wick_field roles[] = {
    ROLE(specular, "red in the wick layout (else 0)"),
    ROLE(gloss, "green in wick (else 16)"),
    ROLE(stencil, "blue in wick, stored as off or on (else on)"),
    ROLE(occlusion, "red in orm, green in unity-mask (else 255)"),
    ROLE(roughness, "green in orm (else 255); inverted, alpha in unity-mask"),
    ROLE(metallic, "blue in orm, red in unity-mask (else 0)"),
    ROLE(detail, "blue in unity-mask (else 0)"),
    ROLE(smoothness, "alpha in unity-mask (else 128)"),
    ROLE(red, "red in rgba (else 0)"),
    ROLE(green, "green in rgba (else 0)"),
    ROLE(blue, "blue in rgba (else 0)"),
    ROLE(alpha, "alpha in rgba (else none)"),
    {0}};

/* The sources as they were typed, with patterns where the files will be. */
struct recipe {
    const wick_pack_options *options;
    const char *given_as[CHANNELS]; /* the option that filled each channel */
    wick_pack_source sources[CHANNELS];
};

static void set_defaults(void *settings)
{
    ((struct settings *)settings)->options = wick_pack_defaults();
}

/* ---- Sources ---- */

static bool looks_like_number(const char *text)
{
    return !text[strspn(text, "+-.0123456789")] && strcmp(text, "-") != 0;
}

static wick_status take_constant(struct call *call, const char *role, const char *text,
                                 wick_pack_source *source)
{
    static const wick_field field = {"constant", WICK_FIELD_INTEGER, .max = 255};
    source->is_constant = true;
    if (strchr(text, '.'))
        return call_misuse(
            call,
            "--%s: expected a whole number from 0 to 255, not \"%s\"; half is 128, and full is 255",
            role, text);
    if (wick_field_parse(&field, text, &source->constant, NULL) != WICK_OK)
        return call_misuse(call,
                           "--%s: expected a whole number from 0 to 255, or "
                           "FILE[:r|g|b|a|luma][:invert], not \"%s\"",
                           role, text);
    if (source->constant == 1 && strcmp(role, "stencil") == 0)
        return call_misuse(call,
                           "--stencil: 1 out of 255 would be off; give 255 for on, or 0 for off");
    return WICK_OK;
}

static wick_status parse_source(struct call *call, const char *role, const char *text,
                                wick_pack_source *source)
{
    char number[32];
    const size_t length = strcspn(text, ":");
    snprintf(number, sizeof number, "%.*s", (int)length, text);
    if (length >= sizeof number || !looks_like_number(number)) {
        source->image = wick_from_file(text);
        return WICK_OK;
    }
    source->invert = strcmp(text + length, ":invert") == 0;
    return take_constant(call, role, source->invert ? number : text, source);
}

/* ---- Roles ---- */

static bool stands_for_smoothness(wick_layout layout, const char *role)
{
    return layout == WICK_LAYOUT_UNITY_MASK && strcmp(role, "roughness") == 0;
}

/* Or -1. */
static int channel_of(wick_layout layout, const char *role)
{
    if (stands_for_smoothness(layout, role))
        role = "smoothness";
    for (int i = 0; wick_layout_role(layout, i); i++)
        if (strcmp(wick_layout_role(layout, i), role) == 0)
            return i;
    return -1;
}

static wick_status refuse_role(struct call *call, wick_layout layout, const char *role)
{
    const char *const *names = wick_pack_fields[0].choices;
    wick_layout home = WICK_LAYOUT_WICK;
    while (channel_of(home, role) < 0)
        home++;
    return call_misuse(call, "the %s layout has no --%s; it belongs with --layout %s",
                       names[layout], role, names[home]);
}

static wick_status add_role(struct call *call, struct recipe *recipe, const char *role,
                            const char *text)
{
    const wick_layout layout = recipe->options->layout;
    const int channel = channel_of(layout, role);
    if (channel < 0)
        return refuse_role(call, layout, role);
    if (recipe->given_as[channel])
        return call_misuse(call, "--%s and --%s fill the same channel; give only one",
                           recipe->given_as[channel], role);
    recipe->given_as[channel] = role;
    wick_pack_source *source = &recipe->sources[channel];
    const wick_status status = parse_source(call, role, text, source);
    source->invert ^= stands_for_smoothness(layout, role);
    return status;
}

/* ---- The batch ---- */

/* Returns whether there are any. */
static bool list_maps(const struct recipe *recipe, wick_batch *batch)
{
    bool any = false;
    for (int i = 0; i < CHANNELS; i++) {
        batch->maps[i] = recipe->sources[i].image.path;
        any |= batch->maps[i] != NULL;
    }
    return any;
}

static wick_status pack_files(void *user, wick_context *context, const wick_task *task,
                              wick_report *report)
{
    const struct recipe *recipe = user;
    wick_pack_source sources[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        sources[i] = recipe->sources[i];
        sources[i].image = task_map(task, i);
    }
    return wick_pack(context, sources, recipe->options, task->outputs[0], report);
}

static wick_status run(struct call *call)
{
    struct settings *settings = call->settings;
    struct recipe recipe = {&settings->options};
    wick_status status = WICK_OK;
    settings->options.depth = call->shared.depth;
    for (const wick_field *role = roles; role->name && status == WICK_OK; role++) {
        const char *text = *(const char **)((char *)settings + role->offset);
        status = text ? add_role(call, &recipe, role->name, text) : WICK_OK;
    }
    if (status != WICK_OK)
        return status;
    wick_batch batch = call_batch(call);
    batch.run = pack_files;
    batch.user = &recipe;
    if (!list_maps(&recipe, &batch))
        return call_misuse(call, "at least one source must be a file, as in --%s FILE",
                           wick_layout_role(settings->options.layout, 0));
    return call_run_batch(call, &batch);
}

const struct command pack_command = {
    .name = "pack",
    .summary = "put several grey maps in the channels of one image",
    .usage = {"[FILE...] --ROLE SOURCE... -o OUT"},
    .description = "A SOURCE is a whole number from 0 to 255, or FILE[:r|g|b|a|luma][:invert]. "
                   "FILEs make it a batch, and only supply {name} and {dir}.",
    .examples =
        {{"Specular and stencil, with one gloss all over",
          "wick pack --specular hero_s.png --gloss 40 --stencil hero.png:a -o hero_m.png"},
         {"Every sprite's own specular map",
          "wick pack art/*.png --specular '{dir}/{name}_s.png' -o 'out/{name}_m.png'"},
         {"For glTF, from a gloss map",
          "wick pack --layout orm --occlusion ao.png --roughness gloss.png:invert -o orm.png"}},
    .settings_bytes = sizeof(struct settings),
    .set_defaults = set_defaults,
    .tables = {{wick_pack_fields, offsetof(struct settings, options)}, {roles}},
    .shared = TAKES_OUTPUT | TAKES_IN_PLACE | TAKES_COMPRESS | TAKES_DEPTH | TAKES_ANY_IMAGE |
              NEEDS_NO_INPUT,
    .folders = WICK_FOLDERS_ART,
    .run = run,
};
