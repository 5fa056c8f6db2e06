/* The inner loops of the rules of `wick check`, other than those for normals. */
#ifndef KERNEL_MAPS_INSPECT_H
#define KERNEL_MAPS_INSPECT_H

#include "kernel/kernel.h"

struct bounds {
    float low, high; /* both included */
};

/* Planes are as pixel_kernels loads them, of up to SPAN pixels. */
struct inspect_kernels {
    /* Clears each of `chosen` (0 or -1) whose value is out of bounds, and counts those left.
     * With `from_all`, it starts as if all were set. */
    int (*narrow)(const float *plane, struct bounds bounds, int count, bool from_all,
                  int32_t *chosen);
    void (*weigh)(float *plane, const float *weights, int count);
    /* Adds how far each value is from the one in `other` to `gaps`, in 65,535ths; returns the sum.
     */
    uint32_t (*add_gaps)(const float *plane, const float *other, int count, uint32_t *gaps);
    /* A hash of which pixels of a row are at least half opaque. Pixels are
     * numbered from `first`, and one that is opaque adds nothing. */
    uint32_t (*hash_silhouette)(wick_format format, const uint8_t *pixels, int count,
                                uint32_t first);
};

DECLARE_KERNELS(inspect);

#endif
