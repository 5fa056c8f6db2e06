#include "kernel/maps/bevel.h"

#include "kernel/simd/vec.h"

#include <math.h>

#define TILT_UNIT 32000.0f

/* In 1 / TILT_UNIT. */
struct tilt {
    vfloat x, y;
};

INLINE struct tilt unpack(vint word)
{
    return (struct tilt){vec_to_float((vint)((vuint)word << 16) >> 16), vec_to_float(word >> 16)};
}

INLINE vint pack(struct tilt tilt)
{
    return (vec_round(tilt.x) & 0xffff) | (vint)((vuint)vec_round(tilt.y) << 16);
}

INLINE struct tilt minus(struct tilt a, struct tilt b)
{
    return (struct tilt){a.x - b.x, a.y - b.y};
}

INLINE vfloat square(struct tilt tilt)
{
    return tilt.x * tilt.x + tilt.y * tilt.y;
}

/* The silhouette runs between pixels. */
INLINE vfloat from_silhouette(vfloat distance)
{
    return distance - 0.5f;
}

INLINE vfloat rise(const float *from, const float *to)
{
    return vec_load(to) - vec_load(from);
}

/* A round tilt is the sine of the surface's angle, and so falls evenly across a quarter circle.
 * That is why it can be averaged and keep its shape. A linear one is the slope. */
INLINE vfloat tilt_length(vfloat distance, struct bevel_profile profile)
{
    const vfloat to_top = profile.width - from_silhouette(distance);
    return vec_clamp(profile.shape == WICK_BEVEL_ROUND ? to_top / profile.width : to_top + 0.5f, 0,
                     1);
}

static void tilt(const float *const distances[3], int count, const struct bevel_profile *profile,
                 int32_t *tilts)
{
    for (int x = 0; x < count; x += LANES) {
        const float *above = distances[0] + x, *here = distances[1] + x, *below = distances[2] + x;
        const vfloat distance = vec_load(here);
        vint word = {0};
        if (vec_any(distance > 0.0f)) {
            /* Scharr's weights. Only on a ridge, where slopes cancel, is the result left short. */
            const struct tilt uphill = {
                (rise(above - 1, above + 1) + rise(below - 1, below + 1)) * (3.0f / 32) +
                    rise(here - 1, here + 1) * (10.0f / 32),
                (rise(above - 1, below - 1) + rise(above + 1, below + 1)) * (3.0f / 32) +
                    rise(above, below) * (10.0f / 32)};
            const vfloat factor = tilt_length(distance, *profile) * TILT_UNIT /
                                  vec_max(vec_sqrt(square(uphill)), vec_splat(0.7f));
            word = pack((struct tilt){uphill.x * factor, uphill.y * factor}) & (distance > 0.0f);
        }
        vec_store_int(tilts + x, word);
    }
}

/* 1 where the radius is the step or more, down to 0 where it is half. */
INLINE vfloat weight_by_distance(vfloat distance, struct bevel_profile profile, float per_step)
{
    const vfloat outer = from_silhouette(distance);
    const vfloat radius =
        vec_min(outer * profile.outer_fraction, (profile.width - outer) * profile.inner_fraction);
    return vec_clamp(vec_max(radius, vec_splat(profile.least_radius)) * (2 * per_step) - 1.0f, 0,
                     1);
}

/* For a tap, `change` is its tilt less the centre's. For the centre, it is the tilt itself. */
struct tap {
    struct tilt change;
    vfloat distance, weight;
};

INLINE struct tap load_tap(struct bevel_taps taps, int side, int x, struct tap centre)
{
    const vfloat distance = vec_load(taps.distances[side] + x);
    /* Where two distances add up to more than the step, no gap can lie between the pixels. */
    const vint joined = distance > vec_max((float)taps.step - centre.distance, vec_splat(0));
    return (struct tap){minus(unpack(vec_load_int(taps.tilts[side] + x)), centre.change), distance,
                        vec_keep(joined, centre.weight)};
}

/* Gives full weight to taps within about 40 degrees of the centre, and none past 60. This evens out
 * the long stair steps of a nearly level edge. Both taps get the same weight, which preserves the
 * bevel's profile, unless one lies along the edge and the other is outside. */
INLINE void weight_by_similarity(struct tap centre, float step, struct tap *before,
                                 struct tap *after)
{
    const vfloat scale = 2.0f / (square(centre.change) + 1.0f);
    const vfloat most = vec_keep(centre.distance > 0.0f, vec_splat(1));
    const vfloat similar_before = vec_min(2.0f - square(before->change) * scale, most);
    const vfloat similar_after = vec_min(2.0f - square(after->change) * scale, most);
    const vint lone = ((before->distance == 0) ^ (after->distance == 0)) &
                      (vec_abs(before->distance + after->distance - centre.distance) < step * 0.3f);
    const vfloat pair = vec_min(similar_before, similar_after);
    before->weight =
        vec_max(before->weight, vec_select(lone & (after->distance == 0), similar_before, pair));
    after->weight =
        vec_max(after->weight, vec_select(lone & (before->distance == 0), similar_after, pair));
}

/* If only one tap counts, it lies further up the bevel and would flatten the rim by this much. */
INLINE vfloat rim_loss(struct tap centre, struct tap before, struct tap after, float fall)
{
    const vfloat rise = (before.distance - centre.distance) * before.weight +
                        (after.distance - centre.distance) * after.weight;
    return vec_keep(vec_min(before.weight, after.weight) == 0, rise * fall);
}

/* A quarter of each tap and half the centre, rounded as `pack` would, in 16 bits. */
INLINE vint plain_mean(vint before, vint centre, vint after)
{
    typedef int16_t vhalves __attribute__((vector_size(VECTOR_BYTES)));
    const vhalves a = (vhalves)before, b = (vhalves)centre, c = (vhalves)after;
    const vhalves quarters = (a & 3) + (c & 3) + ((b & 1) << 1);
    const vhalves whole = (a >> 2) + (b >> 1) + (c >> 2);
    const vhalves odd = (whole + (quarters >> 2)) & 1;
    return (vint)(whole + ((quarters + odd + 1) >> 2));
}

/* Distances between two bounds, neither included. */
struct interval {
    vfloat low, high;
};

INLINE vint is_within(vfloat distance, struct interval interval)
{
    return (distance > interval.low) & (distance < interval.high);
}

/* Where the radius is over `radius`, with `slack` pixels more on both sides. */
INLINE struct interval interval_of_radius(struct bevel_profile profile, float radius, float slack)
{
    if (profile.least_radius >= radius)
        return (struct interval){vec_splat(0), vec_splat(INFINITY)};
    return (struct interval){
        vec_splat(0.5f + radius / profile.outer_fraction - slack),
        vec_splat(0.5f + profile.width - radius / profile.inner_fraction + slack)};
}

INLINE vint smooth_vector(struct bevel_taps taps, struct bevel_profile profile, float fall,
                          float per_step, int x)
{
    const bool by_similarity = taps.step <= BEVEL_SIMILARITY_STEP;
    const vfloat distance = vec_load(taps.distances[1] + x);
    const struct tap centre = {
        unpack(vec_load_int(taps.tilts[1] + x)), distance,
        vec_keep(distance > 0.0f, weight_by_distance(distance, profile, per_step))};
    struct tap before = load_tap(taps, 0, x, centre), after = load_tap(taps, 2, x, centre);
    if (by_similarity)
        weight_by_similarity(centre, (float)taps.step, &before, &after);
    const vfloat own = 4.0f + rim_loss(centre, before, after, fall);
    const vfloat across =
        centre.change.x * own + (before.change.x * before.weight + after.change.x * after.weight);
    const vfloat down =
        centre.change.y * own + (before.change.y * before.weight + after.change.y * after.weight);
    return pack((struct tilt){vec_clamp(across * 0.25f, -TILT_UNIT, TILT_UNIT),
                              vec_clamp(down * 0.25f, -TILT_UNIT, TILT_UNIT)});
}

static void smooth(const struct bevel_taps *taps, int count, const struct bevel_profile *profile,
                   int32_t *tilts)
{
    const struct bevel_taps own_taps = *taps;
    const struct bevel_profile own_profile = *profile;
    const float fall = profile->shape == WICK_BEVEL_ROUND ? 1 / (profile->width + 0.5f) : 0;
    const float step = (float)taps->step, per_step = 1 / step;
    const struct interval touched =
        interval_of_radius(own_profile, taps->step <= BEVEL_SIMILARITY_STEP ? 0 : step / 2, 0.25f);
    const struct interval full = interval_of_radius(own_profile, step, -0.25f);
    for (int x = 0; x < count; x += LANES) {
        const vfloat distance = vec_load(own_taps.distances[1] + x);
        vint word = vec_load_int(own_taps.tilts[1] + x);
        if (vec_any(is_within(distance, touched))) {
            const vint before = vec_load_int(own_taps.tilts[0] + x);
            const vint after = vec_load_int(own_taps.tilts[2] + x);
            /* Far from the silhouette both taps mostly have full weight, or equal the centre. */
            const vint level = (before == word) & (after == word);
            word = vec_all((distance > step) & (is_within(distance, full) | level))
                       ? plain_mean(before, word, after)
                       : smooth_vector(own_taps, own_profile, fall, per_step, x);
        }
        vec_store_int(tilts + x, word);
    }
}

static void spread(const struct bevel_taps *taps, int count, const struct bevel_profile *profile,
                   int32_t *tilts)
{
    const struct bevel_taps own = *taps;
    (void)profile;
    for (int x = 0; x < count; x += LANES) {
        const vint before = vec_load_int(own.tilts[0] + x), after = vec_load_int(own.tilts[2] + x);
        vint word = vec_load_int(own.tilts[1] + x);
        const vint takes =
            (word == 0) & ((before | after) != 0) & (vec_load(own.distances[1] + x) == 0);
        if (vec_any(takes)) {
            const struct tilt a = unpack(before), b = unpack(after);
            const vint mean = pack((struct tilt){(a.x + b.x) * 0.5f, (a.y + b.y) * 0.5f});
            word |= takes & vec_select_int((before != 0) & (after != 0), mean, before | after);
        }
        vec_store_int(tilts + x, word);
    }
}

static void slopes(const int32_t *tilts, int count, wick_bevel_shape shape, float *across,
                   float *down)
{
    /* A quarter circle ends upright; this holds its rim to 80 degrees. */
    const vfloat least_square = vec_splat(0.03f * TILT_UNIT * TILT_UNIT);
    for (int x = 0; x < count; x += LANES) {
        const struct tilt here = unpack(vec_load_int(tilts + x));
        const vfloat factor =
            shape == WICK_BEVEL_ROUND
                ? 1.0f / vec_sqrt(vec_max(TILT_UNIT * TILT_UNIT - square(here), least_square))
                : vec_splat(1 / TILT_UNIT);
        vec_store(across + x, here.x * factor);
        vec_store(down + x, here.y * factor);
    }
}

DEFINE_KERNELS(bevel) = {tilt, smooth, spread, slopes};
