#include "kernel/maps/channel.h"

#include "kernel/simd/vec_power.h"

static void invert(float *plane, int count)
{
    for (int at = 0; at < count; at += LANES)
        vec_store(plane + at, 1.0f - vec_load(plane + at));
}

static void threshold(float *plane, int count)
{
    for (int at = 0; at < count; at += LANES)
        vec_store(plane + at, vec_keep(vec_load(plane + at) >= 0.5f, vec_splat(1)));
}

static void fill_hidden(float *plane, const float *alpha, int count, float value)
{
    for (int at = 0; at < count; at += LANES)
        vec_store(plane + at,
                  vec_select(vec_load(alpha + at) > 0, vec_load(plane + at), vec_splat(value)));
}

static void levels(float *plane, int count, float black, float white, float gamma)
{
    for (int at = 0; at < count; at += LANES) {
        vfloat value = vec_clamp((vec_load(plane + at) - black) / (white - black), 0, 1);
        if (gamma != 1)
            value =
                vec_keep(value > 0, vec_from_log(vec_log_of_ratio(value, vec_splat(1)) / gamma));
        vec_store(plane + at, value);
    }
}

static bool is_gray(float *const rgba[4], int count)
{
    vint colored = {0};
    for (int at = 0; at < count; at += LANES) {
        const vfloat green = vec_load(rgba[1] + at);
        const vfloat tint = vec_max(vec_abs(vec_load(rgba[0] + at) - green),
                                    vec_abs(vec_load(rgba[2] + at) - green));
        /* A grey that went through 16-bit colour, as in BC1, is tinted by up to 8 levels. */
        colored |= (tint > 8.5f / 255) & (vec_load(rgba[3] + at) > 0) & lanes_before(count, at);
    }
    return !vec_any(colored);
}

DEFINE_KERNELS(channel) = {invert, threshold, fill_hidden, levels, is_gray};
