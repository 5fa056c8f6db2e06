#include "kernel/maps/normal_counts.h"

#include "kernel/maps/vec_vectors.h"

#include <math.h>

/* Components at the ends of their range, with room for JPEG's noise. */
#define NEARLY_NONE (-0.9f)
#define NEARLY_FULL 0.9f

INLINE void add_lanes(int64_t *totals, const vint *sums, int count)
{
    for (int sum = 0; sum < count; sum++)
        totals[sum] += (int32_t)vec_sum_lanes((vuint)sums[sum]);
}

/* Rounds toward zero, so that a flipped channel gives exactly the opposite sum. */
INLINE vint to_whole(vint mask, vfloat value)
{
    return vec_truncate(vec_keep(mask, value) * COUNTS_ONE);
}

INLINE vint is_lit(struct vec3 v)
{
    return vec3_largest(v) > NEARLY_NONE;
}

/* No normal has both X and Y at an end of their range, so black, white and magenta are backgrounds.
 */
INLINE vint is_corner(struct vec3 v)
{
    return vec_min(vec_abs(v.x), vec_abs(v.y)) > NEARLY_FULL;
}

INLINE vint is_tinted(struct vec3 v)
{
    return vec_max(vec_abs(v.x - v.y), vec_abs(v.z - v.y)) > 0.06f;
}

INLINE vint is_near_unit(vfloat length_squared)
{
    return (length_squared > 0.81f) & (length_squared < 1.21f);
}

INLINE void note_worst(struct worst_pixel *worst, vfloat excess, int x, int y)
{
    if (!vec_any(excess > worst->excess))
        return;
    for (int lane = 0; lane < LANES; lane++)
        if (excess[lane] > worst->excess)
            *worst = (struct worst_pixel){excess[lane], x + lane, y};
}

static void count_pixels(const struct vector_span *span, int count, int x, int y,
                         struct pixel_counts *counts)
{
    vint sums[PIXEL_SUMS] = {{0}};
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vint judged =
            lanes_before(count, at) & (vec_load(span->alpha + at) > 0) & ~is_corner(v);
        const vint non_unit = judged & ~is_near_unit(vec3_dot(v, v));
        const vfloat behind = vec_keep(judged & ~non_unit, -v.z);
        sums[PIXELS_JUDGED] -= judged;
        sums[PIXELS_NON_UNIT] -= non_unit;
        sums[PIXELS_BACK_FACING] -= behind > 0.5f;
        sums[PIXELS_X] += to_whole(judged, v.x);
        sums[PIXELS_Y] += to_whole(judged, v.y);
        sums[PIXELS_Z] += to_whole(judged, v.z);
        note_worst(&counts->facing, behind, x + at, y);
    }
    add_lanes(counts->sums, sums, PIXEL_SUMS);
}

/* Cheap approximations of the sRGB curves, accurate to about a level away from black. */
INLINE vfloat with_gamma_undone(wick_gamma gamma, vfloat component)
{
    const vfloat level = vec_max(component * 0.5f + 0.5f, vec_splat(0));
    if (gamma == WICK_GAMMA_LIGHTENED)
        return level * level * (1.43f + 0.57f * level) - 1.0f;
    if (gamma == WICK_GAMMA_DARKENED)
        return 2.328f * vec_sqrt(level) - 0.32f * level - 1.008f;
    return component;
}

INLINE void count_fit(wick_gamma gamma, const struct vector_span *span, int count,
                      const int32_t *tinted, struct sample_counts *counts)
{
    vint sums[FIT_SUMS] = {{0}};
    for (int at = 0; at < count; at += LANES) {
        const vint counted = vec_load_int(tinted + at);
        struct vec3 v = span_get(span, at);
        v = (struct vec3){with_gamma_undone(gamma, v.x), with_gamma_undone(gamma, v.y),
                          with_gamma_undone(gamma, v.z)};
        sums[FIT_UNIT] -= counted & (vec_abs(vec3_dot(v, v) - 1.0f) < 0.05f);
        sums[FIT_FACING] -= counted & (v.z > -0.02f);
        sums[FIT_X] += to_whole(counted, v.x);
        sums[FIT_Y] += to_whole(counted, v.y);
        sums[FIT_Z] += to_whole(counted, v.z);
    }
    add_lanes(counts->fits[gamma], sums, FIT_SUMS);
}

static void count_blue(const struct vector_span *span, int count, const int32_t *tinted,
                       struct sample_counts *counts)
{
    vint sums[BLUE_SUMS] = {{0}};
    for (int at = 0; at < count; at += LANES) {
        const vint counted = vec_load_int(tinted + at);
        const struct vec3 v = span_get(span, at);
        const vfloat across = v.x * v.x + v.y * v.y, squared = across + v.z * v.z;
        const vfloat unsigned_z = v.z * 0.5f + 0.5f;
        const vfloat rebuilt = vec_sqrt(vec_max(1.0f - across, vec_splat(0)));
        const vfloat unsigned_excess = across + unsigned_z * unsigned_z - 1.0f;
        const vint steep = counted & (across > 0.12f);
        sums[BLUE_NEAR_UNIT] -= counted & is_near_unit(squared);
        sums[BLUE_SHORT] -= counted & (squared < 0.64f);
        sums[BLUE_STEEP] -= steep;
        sums[BLUE_STEEP_UNSIGNED] -= steep & (vec_abs(unsigned_excess) < 0.04f);
        sums[BLUE_STEEP_TOO_LONG] -= steep & (unsigned_excess >= 0.04f);
        sums[BLUE_STEEP_SHORT] -= steep & (squared < 0.92f);
        sums[BLUE_LENGTH] += to_whole(counted, vec_sqrt(squared));
        sums[BLUE_LENGTH_SQUARED] += to_whole(counted, squared);
        sums[BLUE_Z] += to_whole(counted, vec_abs(v.z));
        sums[BLUE_Z_SQUARED] += to_whole(counted, v.z * v.z);
        sums[BLUE_REBUILT] += to_whole(counted, rebuilt);
        sums[BLUE_REBUILT_SQUARED] += to_whole(counted, rebuilt * rebuilt);
        sums[BLUE_Z_TIMES_REBUILT] += to_whole(counted, vec_abs(v.z) * rebuilt);
    }
    add_lanes(counts->blue, sums, BLUE_SUMS);
}

static void count_excess(const struct vector_span *span, int axis, int count, const int32_t *tinted,
                         struct sample_counts *counts)
{
    vint sums[EXCESS_SUMS] = {{0}};
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vint counted =
            vec_load_int(tinted + at) & (vec_max(vec_abs(v.x), vec_abs(v.y)) < 0.99f);
        const vfloat excess = vec3_dot(v, v) - 1.0f, component = axis ? v.y : v.x;
        sums[EXCESS_PIXELS] -= counted;
        sums[EXCESS] += to_whole(counted, excess);
        sums[EXCESS_SQUARED] += to_whole(counted, excess * excess);
        sums[EXCESS_COMPONENT] += to_whole(counted, component);
        sums[EXCESS_COMPONENT_SQUARED] += to_whole(counted, component * component);
        sums[EXCESS_TIMES_COMPONENT] += to_whole(counted, excess * component);
    }
    add_lanes(counts->excess[axis], sums, EXCESS_SUMS);
}

INLINE vint in_disc(vfloat x, vfloat y)
{
    return x * x + y * y < 1.05f;
}

/* Tools fill the unused red with full, with nothing, or with a copy of green. */
INLINE vint looks_swizzled(struct vec3 v, vfloat alpha)
{
    const vint unused_red = (vec_abs(v.x) > NEARLY_FULL) | ~is_tinted(v);
    return unused_red & in_disc(alpha + alpha - 1.0f, v.y);
}

static void count_traits(const struct vector_span *span, int count, struct sample_counts *counts)
{
    int32_t tinted_pixels[SPAN];
    vint sums[TRAIT_SUMS] = {{0}};
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vfloat alpha = vec_load(span->alpha + at);
        const vint inside = lanes_before(count, at), visible = inside & (alpha > 0);
        const vint lit = visible & is_lit(v), colored = lit & is_tinted(v);
        const vint tinted = colored & ~is_corner(v);
        sums[TRAIT_PIXELS] -= inside;
        sums[TRAIT_VISIBLE] -= visible;
        sums[TRAIT_NOT_BLACK] -= visible & (vec3_largest(v) > -0.99f);
        sums[TRAIT_LIT] -= lit;
        sums[TRAIT_COLOR_KEY] -= colored & ~tinted;
        sums[TRAIT_TINTED] -= tinted;
        sums[TRAIT_NO_BLUE] -= tinted & (v.z < NEARLY_NONE);
        sums[TRAIT_IN_DISC] -= tinted & in_disc(v.x, v.y);
        sums[TRAIT_SWIZZLED] -= inside & looks_swizzled(v, alpha);
        sums[TRAIT_NOT_OPAQUE] -= inside & (alpha < 1);
        sums[TRAIT_TRANSLUCENT] -= visible & (alpha < 1);
        vec_store_int(tinted_pixels + at, tinted);
    }
    add_lanes(counts->traits, sums, TRAIT_SUMS);
    count_blue(span, count, tinted_pixels, counts);
    count_excess(span, 0, count, tinted_pixels, counts);
    count_excess(span, 1, count, tinted_pixels, counts);
    count_fit(WICK_GAMMA_NONE, span, count, tinted_pixels, counts);
    count_fit(WICK_GAMMA_LIGHTENED, span, count, tinted_pixels, counts);
    count_fit(WICK_GAMMA_DARKENED, span, count, tinted_pixels, counts);
}

/* Replaces X and Y with the slopes, or with NaN in a transparent or grey background. The test for
 * grey ignores signs, so that flipping green changes nothing but the sign of each vote. */
static void to_slopes(struct vector_span *span, int count)
{
    for (int at = 0; at < count; at += LANES) {
        const struct vec3 v = span_get(span, at);
        const vint surface =
            (vec_load(span->alpha + at) > 0) & is_tinted(vec3_abs(v)) & ~is_corner(v);
        const vfloat run =
            vec_select(surface, 1.0f / vec_max(v.z, vec_splat(0.2f)), vec_splat(NAN));
        vec_store(span->x + at, v.x * run);
        vec_store(span->y + at, v.y * run);
    }
}

struct square {
    vfloat rightward, downward; /* twice the change */
};

INLINE struct square square_at(const float *upper, const float *lower)
{
    const vfloat a = vec_load(upper), b = vec_load(upper + 1);
    const vfloat c = vec_load(lower), d = vec_load(lower + 1);
    return (struct square){(b + d) - (a + c), (c + d) - (a + b)};
}

/* A vote is 1 or -1 if `a` and `b` are equal in size and well above the noise, however large they
 * are. So a hard edge cannot outvote a gentle surface, and a straight ridge gives 0. */
INLINE void cast_vote(vint sums[2], vint inside, vfloat a, vfloat b, float noise)
{
    const vfloat vote = 2.0f * a * b / (a * a + b * b + noise);
    const vint counted = inside & (vec_abs(vote) <= 2);
    sums[0] += to_whole(counted, vote);
    sums[1] += to_whole(counted, vec_abs(vote));
}

INLINE void add_curls(vint sums[4], vint inside, struct square red, struct square green,
                      float noise)
{
    const vfloat scale =
        1.0f / (red.rightward * red.rightward + red.downward * red.downward +
                green.rightward * green.rightward + green.downward * green.downward + 2 * noise);
    const vfloat curls[4] = {red.downward + green.rightward, red.downward - green.rightward,
                             red.rightward + green.downward, red.rightward - green.downward};
    const vint counted = inside & (scale > 0);
    for (int reading = 0; reading < 4; reading++)
        sums[reading] += to_whole(counted, curls[reading] * curls[reading] * scale);
}

static void count_votes(struct vector_span *upper, struct vector_span *lower, int count, float step,
                        struct sample_counts *counts)
{
    const float noise = 8 * step * step;
    vint sums[VOTE_SUMS] = {{0}};
    to_slopes(upper, count);
    to_slopes(lower, count);
    for (int at = 0; at < count - 1; at += LANES) {
        const struct square red = square_at(upper->x + at, lower->x + at);
        const struct square green = square_at(upper->y + at, lower->y + at);
        const vint inside = lanes_before(count - 1, at);
        cast_vote(&sums[VOTES_TWIST], inside, red.downward, green.rightward, noise);
        add_curls(&sums[VOTES_CURL_UP], inside, red, green, noise);
    }
    add_lanes(counts->votes, sums, VOTE_SUMS);
}

DEFINE_KERNELS(normal_counts) = {count_pixels, count_traits, count_votes};
