#include "kernel/maps/integrate.h"

#include "kernel/maps/vec_stencil.h"
#include "kernel/maps/vec_vectors.h"

#include <math.h>

static void slopes(const struct vector_span *span, int count, bool green_down, float least,
                   float *across, float *down)
{
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vfloat squared = vec3_dot(v, v);
        /* This leaves out black, white, grey and magenta, which are backgrounds. */
        const vint valid = (vec_load(span->alpha + at) > 0) & (v.z > -0.5f) &
                           (squared > SHORTEST_VALID_SQUARED) & (squared < 2.5f);
        /* A normal that faces sideways has no finite slope, so Z is held to about 84 degrees. */
        const vfloat factor =
            vec_select(valid, 1.0f / vec_max(v.z, vec_splat(0.1f)), vec_splat(NAN));
        vec_store(across + at, vec_keep(vec_abs(v.x) > least, -v.x) * factor);
        vec_store(down + at, vec_keep(vec_abs(v.y) > least, green_down ? -v.y : v.y) * factor);
    }
}

static void equation(const float *const across[3], const float *const down[3], int count,
                     int32_t *stencils, float *source)
{
    for (int x = 0; x < count; x += LANES) {
        const vfloat own_across = vec_load(across[1] + x), own_down = vec_load(down[1] + x);
        const struct sides sums = {
            own_across + vec_load(across[1] + x - 1), own_across + vec_load(across[1] + x + 1),
            own_down + vec_load(down[0] + x), own_down + vec_load(down[2] + x)};
        const vint within = lanes_before(count, x);
        const vint left = within & (vec_abs(sums.left) >= 0),
                   right = within & (vec_abs(sums.right) >= 0);
        const vint up = within & (vec_abs(sums.up) >= 0),
                   below = within & (vec_abs(sums.down) >= 0);
        vec_store_int(stencils + x,
                      stencil_of(left & STENCIL_WEIGHT_ONE, right & STENCIL_WEIGHT_ONE,
                                 up & STENCIL_WEIGHT_ONE, below & STENCIL_WEIGHT_ONE, (vint){0}));
        vec_store(source + x, 0.5f * ((vec_keep(left, sums.left) - vec_keep(right, sums.right)) +
                                      (vec_keep(up, sums.up) - vec_keep(below, sums.down))));
    }
}

DEFINE_KERNELS(integrate) = {slopes, equation};
