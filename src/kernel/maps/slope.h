/* From heights to slopes to normals. Every plane has room for its count rounded up to MAX_LANES. */
#ifndef KERNEL_MAPS_SLOPE_H
#define KERNEL_MAPS_SLOPE_H

#include "kernel/kernel.h"

/* Slopes are three planes, `pitch` floats apart: the rise rightward, the rise downward, and a
 * weight. All three are 0 where there is no pixel. */
struct slopes {
    float *first;
    ptrdiff_t pitch;
};

/* What turns slopes into normals. */
struct slope_terms {
    float scale;
    const float *added[2]; /* further slopes that are not scaled, or NULLs */
    const float *alpha;    /* 0..1, to store in RGBA */
};

struct slope_kernels {
    /* In stored levels, so that differences are exact. NaN marks a fully transparent pixel. */
    void (*load_heights)(wick_format format, const uint8_t *pixels, int count, wick_channel channel,
                         float *heights);
    /* Each of the rows has one more height on either side. NaN is a pixel that is not there. */
    void (*measure)(const float *const rows[3], int count, wick_gradient gradient,
                    struct slopes slopes);
    /* Gives the heights themselves in the place of the first slope, so that they can be blurred. */
    void (*copy_heights)(const float *heights, int count, struct slopes slopes);
    /* With y down. */
    void (*normals)(struct slopes slopes, int count, const struct slope_terms *terms,
                    float *const normal[3]);
    /* The index of the direction that is nearest to each normal. */
    void (*nearest)(float *const normal[3], int count, const float (*directions)[3],
                    int direction_count, int32_t *indices);
    /* Writes exactly `count` pixels of RGB or RGBA. */
    void (*store)(struct slopes slopes, int count, const struct slope_terms *terms, bool green_down,
                  wick_format format, uint8_t *pixels);
};

DECLARE_KERNELS(slope);

#endif
