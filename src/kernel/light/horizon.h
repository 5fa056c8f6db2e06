/* The inner loops of the shadow sweep. A bundle of rays moves away from the light a row at a time,
 * and each remembers its horizon: the steepest blocker so far. A pixel above the horizons of the
 * rays on both sides of it is lit, and one below both is not. One that lies between the two tests
 * its own line against the blocker, so that edges do not snap to rays and shimmer.
 *
 * Rows and columns are the sweep's own, and heights are in levels. */
#ifndef KERNEL_LIGHT_HORIZON_H
#define KERNEL_LIGHT_HORIZON_H

#include "kernel/light/blockers.h"

enum {
    BUNDLE_RAYS = 448
};

/* The most that neighbouring rays are apart, in pixels. Under 1, so that no pixel slips between
 * two, and a vector of rays lies within a vector of pixels. */
#define RAY_SPACING 0.875

struct horizon_terrain {
    const uint16_t *levels; /* of row 0 and column 0 */
    int stride, columns, rows;
    float step;                  /* between two stored heights */
    float least_wall;            /* a lower diagonal ridge is noise, not a wall */
    float float_error;           /* how far a blocker must rise above a line to cut it */
    float least_cliff;           /* a lower drop is rounding or noise */
    int first_row;               /* of the sweep */
    int light_row, light_column; /* this pixel blocks nothing */
};

/* Ray i crosses a row at column `first + i * spacing`. */
struct ray_crossing {
    float first, spacing;
};

/* A level in some row has the elevation `(level - drop) * gain`, which is the same all along any
 * line from the light. */
struct elevation_scale {
    float drop, gain;
};

struct ray_bundle {
    /* The spare vector lets a load start at any ray. */
    _Alignas(64) float horizon[BUNDLE_RAYS + MAX_LANES];
    float blocker_row[BUNDLE_RAYS + MAX_LANES];
};

/* From one row to the next. */
struct horizon_step {
    int row;
    struct elevation_scale at_row, halfway; /* with the float error added to the drop */
    struct ray_crossing here, next;
};

/* A run of pixels that lie between the bundle's first and last rays. */
struct horizon_span {
    int row, column, count;
    struct ray_crossing rays;
    struct elevation_scale scale;
    float distance;                  /* in rows from the light */
    float light_column, light_level; /* each divided by `distance` */
    /* A pixel between two rays goes by the nearer one if its blocker is before this row. */
    float far_row;
    ptrdiff_t levels_ahead, counts_ahead; /* from a pixel to the one a few rows on */
};

struct horizon_kernels {
    void (*start)(int row, struct ray_bundle *rays);
    /* Raises the horizons of the rays from `first` up to `end` over one row. */
    void (*advance)(const struct horizon_terrain *terrain, const struct horizon_step *step,
                    int first, int end, struct ray_bundle *rays);
    /* Adds 1 to the count of each pixel that is hidden. Returns false if no ray can hide a pixel in
     * this row or a later one, until the rays are advanced again. */
    bool (*look)(const struct horizon_terrain *terrain, const struct horizon_span *span,
                 const struct ray_bundle *rays, uint8_t *counts);
};

DECLARE_KERNELS(horizon);

#endif
