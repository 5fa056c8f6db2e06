#include "kernel/light/ramp.h"

#include "kernel/light/vec_levels.h"
#include "kernel/simd/vec_dither.h"
#include "kernel/simd/vec_pixels.h"
#include "kernel/simd/vec_power.h"

static void store_brightness(const float *brightness, struct range range, float exposure,
                             bool linear, uint16_t *stored)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const vfloat given = vec_load(brightness + x);
        vfloat value = vec_clamp(given * exposure, 0, 8);
        if (linear)
            value = vec_from_log(vec_log_of_ratio(value, vec_splat(1)) * (1 / 2.2f));
        const vint steps = vec_round(vec_clamp(value, 0, 2) * BRIGHTNESS_STEPS);
        vec_store_samples(WICK_GRAY16, (uint8_t *)(stored + x), range.end - x,
                          (struct vsamples){{(steps + 1) & (given != NO_VALUE)}});
    }
}

/* The least value that at least half of the lit ones do not exceed. */
INLINE vint median_of_lit(const vint values[9])
{
    vint unlit = {0}, median = (vint){0} + UINT16_MAX;
    for (int i = 0; i < 9; i++)
        unlit -= values[i] == UNLIT;
    for (int i = 0; i < 9; i++) {
        vint rank = -unlit;
#pragma GCC unroll 9
        for (int other = 0; other < 9; other++)
            rank -= values[other] <= values[i];
        median = vec_select_int((2 * rank >= 9 - unlit) & (values[i] < median), values[i], median);
    }
    return median;
}

static void find_bands(const uint16_t *stored, ptrdiff_t stride, struct range range, int y,
                       int steps, bool dither, int32_t *bands)
{
    const vfloat threshold = dither ? vec_dither_thresholds(y) : vec_splat(0.5f);
    const float scale = (float)steps / BRIGHTNESS_STEPS;
    for (int x = range.begin; x < range.end; x += LANES) {
        vint around[9];
        for (int i = 0; i < 9; i++)
            around[i] = vec_load_levels(stored + x + (i / 3 - 1) * stride + i % 3 - 1);
        const vint band = vec_truncate(vec_to_float(median_of_lit(around) - 1) * scale + threshold);
        vec_store_int(bands + x, (band + 1) & (around[4] != UNLIT));
    }
}

DEFINE_KERNELS(ramp) = {store_brightness, find_bands};
