#include "kernel/maps/vec_stencil.h"

/* A v for some pixels, and the diagonal of A there. */
struct product {
    vfloat value, diagonal;
};

INLINE struct product product_of(struct poisson_row row, int x, struct sides weights, vfloat ground)
{
    const vfloat v = vec_load(row.values[1] + x);
    const struct sides next = load_sides(row.values, x);
    ground += row.screening;
    /* Subtracting first keeps the precision where the values are large and smooth. */
    const vfloat across = weights.left * (v - next.left) + weights.right * (v - next.right);
    const vfloat down = weights.up * (v - next.up) + weights.down * (v - next.down);
    return (struct product){(across + down) + ground * v,
                            (weights.left + weights.right + weights.up + weights.down) + ground};
}

INLINE vfloat step_from(struct poisson_row row, int x, struct product product, float factor,
                        bool relaxes)
{
    const vfloat source = vec_load(row.source + x);
    if (relaxes)
        return vec_load(row.values[1] + x) + (source - product.value) * (factor / product.diagonal);
    return source + factor * product.value;
}

/* The first case is the last with constant weights, so it gives the same bits. */
INLINE void step_row(struct poisson_row row, float factor, bool relaxes, float *to)
{
    const vfloat one = vec_splat(1);
    for (int x = 0; x < row.count; x += LANES) {
        const vint stencil = vec_load_int(row.stencils + x);
        vfloat result = {0};
        if (!vec_any(stencil != STENCIL_INTERIOR)) {
            const struct sides full = {one, one, one, one};
            result = step_from(row, x, product_of(row, x, full, (vfloat){0}), factor, relaxes);
        } else if (vec_any(stencil != 0)) {
            const vfloat ground =
                vec_to_float(stencil_part(stencil, STENCIL_GROUND)) * (1.0f / STENCIL_GROUND_ONE);
            const struct product product = product_of(row, x, stencil_weights(stencil), ground);
            result = vec_keep(stencil != 0, step_from(row, x, product, factor, relaxes));
        }
        vec_store(to + x, result);
    }
}

static void relax(const struct poisson_row *row, float factor, float *to)
{
    step_row(*row, factor, true, to);
}

static void apply(const struct poisson_row *row, float factor, float *to)
{
    step_row(*row, factor, false, to);
}

static void add_scaled(const float *a, float factor, const float *b, int count, float *to)
{
    for (int x = 0; x < count; x += LANES)
        vec_store(to + x, vec_load(a + x) + factor * vec_load(b + x));
}

/* There are always MAX_LANES partial sums, so that their order does not depend on the CPU. */
static double dot(const float *a, const float *b, int count)
{
    vfloat sums[MAX_LANES / LANES] = {{0}};
    for (int x = 0; x < count; x += MAX_LANES)
#pragma GCC unroll 4
        for (int lane = 0; lane < MAX_LANES; lane += LANES)
            if (x + lane < count)
                sums[lane / LANES] += vec_load(a + x + lane) * vec_load(b + x + lane);
    double total = 0;
    for (int i = 0; i < MAX_LANES; i++)
        total += (double)sums[i / LANES][i % LANES];
    return total;
}

/* The even and the odd ones of 2 * LANES values from `x` on, with zeros from `count` on. */
struct pairs {
    vint even, odd;
};

INLINE struct pairs load_pairs(const void *row, int x, int count)
{
    int32_t both[2 * LANES], even[LANES], odd[LANES];
    memcpy(both, (const int32_t *)row + x, sizeof both);
    /* Compilers make shuffles of this loop, and of the one in add_coarse. */
    for (ptrdiff_t lane = 0; lane < LANES; lane++) {
        even[lane] = both[2 * lane];
        odd[lane] = both[2 * lane + 1];
    }
    const vint column = 2 * vec_lane_numbers() + x;
    return (struct pairs){vec_load_int(even) & (column < count),
                          vec_load_int(odd) & (column + 1 < count)};
}

/* Rounded up, so that what is joined stays joined. */
INLINE vint half_sum(vint a, vint b, enum stencil_field field)
{
    return (stencil_part(a, field) + stencil_part(b, field) + 1) >> 1;
}

/* A weak ground acts all over the coarse pixel, and adds up. A strong one is limited by the path to
 * it, as two conductances in series are, but at worst is halved like the weights. */
INLINE vint coarse_ground(struct pairs a, struct pairs b)
{
    const vfloat sum =
        vec_to_float(stencil_part(a.even, STENCIL_GROUND) + stencil_part(a.odd, STENCIL_GROUND) +
                     stencil_part(b.even, STENCIL_GROUND) + stencil_part(b.odd, STENCIL_GROUND));
    const vfloat in_series = sum / (1.0f + sum * (0.25f / STENCIL_GROUND_ONE));
    return vec_round(vec_min(vec_max(in_series, 0.5f * sum), vec_splat(255)));
}

/* Each coarse weight is half the sum of the fine ones that cross that side. Without the half, a
 * correction that is constant over each coarse pixel would come out half as large as it should. */
static void coarsen_stencils(const int32_t *upper, const int32_t *lower, int count, int32_t *to)
{
    for (int x = 0; x < count; x += 2 * LANES) {
        const struct pairs a = load_pairs(upper, x, count), b = load_pairs(lower, x, count);
        const vint ground = coarse_ground(a, b);
        vec_store_int(to + x / 2, stencil_of(half_sum(a.even, b.even, STENCIL_LEFT),
                                             half_sum(a.odd, b.odd, STENCIL_RIGHT),
                                             half_sum(a.even, a.odd, STENCIL_UP),
                                             half_sum(b.even, b.odd, STENCIL_DOWN), ground));
    }
}

static void coarsen_values(const float *upper, const float *lower, int count, float *to)
{
    for (int x = 0; x < count; x += 2 * LANES) {
        const struct pairs a = load_pairs(upper, x, count), b = load_pairs(lower, x, count);
        vec_store(to + x / 2, ((vfloat)a.even + (vfloat)a.odd) + ((vfloat)b.even + (vfloat)b.odd));
    }
}

static void add_coarse(const float *fine, const float *coarse, int count, float *to)
{
    for (int x = 0; x < count; x += LANES) {
        const vfloat once = vec_load(coarse + x / 2);
        vfloat twice = {0};
#pragma GCC unroll 16
        for (int lane = 0; lane < LANES; lane++)
            twice[lane] = once[lane / 2];
        vec_store(to + x, vec_load(fine + x) + twice);
    }
}

static int find_pixel(const int32_t *stencils, int x, int count, bool inside)
{
    const int32_t outside_matches = inside ? 0 : -1;
    while (x + LANES <= count && !vec_any((vec_load_int(stencils + x) != 0) ^ outside_matches))
        x += LANES;
    while (x < count && (stencils[x] != 0) != inside)
        x++;
    return x;
}

static struct value_range range(const float *values, int count)
{
    vfloat low = vec_splat(values[0]), high = low;
    for (int x = 0; x < count; x += LANES) {
        const vfloat value = vec_select(lanes_before(count, x), vec_load(values + x), low);
        low = vec_min(value, low);
        high = vec_max(value, high);
    }
    struct value_range found = {values[0], values[0]};
    for (int lane = 0; lane < LANES; lane++) {
        found.low = low[lane] < found.low ? low[lane] : found.low;
        found.high = high[lane] > found.high ? high[lane] : found.high;
    }
    return found;
}

DEFINE_KERNELS(poisson) = {relax,          apply,      add_scaled, dot,  coarsen_stencils,
                           coarsen_values, add_coarse, find_pixel, range};
