/* The inner loops of the shadow sweep. A bundle of rays moves away from the light a row at a time,
 * and each remembers its horizon: the steepest blocker so far. A pixel above the horizons of the
 * rays on both sides of it is lit, and one below both is not. One that lies between the two tests
 * its own line against the blocker, so that edges do not snap to rays and shimmer.
 *
 * Rows and columns are the sweep's own, and heights are in levels. */
#ifndef KERNEL_LIGHT_HORIZON_H
#define KERNEL_LIGHT_HORIZON_H

#include "kernel/kernel.h"

enum {
    BUNDLE_RAYS = 256,
    /* The level of a pixel that blocks nothing. All others are higher. */
    LEVEL_CLEAR = 0,
    /* How far around a pixel the kernels read, and so the clear levels on either side of a row. */
    LEVEL_MARGIN = 16,
    /* How far past the last row's margin a kernel may read. */
    LEVEL_SLACK = 2 * MAX_LANES
};

/* The most that neighbouring rays are apart, in pixels. Under 1, so that no pixel slips between
 * two, and a vector of rays lies within a vector of pixels. */
#define RAY_SPACING 0.875

struct horizon_ground {
    const uint16_t *levels; /* of row 0 and column 0 */
    int stride, columns, rows;
    float step;                  /* between two stored heights */
    float least_wall;            /* a diagonal ridge that is lower is only grain */
    float float_error;           /* how far a blocker must rise above a line to cut it */
    float least_cliff;           /* more than rounding or grain makes */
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
    _Alignas(64) float horizon[BUNDLE_RAYS];
    float blocker_row[BUNDLE_RAYS];
    float column[BUNDLE_RAYS]; /* of the pixel that the ray is in */
};

/* From one row to the next. */
struct horizon_step {
    int row, rows_left;
    int first_ray, end_ray;                 /* the others may be left behind */
    struct elevation_scale at_row, halfway; /* with the float error added to the drop */
    struct ray_crossing here, next;
};

/* A run of pixels that lie between the bundle's first and last rays. */
struct horizon_span {
    int row, column, count;
    struct ray_crossing rays;
    struct elevation_scale scale;
    float distance;                              /* in rows from the light */
    float light_column, light_level, light_size; /* each divided by `distance` */
};

struct horizon_kernels {
    /* Turns grey values, times `sign`, into levels. Each alpha plane may be NULL. */
    void (*levels)(const float *gray, const float *const alphas[2], float sign, int count,
                   uint16_t *levels);
    void (*start)(const struct horizon_ground *ground, int row, struct ray_crossing crossing,
                  struct ray_bundle *rays);
    void (*advance)(const struct horizon_ground *ground, const struct horizon_step *step,
                    struct ray_bundle *rays);
    /* Writes 255 for a lit pixel. A hidden one gets 0, or with `soft` the code of its penumbra.
     * `seen` needs room for a whole number of vectors. */
    void (*look)(const struct horizon_ground *ground, const struct horizon_span *span,
                 const struct ray_bundle *rays, bool soft, uint8_t *seen);
};

DECLARE_KERNELS(horizon);

#endif
