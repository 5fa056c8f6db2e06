/* The constants here were chosen on sprites whose normal maps were painted or rendered, by the mean
 * angle to those maps and by eye. Nothing has a hard threshold but the silhouette, so a small
 * change from one frame to the next makes a small change in the normals. */
#include "kernel/maps/balloon.h"

#include "kernel/maps/vec_stencil.h"
#include "kernel/simd/vec_pixels.h"

#include <math.h>

/* Keeps the noise in nearly black colours from counting as edges. */
#define DARK_OFFSET 0.03f
/* The differences in features at which an edge starts to cut, and cuts fully. */
#define WEAKEST_EDGE 0.04f
#define STRONGEST_EDGE 0.21f

INLINE void features_as(wick_format format, const uint8_t *pixels, int count,
                        float *const features[COLOR_FEATURES])
{
    for (int x = 0; x < count; x += LANES) {
        const struct vsamples samples =
            vec_load_samples(format, pixels + (ptrdiff_t)x * format_bytes(format), count - x);
        const vfloat red = vec_from_sample(format, samples.channel[0]);
        const vfloat green = vec_from_sample(format, samples.channel[1]);
        const vfloat blue = vec_from_sample(format, samples.channel[2]);
        const vfloat luma = vec_luma(red, green, blue);
        /* The root makes dark ink stand out, and the division makes shades of one hue alike. */
        const vfloat lightness = 2.0f * vec_sqrt(luma + DARK_OFFSET);
        const vfloat scale = 0.7f / (vec_max(vec_max(red, green), blue) + DARK_OFFSET);
        const vint inside = samples.channel[3] > format_max(format) / 2;
        vec_store(features[0] + x, vec_select(inside, lightness, vec_splat(NAN)));
        vec_store(features[1] + x, (red - luma) * scale);
        vec_store(features[2] + x, (blue - luma) * scale);
    }
}

static void features(wick_format format, const uint8_t *pixels, int count,
                     float *const rows[COLOR_FEATURES])
{
    WITH_FORMAT(format, features_as, pixels, count, rows);
}

/* A pixel near the one at hand: `row` is 0 to 2, and `column` is -1 to 1. */
struct neighbor {
    int row, column;
};

INLINE vfloat difference(const float *const rows[3], int x, struct neighbor from, bool downward)
{
    return vec_load(rows[from.row + downward] + x + from.column + !downward) -
           vec_load(rows[from.row] + x + from.column);
}

INLINE vint is_joined(const struct feature_rows *features, int x, struct neighbor from,
                      bool downward)
{
    return vec_abs(difference(features->rows[0], x, from, downward)) >= 0.0f;
}

/* Between a pixel and the next one rightward or downward. Averaging along the edge, as Sobel's
 * operator does, keeps specks and dither from cutting. */
INLINE vint weight_between(const struct feature_rows *features, int x, struct neighbor from,
                           bool downward, bool cuts)
{
    const vint joined = is_joined(features, x, from, downward);
    if (!cuts)
        return joined & STENCIL_WEIGHT_ONE;
    const struct neighbor before = {from.row - !downward, from.column - downward};
    const struct neighbor after = {from.row + !downward, from.column + downward};
    const vint has_before = is_joined(features, x, before, downward);
    const vint has_after = is_joined(features, x, after, downward);
    vfloat squared = {0};
#pragma GCC unroll 3
    for (int i = 0; i < COLOR_FEATURES; i++) {
        const float *const *rows = features->rows[i];
        const vfloat mean = 0.5f * difference(rows, x, from, downward) +
                            0.25f * (vec_keep(has_before, difference(rows, x, before, downward)) +
                                     vec_keep(has_after, difference(rows, x, after, downward)));
        squared += mean * mean;
    }
    const vfloat cut =
        vec_clamp((vec_sqrt(squared) - WEAKEST_EDGE) * (1 / (STRONGEST_EDGE - WEAKEST_EDGE)), 0, 1);
    return joined & vec_round((1.0f - cut * cut) * (float)STENCIL_WEIGHT_ONE);
}

INLINE void equation_with(bool cuts, struct feature_rows features, int count, int32_t *stencils,
                          float *source)
{
    for (int x = 0; x < count; x += LANES) {
        const vint inside = (vec_load(features.rows[0][1] + x) >= 0.0f) & lanes_before(count, x);
        vint stencil = {0};
        if (vec_any(inside)) {
            const vint left = weight_between(&features, x, (struct neighbor){1, -1}, false, cuts);
            const vint right = weight_between(&features, x, (struct neighbor){1, 0}, false, cuts);
            const vint up = weight_between(&features, x, (struct neighbor){0, 0}, true, cuts);
            const vint down = weight_between(&features, x, (struct neighbor){1, 0}, true, cuts);
            /* What is cut from a weight ties the pixel to 0 at half the distance, so it counts
             * double, which is just the ratio of the two units. */
            const vint ground = 4 * STENCIL_WEIGHT_ONE - (left + right + up + down);
            stencil = inside & stencil_of(left, right, up, down, ground);
        }
        vec_store_int(stencils + x, stencil);
        vec_store(source + x, vec_keep(inside, vec_splat(4)));
    }
}

static void equation(const struct feature_rows *features, int count, bool cuts, int32_t *stencils,
                     float *source)
{
    if (cuts)
        equation_with(true, *features, count, stencils, source);
    else
        equation_with(false, *features, count, stencils, source);
}

/* Points uphill, and its length is the sine of the surface's angle. */
struct tilt {
    vfloat x, y;
};

INLINE vfloat rise_toward(vfloat own, vfloat neighbor, vfloat weight)
{
    return weight * (neighbor - own) - 2.0f * (1.0f - weight) * own;
}

/* Of the surface sqrt(u + softening), which flattens whatever has a u well under that. */
INLINE struct tilt tilt_of(vfloat u, struct sides next, struct sides weights, vfloat softening)
{
    const vfloat across =
        rise_toward(u, next.right, weights.right) - rise_toward(u, next.left, weights.left);
    const vfloat down =
        rise_toward(u, next.down, weights.down) - rise_toward(u, next.up, weights.up);
    const vfloat scale =
        1.0f / vec_sqrt(across * across + down * down + 16.0f * (vec_abs(u) + softening));
    return (struct tilt){across * scale, down * scale};
}

/* A pixel just outside the silhouette gets a tilt too, so that a soft edge has no flat halo. */
INLINE struct tilt body_tilt(const struct balloon_rows *rows, int x)
{
    const struct sides next = load_sides(rows->body, x);
    const vfloat one = vec_splat(1);
    const struct sides inside = {vec_keep(next.left != 0, one), vec_keep(next.right != 0, one),
                                 vec_keep(next.up != 0, one), vec_keep(next.down != 0, one)};
    return tilt_of(vec_load(rows->body[1] + x), next, inside, vec_splat(0.25f));
}

/* Artists draw most things flatter in the middle than a balloon is. A ball keeps its full curve,
 * and a slab only its rim. */
INLINE vfloat body_profile(const struct balloon_rows *rows, int x, struct tilt tilt)
{
    const vfloat usual = 0.13f + 0.72f * vec_sqrt(tilt.x * tilt.x + tilt.y * tilt.y);
    const vfloat peak = vec_load(rows->peak + x);
    /* The outermost pixels have a u of about 1.25 sqrt(peak). */
    const vfloat inward = (vec_load(rows->body[1] + x) - 1.5f * vec_sqrt(peak)) * 4.0f / peak;
    return (usual + (0.95f - usual) * vec_load(rows->ball + x)) *
           (1.0f - 0.9f * vec_load(rows->slab + x) * vec_clamp(inward, 0, 1));
}

INLINE struct tilt tilt_at(const struct balloon_rows *rows, int x)
{
    const struct tilt body = body_tilt(rows, x);
    vfloat body_weight = body_profile(rows, x, body) * rows->body_weight;
    if (!rows->parts[1])
        return (struct tilt){body.x * body_weight, body.y * body_weight};
    const vfloat whole = vec_load(rows->body[1] + x), u = vec_load(rows->parts[1] + x);
    /* What is tiny beside its shape is texture, and not a part. */
    const vfloat softening = 1.0f + 0.015f * vec_load(rows->peak + x);
    const struct tilt part = tilt_of(u, load_sides(rows->parts, x),
                                     stencil_weights(vec_load_int(rows->stencils + x)), softening);
    /* A part shows as far as the cuts have lowered it, so a speck does not dent all around it. */
    const vfloat lowered = vec_clamp(1.0f - u / whole, 0, 1), shown = lowered * lowered * lowered;
    const vfloat ball = vec_load(rows->ball + x);
    const vfloat part_weight = shown * (0.52f - 0.3f * ball);
    body_weight *= 1.0f - shown * (0.18f - 0.18f * ball);
    return (struct tilt){body.x * body_weight + part.x * part_weight,
                         body.y * body_weight + part.y * part_weight};
}

static void slopes(const struct balloon_rows *rows, int count, float *across, float *down)
{
    const struct balloon_rows own = *rows;
    for (int x = 0; x < count; x += LANES) {
        const struct tilt tilt = tilt_at(&own, x);
        /* This holds the rim to 75 degrees. */
        const vfloat cosine =
            vec_sqrt(vec_max(1.0f - (tilt.x * tilt.x + tilt.y * tilt.y), vec_splat(0.07f)));
        vec_store(across + x, tilt.x / cosine);
        vec_store(down + x, tilt.y / cosine);
    }
}

DEFINE_KERNELS(balloon) = {features, equation, slopes};
