/* Settings from a command line or a game that override the scene's own. */
#include "base/maths.h"
#include "fields/parse.h"
#include "scene/reader.h"

static const wick_field color_field = {"ambient", WICK_FIELD_COLOR};

/* Keeps the text, since the scene's space decides what a #colour stands for. */
static const char *parse_ambient(const char *text, void *value)
{
    if (wick_field_parse(&color_field, text, &(wick_color){0}, NULL) != WICK_OK)
        return "#rrggbb, #rgb, R,G,B or one number, where 1 is full (write levels out of 255 as "
               "#rrggbb)";
    *(const char **)value = text;
    return NULL;
}

static const char *parse_ramps(const char *text, void *value)
{
    if (!text_same(text, "auto") && !text_same(text, "none"))
        return "auto or none (lists of colours go in the scene's \"style\")";
    *(const char **)value = text;
    return NULL;
}

#define MAP_FIELD(key, map, ...)                                                                   \
    {                                                                                              \
        key, WICK_FIELD_PATH, offsetof(wick_scene_overrides, maps[map]), __VA_ARGS__               \
    }

static const char *const passes[] = {"lit", "light", "normal", "shadow", NULL};

const wick_field wick_scene_override_fields[] = {
    MAP_FIELD("normal", WICK_MAP_NORMAL, "the normal map, or auto to derive it from the art",
              .allows_auto = true),
    MAP_FIELD("height", WICK_MAP_HEIGHT, "the height map, or auto"),
    MAP_FIELD("specular", WICK_MAP_SPECULAR, "the specular map, or auto"),
    MAP_FIELD("gloss", WICK_MAP_GLOSS, "the gloss map"),
    MAP_FIELD("stencil", WICK_MAP_STENCIL, "the stencil"),
    MAP_FIELD("packed", WICK_MAP_PACKED, "specular, gloss and stencil in one file"),
    MAP_FIELD("emissive", WICK_MAP_EMISSIVE, "the emissive map"),
    MAP_FIELD("fluorescence", WICK_MAP_FLUORESCENCE, "what shines under ultraviolet"),
    MAP_FIELD("occlusion", WICK_MAP_OCCLUSION, "the ambient occlusion map, or auto"),
    MAP_FIELD("roughness", WICK_MAP_ROUGHNESS, "the roughness map"),
    MAP_FIELD("metallic", WICK_MAP_METALLIC, "the metallic map"),
    MAP_FIELD("orm", WICK_MAP_ORM, "occlusion, roughness and metallic in one file"),
    WICK_FIELD(PATH, wick_scene_overrides, palette, "a palette file, an image, art or ega"),
    WICK_FIELD(CUSTOM, wick_scene_overrides, ramps, "shade pixel art with its own colours",
               .value_name = "auto|none", .parse = parse_ramps),
    WICK_FIELD(FLAG, wick_scene_overrides, flip_green, "the normal map is green down (DirectX)"),
    WICK_FIELD(CUSTOM, wick_scene_overrides, ambient, "the light that reaches everywhere",
               .value_name = "COLOR", .parse = parse_ambient),
    WICK_FIELD(INTEGER, wick_scene_overrides, frames, "the length of the animation", .min = 1,
               .max = WICK_MAX_FRAMES, .optional = true),
    WICK_FIELD(NUMBER, wick_scene_overrides, fps, "frames a second", .min = MIN_FPS, .max = MAX_FPS,
               .optional = true),
    WICK_FIELD(CHOICE, wick_scene_overrides, pass, "what to draw", .choices = passes),
    WICK_FIELD(NUMBER, wick_scene_overrides, exposure,
               "multiply the result, in place of the scene's", .min = 1e-6, .max = 1e6,
               .optional = true),
    WICK_FIELD(TEXT, wick_scene_overrides, solo, "use only the light with this name or number",
               .value_name = "NAME"),
    {0}};

wick_status overrides_validate(const wick_scene_overrides *overrides, wick_report *report)
{
    const wick_status status = wick_fields_validate(wick_scene_override_fields, overrides, report);
    if (status == WICK_OK && overrides->ramps && parse_ramps(overrides->ramps, &(const char *){0}))
        return report_misuse(report, "`ramps` must be auto or none");
    if (status != WICK_OK || !overrides->ambient)
        return status;
    return wick_field_parse(&color_field, overrides->ambient, &(wick_color){0}, report);
}

static const struct named_file *override_file(struct reader *reader, const char *pattern,
                                              bool may_be_auto)
{
    struct named_file *file = named_file_create(reader, 1);
    if (!file)
        return NULL;
    file->is_override = true;
    file->where.file = reader->scene->path;
    file->or_derived = may_be_auto && text_same(pattern, "auto");
    file->relief = wick_relief_for_sprites();
    if (!file->or_derived)
        named_file_add(reader, file, pattern);
    return file;
}

/* A light map must darken as a whole, even where the stencil leaves the art as it is. */
static void set_exposure(wick_setup *setup, double exposure)
{
    const double factor = exposure < setup->exposure ? exposure / setup->exposure : 1;
    setup->unlit_level = setup->space == WICK_SPACE_LINEAR ? linear_to_srgb(factor) : factor;
    setup->exposure = exposure;
}

void apply_overrides(struct reader *reader, const wick_scene_overrides *overrides)
{
    wick_scene *scene = reader->scene;
    wick_color ambient;
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        scene->own_maps[map] = scene->maps.files[map];
    /* The scene's separate maps would override a packed one that is given here. */
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        if (overrides->maps[packed_map_of(map)])
            scene->maps.files[map] = NULL;
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        if (overrides->maps[map])
            scene->maps.files[map] =
                override_file(reader, overrides->maps[map], map_can_be_derived(map));
    scene->own_palette = scene->palette;
    if (overrides->palette && !use_named_palette(scene, overrides->palette))
        scene->palette = override_file(reader, overrides->palette, false);
    if (overrides->ramps) {
        scene->setup.style.ramps = (wick_ramps){0};
        scene->ramps_from_art = text_same(overrides->ramps, "auto");
    }
    if (overrides->ambient &&
        wick_field_parse(&color_field, overrides->ambient, &ambient, NULL) == WICK_OK)
        scene->ambient =
            track_of_color(reader, color_in_space(ambient, overrides->ambient, scene->setup.space));
    scene->maps.flip_green |= overrides->flip_green;
    scene->own_exposure = scene->setup.exposure;
    if (overrides->exposure)
        set_exposure(&scene->setup, overrides->exposure);
    scene->solo = overrides->solo ? reader_copy(reader, overrides->solo) : NULL;
    scene->setup.pass = overrides->pass;
}
