/* The work before and after a shadow sweep: turning maps into levels, finding the places that can
 * cast a shadow, turning counts of hidden samples into visibility, and fading it into walls. */
#ifndef KERNEL_LIGHT_BLOCKERS_H
#define KERNEL_LIGHT_BLOCKERS_H

#include "kernel/kernel.h"

enum {
    /* The level of a pixel that blocks nothing. All others are higher. */
    LEVEL_CLEAR = 0,
    LEVEL_FLOOR = 1,
    LEVEL_WALL = UINT16_MAX,
    /* How far around a pixel the kernels read, and so the clear levels on either side of a row. */
    LEVEL_MARGIN = 16,
    /* How far past the last row's margin a kernel may read. */
    LEVEL_SLACK = 2 * MAX_LANES,
    /* The pixels of a row that share one mark. */
    CELL_WIDTH = MAX_LANES
};

/* Every line from the light through a point at level z falls by at least `top - z * nearness`
 * levels from this row to the next. */
struct least_fall {
    float top, nearness;
};

/* What light loses over one pixel of wall. */
struct fade_loss {
    int straight, diagonal;
};

struct blockers_kernels {
    /* Each alpha plane may be NULL. Unless `raised`, every pixel is on the floor. */
    void (*heights)(const float *gray, const float *const alphas[2], bool raised, int count,
                    uint16_t *levels);
    void (*walls)(const float *gray, const float *alpha, int count, uint16_t *levels);
    /* Marks the cells that can cast a shadow, of `count` from `levels` on. The others are flat, or
     * fall more gently than the light does, so the rows around them hide all that they would. It
     * reads the rows before and after. */
    void (*mark)(const uint16_t *levels, ptrdiff_t stride, struct least_fall fall, int count,
                 uint8_t *marks);
    /* Replaces each count in `hidden`, with that in `more` added, by the fraction of the `samples`
     * that is left, as 0..255. */
    void (*visibility)(uint8_t *hidden, const uint8_t *more, int samples, int count);
    /* Light on its way into walls has 8 more bits than visibility, so that rounding does not add up
     * over a deep wall. This starts it from the open pixels' visibility. */
    void (*start_fade)(const uint8_t *visibility, const uint16_t *levels, int count,
                       uint16_t *light);
    /* Carries light into a row's walls from the three nearest pixels of the row `before`, and then
     * along the row, rightward if `way` is 1 and leftward if it is -1. */
    void (*carry_fade)(const uint16_t *levels, const uint16_t *before, struct fade_loss loss,
                       int count, int way, uint16_t *light);
    void (*finish_fade)(const uint16_t *light, int count, uint8_t *visibility);
};

DECLARE_KERNELS(blockers);

#endif
