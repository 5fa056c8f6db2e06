/* The settings of wick_convert. */
#include "base/report.h"
#include "fields/fields.h"
#include "fields/parse.h"
#include "maps/convert/steps.h"
#include "maps/storage.h"

#include <math.h>
#include <string.h>

static const char *const gammas[] = {"", "lightened", "darkened", NULL};
static const char *const mirrors[] = {"", "x", "y", NULL};
static const char *const filters[] = {"linear", "nearest", NULL};
static const char *const rotations[] = {"0", "90", "180", "270", NULL};

static const char *parse_resize(const char *text, void *value)
{
    static const wick_field size_field = {"resize", WICK_FIELD_SIZE};
    wick_resize resize = {{0}};
    struct phrase why;
    const char *rest = parse_number(text, &resize.percent);
    if (!rest || strcmp(rest, "%") != 0 || !isfinite(resize.percent) || resize.percent <= 0) {
        resize.percent = 0;
        if (!field_from_text(&size_field, text, &resize.size, &why))
            return "a size such as 256x128, up to 65535 a side, or a percentage such as 50%";
    }
    *(wick_resize *)value = resize;
    return NULL;
}

#define FIELD(kind, ...) WICK_FIELD(kind, wick_convert_options, __VA_ARGS__)

const wick_field wick_convert_fields[] = {
    FIELD(CHOICE, undo_gamma, "undo an sRGB conversion that left flat near 188, or near 55",
          .choices = gammas),
    FIELD(CHOICE, from, "the input's encoding", .choices = storage_encoding_names),
    FIELD(CHOICE, to, "the output's encoding", .choices = storage_encoding_names),
    FIELD(FLAG, flip_green, "invert green"),
    FIELD(FLAG, flip_red, "invert red"),
    FIELD(CHOICE, to_green, "invert green only where the pixels show the other convention",
          .choices = wick_green_names),
    FIELD(CHOICE, from_green, "the input's convention, where a step needs to know",
          .choices = wick_green_names),
    FIELD(FLAG, keep_blue, "blue holds data, such as occlusion: copy it, and work Z out"),
    FIELD(FLAG, rebuild_z, "work blue out from red and green"),
    FIELD(FLAG, normalize, "make every vector unit length"),
    FIELD(FLAG, level, "turn the vectors so that the flat areas face the viewer"),
    FIELD(NUMBER, strength, "multiply the slopes", .value_name = "S", .max = 1e5),
    FIELD(CHOICE, mirror, "mirror the pixels and their vectors", .choices = mirrors),
    FIELD(CHOICE, rotate, "turn the pixels and their vectors clockwise", .choices = rotations),
    FIELD(CUSTOM, resize, "filter the vectors to a new size", .value_name = "WxH|N%",
          .parse = parse_resize),
    FIELD(CHOICE, filter, "how to resize; nearest makes no new colours", .choices = filters),
    FIELD(CHOICE, wrap, "resize across these edges, for a map that tiles",
          .choices = storage_wrap_names),
    FIELD(FLAG, to_world, "go from tangent space to world space"),
    FIELD(FLAG, to_tangent, "go from world space to tangent space"),
    FIELD(VECTOR, surface, "where the flat surface faces, in world space"),
    FIELD(VECTOR, tangent, "where the map's right points, in world space"),
    FIELD(FLAG, force, "convert an image that does not look like a normal map"),
    {0}};

wick_convert_options wick_convert_defaults(void)
{
    return (wick_convert_options){.strength = 1};
}

static bool is_zero(wick_vector vector)
{
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

static const char *misuse_of_resize(wick_resize resize)
{
    const bool sized = resize.size.width || resize.size.height;
    const bool sound = sized
                           ? resize.size.width > 0 && resize.size.height > 0 && resize.percent == 0
                           : isfinite(resize.percent) && resize.percent >= 0;
    return sound ? NULL : "`resize` takes either a size or a percentage, above 0";
}

static const char *misuse_of_space(const wick_convert_options *options)
{
    wick_vector axes[3];
    if (!options->to_world && !options->to_tangent)
        return is_zero(options->surface) && is_zero(options->tangent)
                   ? NULL
                   : "`surface` and `tangent` need `to_world` or `to_tangent`";
    if (options->to_world && options->to_tangent)
        return "`to_world` and `to_tangent` undo each other; give only one";
    if (is_zero(options->surface))
        return "a change of space needs the way that the surface faces, as in `surface` 0,1,0";
    if (!steps_find_space(options, axes))
        return "`tangent` runs along `surface`; give a direction that lies in the surface";
    if (options->to_world && options->to != WICK_ENCODING_XYZ)
        return "world space needs the sign of Z, which only `to` xyz keeps";
    return NULL;
}

wick_status wick_convert_validate(const wick_convert_options *options, wick_report *report)
{
    if (!options)
        return WICK_OK;
    const wick_status status =
        storage_validate(wick_convert_fields, options, options->depth, report);
    if (status != WICK_OK)
        return status;
    const char *misuse = misuse_of_resize(options->resize);
    if (!misuse)
        misuse = misuse_of_space(options);
    if (!misuse && options->keep_blue && steps_replace_blue(options))
        misuse = "`keep_blue` cannot go with `rebuild_z`, the ag encoding or a change of space, "
                 "which all replace blue";
    return report_misuse(report, misuse);
}
