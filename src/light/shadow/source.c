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
static const double sixteen_points[16][2] = {
    {-0.453, -0.066}, {-0.847, -0.138}, {-0.577, -0.588}, {-0.062, -0.254},
    {-0.166, -0.698}, {0.234, -0.835},  {0.347, -0.335},  {0.699, -0.459},
    {0.858, 0.059},   {0.558, 0.256},   {0.150, 0.135},   {0.474, 0.713},
    {0.069, 0.575},   {-0.239, 0.844},  {-0.334, 0.338},  {-0.712, 0.453}};
static const double thirty_two_points[32][2] = {
    {-0.427, -0.070}, {-0.898, -0.177}, {-0.600, -0.269}, {-0.671, -0.547}, {-0.313, -0.424},
    {-0.389, -0.812}, {-0.159, -0.663}, {-0.015, -0.232}, {0.068, -0.902},  {0.126, -0.488},
    {0.334, -0.735},  {0.665, -0.616},  {0.417, -0.380},  {0.741, -0.313},  {0.481, -0.118},
    {0.898, -0.023},  {0.209, 0.052},   {0.555, 0.170},   {0.819, 0.361},   {0.592, 0.545},
    {0.285, 0.322},   {0.389, 0.815},   {0.167, 0.669},   {0.018, 0.425},   {-0.083, 0.908},
    {-0.233, 0.606},  {-0.489, 0.734},  {-0.270, 0.282},  {-0.738, 0.482},  {-0.544, 0.237},
    {-0.117, 0.025},  {-0.817, 0.136}};

/* Larger sets follow Vogel's sunflower spiral, which by then is nearly as even. */
static wick_vector disc_point(int index, int count)
{
    if (count <= 32) {
        const double *point = (count == 16 ? sixteen_points : thirty_two_points)[index];
        return (wick_vector){point[0], point[1]};
    }
    const double golden_turns = 0.3819660112501051, radius = sqrt((index + 0.5) / count);
    return (wick_vector){radius * maths_cosine(index * golden_turns),
                         radius * maths_sine(index * golden_turns)};
}

/* The share of a picture that lies in penumbra grows with the angle that the light takes up, seen
 * from a typical pixel. So a light gets 16 samples for each degree of its radius, which keeps the
 * mean error near 1 level. Its position plays no part, or shadows would jump as it moved. */
static int sample_count(const wick_light *light, wick_rect bounds)
{
    const bool is_sun = light->type == WICK_LIGHT_DIRECTIONAL;
    const double degrees_a_radian = 57.3, distance = sqrt((double)rect_area(bounds)) / 4;
    const double degrees = is_sun ? light->size : light->size / distance * degrees_a_radian;
    /* Only a tiny light has no penumbra so wide that 16 samples would show as bands in it. */
    const double least = light->size <= (is_sun ? 0.5 : 2) ? 1 : 2;
    return 16 * (int)clamp_double(ceil(degrees), least, MOST_SAMPLES / 16.0);
}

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
    source.count = sample_count(light, bounds);
    for (int i = 0; i < source.count; i++) {
        const wick_vector point = disc_point(i, source.count);
        const double u = point.x * disc.radius, v = point.y * disc.radius;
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
    const double size = DETOUR_RADII * source->size;
    /* A blocker in or near the disc can cut off a part of it. */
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
