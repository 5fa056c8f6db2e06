#include "kernel/maps/channel.h"

#include "kernel/simd/vec.h"

static void invert(float *plane, int count)
{
    for (int at = 0; at < count; at += LANES)
        vec_store(plane + at, 1.0f - vec_load(plane + at));
}

static void threshold(float *plane, const float *coverage, int count)
{
    for (int at = 0; at < count; at += LANES) {
        vint on = vec_load(plane + at) >= 0.5f;
        if (coverage)
            on &= vec_load(coverage + at) > 0;
        vec_store(plane + at, vec_keep(on, vec_splat(1)));
    }
}

DEFINE_KERNELS(channel) = {invert, threshold};
