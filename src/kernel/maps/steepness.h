/* How steep a picture is, from slopes that are sorted into bins. */
#ifndef KERNEL_MAPS_STEEPNESS_H
#define KERNEL_MAPS_STEEPNESS_H

#include "kernel/maps/slope.h"

enum {
    /* Bins for the square of a slope in full scales per pixel: equal parts of each power of two, up
     * to 2. Bin 0 takes all that is too gentle for any strength to raise. */
    STEEPNESS_STEP_BITS = 7,
    STEEPNESS_POWERS = 48,
    STEEPNESS_BINS = STEEPNESS_POWERS << STEEPNESS_STEP_BITS
};

/* The pixels in each bin. Counts, unlike sums of floats, come out the same in any order. */
struct steepness {
    uint32_t pixels[STEEPNESS_BINS + MAX_LANES]; /* the last are written but never used */
};

/* The bins from 1 up that have pixels, in order. */
struct used_bins {
    int count;
    uint32_t pixels; /* in all of them */
    uint16_t bins[STEEPNESS_BINS];
};

struct total_tilt {
    double radians, growth; /* the second is for each unit of strength */
};

/* `scale` turns slopes into full scales per pixel. */
struct steepness_kernels {
    /* `count` is up to SPAN. */
    void (*count)(struct slopes slopes, int count, float scale, struct steepness *steepness);
    /* The sum of the numbers of the pixels' bins. */
    uint32_t (*sum_bins)(struct slopes slopes, int count, float scale);
    void (*list)(const struct steepness *steepness, struct used_bins *used);
    struct total_tilt (*tilt)(const struct steepness *steepness, const struct used_bins *used,
                              double strength);
};

DECLARE_KERNELS(steepness);

#endif
