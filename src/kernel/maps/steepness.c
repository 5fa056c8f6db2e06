#include "kernel/maps/steepness.h"

#include "base/rect.h"
#include "kernel/simd/vec.h"

enum {
    DOUBLE_LANES = LANES / 2,
    /* A float's leading bits are its exponent and the top of its mantissa. These are bin 0's. */
    FIRST_BIN = (128 - STEEPNESS_POWERS) << STEEPNESS_STEP_BITS,
    BITS_WITHIN_BIN = 23 - STEEPNESS_STEP_BITS
};

typedef double vdouble __attribute__((vector_size(VECTOR_BYTES)));

/* 0 where there is no pixel. */
INLINE vint bin_at(struct slopes slopes, int count, float scale, int x)
{
    const vfloat across = vec_load(slopes.first + x) * scale;
    const vfloat down = vec_load(slopes.first + slopes.pitch + x) * scale;
    const vfloat square = vec_min(across * across + down * down, vec_splat(1.999f));
    const vint bin = ((vint)square >> BITS_WITHIN_BIN) - FIRST_BIN;
    return bin & (bin > 0) & lanes_before(count, x);
}

/* Vectors cannot increment a histogram, so they only list the bins, and skip runs that are flat or
 * absent. Other such lanes get a dummy bin each, since increments of one bin wait for each other.
 */
static void count_pixels(struct slopes slopes, int count, float scale, struct steepness *steepness)
{
    int32_t places[SPAN];
    int listed = 0;
    vint flat = {0};
    for (int x = 0; x < count; x += LANES) {
        const vint bin = bin_at(slopes, count, scale, x), none = bin == 0;
        flat -= none & lanes_before(count, x) & (vec_load(slopes.first + 2 * slopes.pitch + x) > 0);
        vec_store_int(places + listed, bin | (none & (STEEPNESS_BINS + vec_lane_numbers())));
        listed += vec_any(bin > 0) ? LANES : 0;
    }
    steepness->pixels[0] += vec_sum_lanes((vuint)flat);
    for (int at = 0; at < listed; at += LANES)
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++)
            steepness->pixels[places[at + lane]]++;
}

static uint32_t sum_bins(struct slopes slopes, int count, float scale)
{
    vint sums = {0};
    for (int x = 0; x < count; x += LANES)
        sums += bin_at(slopes, count, scale, x);
    return vec_sum_lanes((vuint)sums);
}

static void list(const struct steepness *steepness, struct used_bins *used)
{
    vint sums = {0};
    int count = 0;
    for (int first = 1; first < STEEPNESS_BINS; first += LANES) {
        const vint pixels =
            vec_load_int(steepness->pixels + first) & lanes_before(STEEPNESS_BINS, first);
        if (!vec_any(pixels > 0))
            continue;
        sums += pixels;
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++) {
            used->bins[count] = (uint16_t)(first + lane);
            count += pixels[lane] > 0;
        }
    }
    used->count = count;
    used->pixels = vec_sum_lanes((vuint)sums);
}

/* Compilers make one instruction of this. */
INLINE vdouble root(vdouble value)
{
    for (int lane = 0; lane < DOUBLE_LANES; lane++)
        value[lane] = __builtin_sqrt(value[lane]);
    return value;
}

/* In radians, for `tangent` >= 0, without libm's own rounding. */
INLINE vdouble arctangent(vdouble tangent)
{
#pragma GCC unroll 3
    for (int halving = 0; halving < 3; halving++)
        tangent /= 1 + root(1 + tangent * tangent);
    const vdouble square = tangent * tangent;
    return 8 * tangent * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square / 7)));
}

INLINE float middle_of_bin(int bin)
{
    const int32_t bits = (2 * (bin + FIRST_BIN) + 1) << (BITS_WITHIN_BIN - 1);
    float square;
    memcpy(&square, &bits, sizeof square);
    return square;
}

static struct total_tilt tilt(const struct steepness *steepness, const struct used_bins *used,
                              double strength)
{
    struct total_tilt total = {0};
    for (int at = 0; at < used->count; at += DOUBLE_LANES) {
        vdouble squares = {0}, pixels = {0};
#pragma GCC unroll 8
        for (int lane = 0; lane < DOUBLE_LANES; lane++) {
            const int bin = used->bins[min_int(at + lane, used->count - 1)];
            squares[lane] = (double)middle_of_bin(bin);
            pixels[lane] = at + lane < used->count ? steepness->pixels[bin] : 0;
        }
        const vdouble slope = root(squares), tangent = strength * slope;
        const vdouble radians = pixels * arctangent(tangent);
        const vdouble growth = pixels * slope / (1 + tangent * tangent);
#pragma GCC unroll 8
        for (int lane = 0; lane < DOUBLE_LANES; lane++) {
            total.radians += radians[lane];
            total.growth += growth[lane];
        }
    }
    return total;
}

DEFINE_KERNELS(steepness) = {count_pixels, sum_bins, list, tilt};
