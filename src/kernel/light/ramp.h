/* The bands of light that move pixels along their colour ramps. */
#ifndef KERNEL_LIGHT_RAMP_H
#define KERNEL_LIGHT_RAMP_H

#include "kernel/light/span.h"

enum {
    /* Brightness is stored as 1 more than this many steps for each unit, up to 2 units. */
    BRIGHTNESS_STEPS = 16384,
    /* The stored brightness, and the band, of a pixel that light does not affect. */
    UNLIT = 0
};

/* `stored` is at column 0 of the span. */
struct ramp_kernels {
    /* Stores `brightness * exposure`, with a gamma of 2.2 if it is linear. NO_VALUE becomes UNLIT.
     */
    void (*store_brightness)(const float *brightness, struct range range, float exposure,
                             bool linear, uint16_t *stored);
    /* Takes the median of the 3x3 pixels around each, so that no lone pixel falls into a band of
     * its own, and writes 1 more than the number of its band. There are `steps` bands a unit. */
    void (*find_bands)(const uint16_t *stored, ptrdiff_t stride, struct range range, int y,
                       int steps, bool dither, int32_t *bands);
};

DECLARE_KERNELS(ramp);

#endif
