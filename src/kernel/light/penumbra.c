#include "kernel/light/penumbra.h"

#include "kernel/simd/vec_pixels.h"

INLINE vfloat load_values(const uint8_t *from)
{
    return vec_to_float(vec_load_samples(WICK_GRAY8, from, LANES).channel[0]);
}

static void smooth(const uint8_t *from, ptrdiff_t apart, struct smoothing_limits limits, int count,
                   uint8_t *to)
{
    const float by_slope = 2 / limits.slope, by_bend = 2 / limits.bend;
    for (int x = 0; x < count; x += LANES) {
        vfloat value = load_values(from + x);
        const vint partial = (value > 0) & (value < 255);
        if (vec_any(partial)) {
            const vfloat before = load_values(from + x - apart) - value;
            const vfloat after = load_values(from + x + apart) - value;
            const vfloat slope = vec_max(vec_abs(before), vec_abs(after));
            const vfloat bend = vec_abs(before + after);
            const vfloat weight = vec_clamp(2 - vec_max(slope * by_slope, bend * by_bend), 0, 1);
            value += vec_keep(partial, (before + after) * weight * (1.0f / 3));
        }
        vec_store_samples(WICK_GRAY8, to + x, count - x, (struct vsamples){{vec_round(value)}});
    }
}

DEFINE_KERNELS(penumbra) = {smooth};
