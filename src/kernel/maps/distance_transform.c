/* The square of the distance at x is the least of (x - column)^2 + distance[column]^2, and the
 * column that gives it never moves left as x moves right. So that column is found for the ends of
 * each block of pixels, by halving, and then a block tries only the columns between those two. */
#include "kernel/maps/distance_transform.h"

#include "base/rect.h"
#include "kernel/simd/vec.h"

enum {
    BLOCK_VECTORS = 4,
    BLOCK = BLOCK_VECTORS * LANES
};

/* Squares are counted from the lowest int, since SSE2 compares only signed numbers. The sums on the
 * way to them wrap. */
#define LOWEST 0x80000000u

static void seed(const float *alpha, int count, float *distances)
{
    for (int x = 0; x < count; x += LANES) {
        const vfloat coverage = alpha ? vec_load(alpha + x) : vec_splat(1);
        vec_store(distances + x, vec_keep(coverage >= 0.5f, vec_splat(DISTANCE_FAR)));
    }
}

static void propagate(const float *neighbours, int count, float *distances)
{
    for (int x = 0; x < count; x += LANES)
        vec_store(distances + x, vec_min(vec_load(distances + x), vec_load(neighbours + x) + 1.0f));
}

/* Compilers make one instruction of this, where there is one. */
INLINE vint least(vint a, vint b)
{
    for (int lane = 0; lane < LANES; lane++)
        a[lane] = min_int(a[lane], b[lane]);
    return a;
}

/* Both planes are indexed by column, and so start after the left margin. */
struct parabolas {
    const float *distances;
    const uint32_t *at_zero; /* to which a pixel adds x^2 - 2 x column */
};

static struct parabolas make_parabolas(struct distance_line line)
{
    for (int at = 0; at <= line.count + 2 * line.margin + BLOCK + LANES; at += LANES) {
        const vuint distance = (vuint)vec_truncate(vec_load(line.distances + at));
        const vuint column = (vuint)(vec_lane_numbers() + (at - line.margin));
        vec_store_int(line.scratch[0] + at, (vint)(distance * distance + column * column + LOWEST));
    }
    return (struct parabolas){line.distances + line.margin, line.scratch[0] + line.margin};
}

INLINE vuint pixel_term(vuint x, vuint column)
{
    return x * (x - 2 * column);
}

/* A column that is nearest to `x`, given that one from `first` to `last` is. */
INLINE int nearest_column(struct parabolas parabolas, int x, int first, int last)
{
    const int reach = (int)parabolas.distances[x];
    if (reach == 0)
        return x;
    first = max_int(first, x - reach);
    last = min_int(last, x + reach);
    vuint term = pixel_term((vuint){0} + (uint32_t)x, (vuint)(vec_lane_numbers() + first));
    vint lowest = (vint){0} + INT32_MAX, nearest = {0};
    for (vint column = vec_lane_numbers() + first; first <= last; first += LANES, column += LANES) {
        const vint square = (vint)((vuint)vec_load_int(parabolas.at_zero + first) + term);
        nearest = vec_select_int(square < lowest, column, nearest);
        lowest = least(lowest, square);
        term -= 2 * LANES * (uint32_t)x;
    }
    int64_t best = INT64_MAX;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        const int64_t both = lowest[lane] * ((int64_t)1 << 32) + (uint32_t)nearest[lane];
        best = both < best ? both : best;
    }
    return (int32_t)best;
}

/* For the first pixel of each block, and the one after the last block. */
static void find_nearest(struct parabolas parabolas, int blocks, int margin, int32_t *nearest)
{
    const int end = blocks * BLOCK;
    nearest[0] = nearest_column(parabolas, 0, -margin, end + margin);
    nearest[blocks] = nearest_column(parabolas, end, nearest[0], end + margin);
    for (int step = 1 << (31 - __builtin_clz((unsigned)blocks)); step > 0; step /= 2)
        for (int block = step; block < blocks; block += 2 * step)
            nearest[block] = nearest_column(parabolas, block * BLOCK, nearest[block - step],
                                            nearest[min_int(block + step, blocks)]);
}

INLINE bool is_outside(const float *distances)
{
    vfloat sum = {0};
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK; i += LANES)
        sum += vec_load(distances + i);
    return !vec_any(sum > 0.0f);
}

INLINE void measure_block(struct parabolas parabolas, int left, const int32_t nearest[2],
                          vint squares[BLOCK_VECTORS])
{
    const bool outside = is_outside(parabolas.distances + left);
    vuint x[BLOCK_VECTORS], terms[BLOCK_VECTORS];
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        x[i] = (vuint)(vec_lane_numbers() + (left + i * LANES));
        terms[i] = pixel_term(x[i], (vuint){0} + (uint32_t)nearest[0]);
        squares[i] = (vint){0} + (outside ? INT32_MIN : INT32_MAX);
    }
    for (int column = nearest[0]; !outside && column <= nearest[1]; column++)
#pragma GCC unroll 4
        for (int i = 0; i < BLOCK_VECTORS; i++) {
            squares[i] = least(squares[i], (vint)(terms[i] + parabolas.at_zero[column]));
            terms[i] -= 2 * x[i];
        }
}

static float measure(const struct distance_line *line, float *distances)
{
    const int count = line->count, blocks = divide_up(count, BLOCK);
    const struct parabolas parabolas = make_parabolas(*line);
    int32_t *const nearest = (int32_t *)line->scratch[1];
    find_nearest(parabolas, blocks, line->margin, nearest);
    vfloat largest = {0};
    for (int block = 0; block < blocks; block++) {
        vint squares[BLOCK_VECTORS];
        measure_block(parabolas, block * BLOCK, nearest + block, squares);
        for (int i = 0, x = block * BLOCK; i < BLOCK_VECTORS && x < count; i++, x += LANES) {
            const vint square = (squares[i] ^ INT32_MIN) & lanes_before(count, x);
            const vfloat distance = vec_sqrt(vec_to_float(square));
            largest = vec_max(largest, distance);
            vec_store(distances + x, distance);
        }
    }
    float farthest = 0;
    for (int lane = 0; lane < LANES; lane++)
        farthest = largest[lane] > farthest ? largest[lane] : farthest;
    return farthest;
}

DEFINE_KERNELS(distance) = {seed, propagate, measure};
