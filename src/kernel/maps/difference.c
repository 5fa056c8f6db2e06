#include "kernel/maps/difference.h"

#include "kernel/simd/vec3.h"

INLINE vfloat sample_gap(const struct color_span *a, const struct color_span *b, int channel,
                         int at)
{
    const vfloat gap = vec_load(a->channels[channel] + at) - vec_load(b->channels[channel] + at);
    return vec_to_float(vec_round(vec_abs(gap) * 65535.0f));
}

INLINE struct vec3 normal_at(const struct color_span *span, int at)
{
    return vec3_unit((struct vec3){vec_load(span->channels[0] + at) - 0.5f,
                                   vec_load(span->channels[1] + at) - 0.5f,
                                   vec_load(span->channels[2] + at) - 0.5f});
}

/* Unlike a cosine, a chord keeps its precision at small angles. */
INLINE vfloat chord_at(const struct color_span *a, const struct color_span *b, int at)
{
    const struct vec3 between =
        vec3_add(normal_at(a, at), vec3_scale(normal_at(b, at), vec_splat(-1)));
    return vec_sqrt(vec3_dot(between, between));
}

INLINE void raise_to(float *most, vfloat values)
{
    for (int lane = 0; lane < LANES; lane++)
        *most = values[lane] > *most ? values[lane] : *most;
}

static int compare(const struct color_span *a, const struct color_span *b, int count,
                   struct distance allowed, struct distance *worst, int32_t *differs)
{
    vint total = {0};
    vfloat worst_samples = {0}, worst_chord = {0};
    for (int at = 0; at < count; at += LANES) {
        const vint shows =
            (vec_load(a->channels[3] + at) > 0) & (vec_load(b->channels[3] + at) > 0);
        vfloat samples = sample_gap(a, b, 3, at), chord = {0};
        if (allowed.chord > 0)
            chord = vec_keep(shows, chord_at(a, b, at));
        else
            for (int channel = 0; channel < 3; channel++)
                samples = vec_max(samples, vec_keep(shows, sample_gap(a, b, channel, at)));
        const vint over =
            lanes_before(count, at) & ((samples > allowed.samples) | (chord > allowed.chord));
        worst_samples = vec_max(worst_samples, vec_keep(over, samples));
        worst_chord = vec_max(worst_chord, vec_keep(over, chord));
        vec_store_int(differs + at, over);
        total -= over;
    }
    raise_to(&worst->samples, worst_samples);
    raise_to(&worst->chord, worst_chord);
    return (int)vec_sum_lanes((vuint)total);
}

DEFINE_KERNELS(difference) = {compare};
