#include "light/shadow/fan.h"

#include "base/rect.h"
#include "base/view.h"

#include <math.h>

static wick_rect rect_in_fan(const struct fan *fan, wick_rect rect)
{
    if (fan->sideways)
        rect = (wick_rect){rect.y, rect.x, rect.height, rect.width};
    if (fan->sign < 0)
        rect.y = 1 - rect.y - rect.height;
    return rect;
}

/* In whole numbers that the four fans share, so that each pixel is in exactly one. */
static void set_sides(struct fan *fan, wick_vector light)
{
    const int sum = bounded_int(ceil(light.x + light.y));
    const int difference = bounded_int(ceil(light.x - light.y));
    const int other = fan->sideways ? 1 - difference : difference;
    fan->left = fan->sign > 0 ? sum : other;
    fan->right = fan->sign > 0 ? other : sum;
}

static void set_light(struct fan *fan, const struct shadow_levels *levels, wick_vector light)
{
    fan->light.x = fan->sideways ? light.y : light.x;
    fan->light.y = (fan->sideways ? light.x : light.y) * fan->sign;
    fan->depth = fan_distance_to(fan, fan->last_row);
    /* From this steeply above or below nothing changes any more, and floats still hold it. */
    const double steepest = 1e12 * fan->depth;
    fan->light.z = clamp_double(light.z / levels->level_height + LEVEL_FLOOR, -steepest, steepest);
}

static int light_row(const struct fan *fan)
{
    return bounded_int(rint(fan->light.y));
}

static void set_terrain(struct fan *fan, const struct shadow_levels *levels)
{
    const struct level_plane plane = fan->sideways ? levels->by_column : levels->by_row;
    const double step = (double)UINT16_MAX / format_max(levels->source.map.format);
    const double drop = fabs(fan->light.z) * fan_perspective(fan, fan->first_row).pull;
    fan->terrain = (struct horizon_terrain){
        .levels = plane.levels,
        .stride = plane.stride * fan->sign,
        .columns = plane.length,
        .rows = (fan->sideways ? levels->by_row : levels->by_column).length,
        /* Luma is rounded to a level. */
        .step = (float)(step + 0.5),
        .least_wall = (float)fmax(step + 1, fmin(0.5 / levels->level_height, UINT16_MAX / 32.0)),
        .least_cliff = (float)fmax(4 * step + 4, fmin(1 / levels->level_height, UINT16_MAX / 16.0)),
        .float_error = (float)((UINT16_MAX + drop) * 5e-7),
        .first_row = fan->first_row,
        .light_row = light_row(fan),
        .light_column = bounded_int(rint(fan->light.x)),
    };
}

/* No ray of a fan crosses more than one column a row. */
static void set_bundles(struct fan *fan)
{
    const int last = fan->last_row, rows = last - fan->area.y;
    const int left = max_int(fan->left - last, fan->area.x - rows);
    const int right = min_int(fan->right + last, fan->area.x + fan->area.width + rows);
    if (right <= left || fan->first_row >= fan->area.y + fan->area.height)
        return;
    fan->first_ray = bounded_int((left - 3) / RAY_SPACING);
    fan->end_ray = bounded_int((right + 3) / RAY_SPACING);
    fan->first_bundle = bounded_int(floor((double)fan->first_ray / BUNDLE_GAPS));
    fan->bundles = bounded_int(ceil((double)fan->end_ray / BUNDLE_GAPS)) - fan->first_bundle;
}

struct fan fan_lay_out(const struct shadow_levels *levels, wick_vector light, wick_rect reach,
                       wick_rect area, int index)
{
    struct fan fan = {.sideways = index < 2, .sign = index % 2 ? -1 : 1};
    reach = rect_in_fan(&fan, reach);
    fan.area = rect_in_fan(&fan, area);
    fan.last_row = reach.y + reach.height - 1;
    set_sides(&fan, light);
    set_light(&fan, levels, light);
    fan.first_row = max_int(reach.y, light_row(&fan));
    set_terrain(&fan, levels);
    set_bundles(&fan);
    return fan;
}
