#include "light/setup.h"

#include "base/report.h"
#include "base/view.h"
#include "light/ags.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

wick_light wick_light_defaults(void)
{
    return (wick_light){
        .direction = {0, 0, -1},
        .color = {1, 1, 1},
        .intensity = 1,
        .diffuse = {1, 1, 1},
        .specular = {1, 1, 1},
        .radius = INFINITY,
        .attenuation = {1, 0, 0},
        .cone = 15,
    };
}

wick_setup wick_setup_defaults(void)
{
    return (wick_setup){
        .relief = wick_relief_defaults(),
        .height_scale = 10,
        .material = {.ambient = {1, 1, 1}, .diffuse = {1, 1, 1}, .gloss = 16},
        .ambient = {0.25, 0.25, 0.25},
        .exposure = 1,
        .tiles = wick_tiles_defaults(),
        .cache_bytes = (size_t)256 << 20,
    };
}

static bool finite_vector(wick_vector v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool finite_color(wick_color color)
{
    return finite_vector((wick_vector){color.r, color.g, color.b});
}

static bool within(double value, double low, double high)
{
    return value >= low && value <= high;
}

static const char *light_problem(const wick_setup *setup, const wick_light *light)
{
    const double *by = light->attenuation;
    if ((unsigned)light->type > WICK_LIGHT_GLOW || (unsigned)light->falloff > WICK_FALLOFF_NONE)
        return "its type or falloff is unknown";
    if (!finite_vector(light->position) || !finite_vector(light->direction))
        return "its position and direction must be finite";
    if (!finite_color(light->color) || !finite_color(light->ambient) ||
        !finite_color(light->diffuse) || !finite_color(light->specular) ||
        !isfinite(light->intensity) || !isfinite(light->uv))
        return "its colours and intensity must be finite";
    if (!within(light->radius, 0, INFINITY) || !within(light->min_radius, 0, DBL_MAX) ||
        !within(light->size, 0, DBL_MAX))
        return "its radii and size must be 0 or more";
    if (!within(by[0], 0, DBL_MAX) || !within(by[1], 0, DBL_MAX) || !within(by[2], 0, DBL_MAX) ||
        by[0] + by[1] + by[2] == 0)
        return "its attenuation must be 0 or more, and not all 0; start from wick_light_defaults";
    if (!within(light->cone, 0, 180) || !within(light->softness, 0, 1))
        return "its cone must be 0..180 and its softness 0..1";
    if (light->cookie.pixels && !isfinite(light->radius))
        return "a cookie needs a radius";
    if (light->shadows && !setup->maps[WICK_MAP_HEIGHT].pixels && !setup->walls.mask.pixels)
        return "shadows need a height map or walls";
    if (light->type == WICK_LIGHT_GLOW && !setup->tiles.map.cells)
        return "a glow needs tiles";
    if (setup->model == WICK_MODEL_AGS)
        return ags_light_problem(light->type, isfinite(light->radius));
    return NULL;
}

wick_status setup_validate_view(wick_view view, const char *name, wick_report *report)
{
    if (view.format == WICK_RGB_FLOAT)
        return report_fault(report, WICK_ERROR_USAGE, name, "must have 8- or 16-bit samples");
    return view_validate(view, name, report);
}

wick_status setup_validate_light(const wick_setup *setup, const wick_light *light, int index,
                                 wick_report *report)
{
    const char *problem = light_problem(setup, light);
    if (problem)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "light %d: %s", index, problem);
    return light->cookie.pixels ? setup_validate_view(light->cookie, "a cookie", report) : WICK_OK;
}

wick_status setup_validate_ambient(wick_color ambient, wick_report *report)
{
    if (!finite_color(ambient))
        return report_fault(report, WICK_ERROR_USAGE, NULL, "the ambient light must be finite");
    return WICK_OK;
}

static const char *ags_problem(const wick_setup *setup)
{
    const char *problem = ags_space_problem(setup->space);
    for (wick_map map = 0; map < WICK_MAP_COUNT && !problem; map++)
        problem = setup->maps[map].pixels ? ags_map_problem(map) : NULL;
    return problem ? problem : ags_tiles_problem(setup->tiles.map.cells);
}

static const char *material_problem(const wick_material *material)
{
    if (!finite_color(material->ambient) || !finite_color(material->diffuse) ||
        !finite_color(material->specular) || !within(material->gloss, 0, 255))
        return "the material's colours must be finite, and its gloss 0..255";
    return NULL;
}

static const char *materials_problem(const wick_setup *setup)
{
    if (!setup->material_map.pixels)
        return material_problem(&setup->material);
    if (setup->material_map.format != WICK_GRAY8 || !setup->materials ||
        !within(setup->material_count, 1, WICK_MAX_MATERIALS))
        return "a material map must be 8-bit grey, and have 1 to 256 materials";
    const char *problem = NULL;
    for (int i = 0; i < setup->material_count && !problem; i++)
        problem = material_problem(&setup->materials[i]);
    return problem;
}

static bool is_palette(wick_palette palette)
{
    return within(palette.count, 0, WICK_MAX_PALETTE) && (palette.count == 0 || palette.colors);
}

static const char *style_problem(const wick_style *style)
{
    const wick_ramps ramps = style->ramps;
    if (style->bands < 0 || style->bands == 1)
        return "there must be 2 bands or more";
    if (!is_palette(style->palette))
        return "the palette must have up to 4,096 colours";
    bool valid = within(ramps.count, 0, WICK_MAX_PALETTE) && (ramps.count == 0 || ramps.lists);
    for (int i = 0; valid && i < ramps.count; i++)
        valid = is_palette(ramps.lists[i]);
    return valid ? NULL : "there can be up to 4,096 ramps, of up to 4,096 colours each";
}

static const char *settings_problem(const wick_setup *setup)
{
    if ((unsigned)setup->model > WICK_MODEL_AGS || (unsigned)setup->space > WICK_SPACE_LINEAR ||
        (unsigned)setup->tone > WICK_TONE_SOFT || (unsigned)setup->pass > WICK_PASS_SHADOW)
        return "the model, space, tone or pass is unknown";
    if (!within(setup->exposure, 0, DBL_MAX) || !within(setup->height_scale, 0, DBL_MAX) ||
        !finite_vector(setup->camera))
        return "the exposure and height scale must be 0 or more, and the camera finite";
    if (!within(setup->walls.depth, 0, WICK_MAX_WALL_DEPTH))
        return "the walls' depth must be 0..1024";
    if (setup->light_count < 0 || (setup->light_count > 0 && !setup->lights))
        return "the lights are missing";
    const char *problem = materials_problem(setup);
    if (!problem)
        problem = style_problem(&setup->style);
    return !problem && setup->model == WICK_MODEL_AGS ? ags_problem(setup) : problem;
}

/* The first map gives the picture its size, if it has none. */
static wick_status match_size(wick_size *size, wick_view map, const char *name, wick_report *report)
{
    if (!map.pixels)
        return WICK_OK;
    const wick_status status = setup_validate_view(map, name, report);
    if (status != WICK_OK)
        return status;
    if (!size->width && !size->height)
        *size = (wick_size){map.width, map.height};
    if (map.width != size->width || map.height != size->height)
        return report_fault_for(
            report, WICK_ERROR_DATA, WICK_REASON_SIZE_MISMATCH, NULL,
            "%s is %dx%d but the picture is %dx%d; the maps must be the same size", name, map.width,
            map.height, size->width, size->height);
    return WICK_OK;
}

static wick_status resolve_size(wick_setup *setup, wick_report *report)
{
    static const char *const names[WICK_MAP_COUNT] = {
        "the colour map",       "the normal map",    "the height map",    "the specular map",
        "the gloss map",        "the stencil",       "the packed map",    "the emissive map",
        "the fluorescence map", "the occlusion map", "the roughness map", "the metallic map",
        "the ORM map"};
    wick_status status = WICK_OK;
    for (int role = 0; role < WICK_MAP_COUNT && status == WICK_OK; role++)
        status = match_size(&setup->size, setup->maps[role], names[role], report);
    if (status == WICK_OK)
        status = match_size(&setup->size, setup->walls.mask, "the wall mask", report);
    if (status == WICK_OK)
        status = match_size(&setup->size, setup->material_map, "the material map", report);
    return status;
}

static wick_status resolve_tile_size(wick_setup *setup, wick_report *report)
{
    const int64_t width = (int64_t)setup->tiles.map.columns * setup->tiles.size;
    const int64_t height = (int64_t)setup->tiles.map.rows * setup->tiles.size;
    if (!setup->size.width && !setup->size.height) {
        const wick_status status = size_validate(width, height, "the tiles", report);
        if (status != WICK_OK)
            return status;
        setup->size = (wick_size){(int)width, (int)height};
    }
    if (width < setup->size.width || height < setup->size.height)
        return report_fault(report, WICK_ERROR_DATA, NULL,
                            "the tiles cover %" PRId64 "x%" PRId64
                            " pixels, but the maps are %dx%d",
                            width, height, setup->size.width, setup->size.height);
    return WICK_OK;
}

/* Fills in the three maps from `first` on. */
static void unpack_maps(wick_setup *setup, wick_map first, wick_map packed)
{
    for (wick_map role = first; role < first + 3; role++)
        if (!setup->maps[role].pixels)
            setup->maps[role] = setup->maps[packed];
}

/* It has highlights if any of the materials has. Its gloss is under 1 if any of theirs is, which
 * the kernels need to know. */
static wick_material white_material(const wick_material *materials, int count)
{
    wick_material white = {{1, 1, 1}, {1, 1, 1}};
    for (int i = 0; i < count; i++) {
        if (!color_is_black(materials[i].specular))
            white.specular = white.diffuse;
        if (materials[i].gloss > 0 && materials[i].gloss < 1)
            white.gloss = materials[i].gloss;
    }
    return white;
}

wick_status setup_complete(wick_setup *setup, wick_report *report)
{
    const char *problem = settings_problem(setup);
    if (problem)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "%s", problem);
    if (setup->light_count > WICK_MAX_LIGHTS)
        return report_fault(report, WICK_ERROR_LIMIT, NULL,
                            "%d lights are past the limit of 65,536", setup->light_count);
    wick_status status = setup_validate_ambient(setup->ambient, report);
    if (status == WICK_OK)
        status = resolve_size(setup, report);
    if (status == WICK_OK && setup->tiles.map.cells)
        status = resolve_tile_size(setup, report);
    if (status != WICK_OK)
        return status;
    if (!setup->size.width && !setup->size.height)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "there is no map to give a size");
    unpack_maps(setup, WICK_MAP_SPECULAR, WICK_MAP_PACKED);
    unpack_maps(setup, WICK_MAP_OCCLUSION, WICK_MAP_ORM);
    if (setup->material_map.pixels)
        setup->material = white_material(setup->materials, setup->material_count);
    return size_validate(setup->size.width, setup->size.height, NULL, report);
}
