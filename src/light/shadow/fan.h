/* The two diagonals through a point light cut the window into four fans. Each has axes of its own:
 * rows count away from the light, and columns run across. Rays are evenly spaced along a fan's last
 * row, and everything is measured from there, so a light 1e30 away is as exact as a near one. */
#ifndef LIGHT_SHADOW_FAN_H
#define LIGHT_SHADOW_FAN_H

#include "base/maths.h"
#include "kernel/light/horizon.h"
#include "light/shadow/levels.h"

enum {
    FANS = 4,
    /* Neighbouring bundles share a ray. */
    BUNDLE_GAPS = BUNDLE_RAYS - 1,
    /* Further than any row or column, and safe to add to one. */
    FAR_OUTSIDE = 1 << 20
};

/* The light's own row counts as at least this far in front of it. */
#define LEAST_DISTANCE (1.0 / 1024)

struct fan {
    struct horizon_terrain terrain;
    bool sideways;     /* its rows are the window's columns */
    int sign;          /* of its rows */
    wick_vector light; /* column, row and level */
    wick_rect area;    /* in columns and rows */
    int left, right;   /* row r holds the columns from `left - r` up to, but not, `right + r` */
    int first_row, last_row;
    double depth;           /* from the light to the last row */
    int first_ray, end_ray; /* those that can matter to the area; ray 0 ends in column 0 */
    int first_bundle, bundles;
};

/* Fan `index` of a light that shines over `reach`, of which `area` is wanted. All three count from
 * the corner of the levels' window. */
struct fan fan_lay_out(const struct shadow_levels *levels, wick_vector light, wick_rect reach,
                       wick_rect area, int index);

static inline int bounded_int(double value)
{
    return (int)clamp_double(value, -FAR_OUTSIDE, FAR_OUTSIDE);
}

static inline double fan_distance_to(const struct fan *fan, double row)
{
    return max_double(row - fan->light.y, LEAST_DISTANCE);
}

/* What lies at `end` in the last row, and in line with the light, lies at
 * `end * scale + light * pull` in this one. */
struct perspective {
    double scale, pull;
};

static inline struct perspective fan_perspective(const struct fan *fan, double row)
{
    const double scale = fan_distance_to(fan, row) / fan->depth;
    return (struct perspective){scale,
                                scale < 0.5 ? 1 - scale : (fan->last_row - row) / fan->depth};
}

#endif
