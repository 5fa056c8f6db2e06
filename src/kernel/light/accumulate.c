#include "kernel/light/accumulate.h"

#include "kernel/light/vec_span.h"
#include "kernel/simd/vec_pixels.h"

/* A response with its colours spread over the lanes once, rather than for every vector. */
struct broadcast {
    struct vec3 diffuse, specular;
    const uint32_t *packed;
};

INLINE void add_responses_as(struct span *span, struct range range,
                             const struct response *responses, int count, bool has_specular,
                             const float *ambient)
{
    struct broadcast lights[MAX_RESPONSES];
    for (int i = 0; i < count; i++)
        lights[i] = (struct broadcast){vec3_splat(responses[i].diffuse),
                                       vec3_splat(responses[i].specular), responses[i].packed};
    for (int x = range.begin; x < range.end; x += LANES) {
        struct vec3 diffuse = ambient ? vec3_splat(ambient) : vec3_load(span->diffuse, x);
        struct vec3 specular = {{0}, {0}, {0}};
        if (has_specular && !ambient)
            specular = vec3_load(span->specular, x);
#pragma GCC unroll 8
        for (int i = 0; i < count; i++) {
            const vuint packed = (vuint)vec_load_int(lights[i].packed + (x - range.begin));
            diffuse = vec3_add(
                diffuse, vec3_scale(lights[i].diffuse, vec_to_float((vint)(packed & 0xffff))));
            if (has_specular)
                specular = vec3_add(
                    specular, vec3_scale(lights[i].specular, vec_to_float((vint)(packed >> 16))));
        }
        vec3_store(span->diffuse, x, diffuse);
        if (has_specular)
            vec3_store(span->specular, x, specular);
    }
}

static void add_responses(struct span *span, struct range range, const struct response *responses,
                          int count, bool has_specular, const float *ambient)
{
    if (!has_specular)
        add_responses_as(span, range, responses, count, false, ambient);
    else if (count == 0 && ambient)
        add_responses_as(span, range, responses, 0, true, ambient);
    else if (count == 1 && !ambient)
        add_responses_as(span, range, responses, 1, true, NULL);
    else if (count == MAX_RESPONSES)
        add_responses_as(span, range, responses, MAX_RESPONSES, true, ambient);
    else
        add_responses_as(span, range, responses, count, true, ambient);
}

INLINE void add_term(plane sums[3], int x, struct vec3 color, const float *weights,
                     const struct vec3 *tint)
{
    const struct vec3 light = vec3_scale(color, vec_load(weights + x));
    vec3_store(sums, x, vec3_add(vec3_load(sums, x), tint ? vec3_multiply(light, *tint) : light));
}

static void add_weighted(plane sums[3], struct range range, const float color[3],
                         const float *weights, plane tint[3])
{
    const struct vec3 spread = vec3_splat(color);
    for (int x = range.begin; x < range.end; x += LANES)
        add_term(sums, x, spread, weights, tint ? (struct vec3[]){vec3_load(tint, x)} : NULL);
}

INLINE void add_both(struct span *span, struct range range, struct vec3 diffuse,
                     struct vec3 specular, bool tinted)
{
    for (int x = range.begin; x < range.end; x += LANES) {
        const struct vec3 *tint = tinted ? (struct vec3[]){vec3_load(span->tint, x)} : NULL;
        add_term(span->diffuse, x, diffuse, span->diffuse_weight, tint);
        add_term(span->specular, x, specular, span->specular_weight, tint);
    }
}

static void add_weights(struct span *span, struct range range, const float diffuse[3],
                        const float specular[3], bool tinted)
{
    if (tinted)
        add_both(span, range, vec3_splat(diffuse), vec3_splat(specular), true);
    else
        add_both(span, range, vec3_splat(diffuse), vec3_splat(specular), false);
}

static void add_visibility(plane sums[3], struct range range, const uint8_t *visibility,
                           float weight)
{
    for (int x = range.begin; x < range.end; x += LANES, visibility += LANES) {
        const vint sample = vec_load_samples(WICK_GRAY8, visibility, LANES).channel[0];
        const vfloat sum = vec_load(sums[0] + x) + vec_from_sample(WICK_GRAY8, sample) * weight;
        vec3_store(sums, x, (struct vec3){sum, sum, sum});
    }
}

DEFINE_KERNELS(accumulate) = {add_responses, add_weighted, add_weights, add_visibility};
