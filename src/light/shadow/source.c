#include "light/shadow/source.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/vector.h"

#include <math.h>

/* Where a directional light is put, and the furthest that any other can be. */
static const double far_away = 1e30;

/* In the same direction, with its longest part at `length`. Zero stays zero. */
static wick_vector stretched(wick_vector v, double length)
{
    const double longest = vector_extent(v);
    if (longest == 0)
        return v;
    return (wick_vector){v.x / longest * length, v.y / longest * length, v.z / longest * length};
}

/* The pixels from `left` to `right` and from `top` to `bottom`, rounded outward. */
static wick_rect rect_within(wick_rect bounds, double left, double top, double right, double bottom)
{
    const double last_x = bounds.x + bounds.width, last_y = bounds.y + bounds.height;
    return rect_between((int)clamp_double(floor(left), bounds.x, last_x),
                        (int)clamp_double(floor(top), bounds.y, last_y),
                        (int)clamp_double(ceil(right) + 1, bounds.x, last_x),
                        (int)clamp_double(ceil(bottom) + 1, bounds.y, last_y));
}

wick_rect shadow_reach(const wick_light *light, wick_rect bounds)
{
    const wick_vector at = light->position;
    const double radius = light->radius;
    if (light->type == WICK_LIGHT_DIRECTIONAL)
        return bounds;
    return rect_within(bounds, at.x - radius, at.y - radius, at.x + radius, at.y + radius);
}

/* Points in the unit disc, found by sliced optimal transport: seen from any side, and above all
 * along the axes that walls tend to follow, they divide the disc into strips of equal area. */
static const double disc_points[SOFT_SAMPLES][2] = {
    {-0.427, -0.070}, {-0.898, -0.177}, {-0.600, -0.269}, {-0.671, -0.547}, {-0.313, -0.424},
    {-0.389, -0.812}, {-0.159, -0.663}, {-0.015, -0.232}, {0.068, -0.902},  {0.126, -0.488},
    {0.334, -0.735},  {0.665, -0.616},  {0.417, -0.380},  {0.741, -0.313},  {0.481, -0.118},
    {0.898, -0.023},  {0.209, 0.052},   {0.555, 0.170},   {0.819, 0.361},   {0.592, 0.545},
    {0.285, 0.322},   {0.389, 0.815},   {0.167, 0.669},   {0.018, 0.425},   {-0.083, 0.908},
    {-0.233, 0.606},  {-0.489, 0.734},  {-0.270, 0.282},  {-0.738, 0.482},  {-0.544, 0.237},
    {-0.117, 0.025},  {-0.817, 0.136}};

struct disc {
    wick_vector middle;
    wick_vector axes[2]; /* of unit length */
    double radius;
};

static struct disc disc_of(const wick_light *light)
{
    const wick_vector at = light->position;
    struct disc disc = {vector_extent(at) > far_away ? stretched(at, far_away) : at,
                        {{1, 0, 0}, {0, 1, 0}},
                        clamp_double(light->size, 0, far_away)};
    if (light->type != WICK_LIGHT_DIRECTIONAL)
        return disc;
    const double turns = clamp_double(light->size, 0, 80) / 360;
    disc.middle = stretched(light->direction, -far_away);
    disc.radius =
        sqrt(vector_dot(disc.middle, disc.middle)) * maths_sine(turns) / maths_cosine(turns);
    /* The picture's axes, tilted the shortest way, so that they turn smoothly as the light does. */
    const wick_vector up = vector_unit(disc.middle);
    const double tilt = 1 / (1 + fabs(up.z)), side = up.z < 0 ? 1 : -1;
    disc.axes[0] = (wick_vector){1 - up.x * up.x * tilt, -up.x * up.y * tilt, side * up.x};
    disc.axes[1] = (wick_vector){-up.x * up.y * tilt, 1 - up.y * up.y * tilt, side * up.y};
    return disc;
}

struct shadow_source shadow_source_of(const wick_light *light, wick_rect bounds)
{
    const struct disc disc = disc_of(light);
    struct shadow_source source = {
        {disc.middle}, 1, disc.middle, disc.radius, shadow_reach(light, bounds)};
    if (disc.radius == 0)
        return source;
    source.count = SOFT_SAMPLES;
    for (int i = 0; i < source.count; i++) {
        const double u = disc_points[i][0] * disc.radius, v = disc_points[i][1] * disc.radius;
        source.samples[i] = (wick_vector){disc.middle.x + u * disc.axes[0].x + v * disc.axes[1].x,
                                          disc.middle.y + u * disc.axes[0].y + v * disc.axes[1].y,
                                          disc.middle.z + u * disc.axes[0].z + v * disc.axes[1].z};
    }
    return source;
}

struct shadow_source shadow_source_at_height(const wick_light *light, wick_rect bounds, double z)
{
    struct shadow_source source = shadow_source_of(light, bounds);
    const int count = source.count;
    source.count = 0;
    source.middle.z = z;
    for (int i = 0; i < count; i++) {
        wick_vector at = {source.samples[i].x, source.samples[i].y, 0};
        if (light->type == WICK_LIGHT_DIRECTIONAL) {
            if (vector_extent(at) == 0)
                continue; /* light from straight above passes no wall */
            at = stretched(at, far_away);
        }
        source.samples[source.count++] = (wick_vector){at.x, at.y, z};
    }
    return source;
}

wick_rect shadow_source_extent(const struct shadow_source *source, wick_rect blocker, double top)
{
    const double right = blocker.x + blocker.width, bottom = blocker.y + blocker.height;
    const wick_vector middle = source->middle;
    const double size = source->size;
    /* A blocker that touches the disc can cut off a part of it. */
    if (middle.z <= top && !rect_empty(rect_within(blocker, middle.x - size, middle.y - size,
                                                   middle.x + size, middle.y + size)))
        return source->reach;
    wick_rect extent = rect_intersect(blocker, source->reach);
    for (const wick_vector *at = source->samples; at < source->samples + source->count; at++) {
        /* By similar triangles, a shadow is this many times as long as the way to the light. */
        const double length = at->z > top ? top / (at->z - top) : far_away;
        extent = rect_union(extent, rect_within(source->reach,
                                                blocker.x + fmin(blocker.x - at->x, 0) * length,
                                                blocker.y + fmin(blocker.y - at->y, 0) * length,
                                                right + fmax(right - at->x, 0) * length,
                                                bottom + fmax(bottom - at->y, 0) * length));
    }
    return extent;
}
