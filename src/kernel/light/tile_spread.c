#include "kernel/light/tile_spread.h"

#include <float.h>

_Static_assert(sizeof(struct tile_optics) == 1 << CELL_KIND_SHIFT, "a cell holds an offset");

INLINE const struct tile_optics *cell_optics(const struct tile_optics *optics, uint32_t cell)
{
    return (const void *)((const char *)optics + (cell & ~0u << CELL_KIND_SHIFT));
}

INLINE quad_int reflected_at(struct tile_cells cells, const quad_int *direct, ptrdiff_t at)
{
    const ptrdiff_t sides[4] = {-1, 1, -cells.stride, cells.stride};
    quad_int most = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        most = quad_max_int(
            most, direct[at] - cell_optics(cells.optics, cells.at[at + sides[i]])->reflection);
    return most & (direct[at] > 0) & -!(cells.at[at] & CELL_SOLID);
}

static void seed(const struct tile_spread *spread, const quad_int *direct, ptrdiff_t first,
                 int count)
{
    const struct tile_cells cells = spread->cells;
    quad_int *levels = spread->levels;
    if (direct) {
        for (ptrdiff_t at = first; at < first + count; at++)
            levels[at] = reflected_at(cells, direct, at);
        return;
    }
#pragma GCC unroll 4
    for (ptrdiff_t at = first; at < first + count; at++)
        levels[at] = cell_optics(cells.optics, cells.at[at])->light;
}

/* A bit for each chunk in which any tile has brightened, its leftmost has, and its rightmost. */
struct gains {
    uint64_t any, left, right;
};

/* What reaches a tile from the row before, at whose nearest tile `before` points. */
INLINE quad_int from_row_before(const quad_int *before, const struct tile_optics *optics,
                                uint32_t cell, int step)
{
    /* Masks for the left and right diagonal, by their two flags. */
    static const quad_int masks[4][2] = {{{0}, {0}},
                                         {{-1, -1, -1, -1}, {0}},
                                         {{0}, {-1, -1, -1, -1}},
                                         {{-1, -1, -1, -1}, {-1, -1, -1, -1}}};
    const size_t left_flag = step > 0 ? CELL_UP_LEFT : CELL_DOWN_LEFT;
    const quad_int *open = (const void *)((const char *)masks +
                                          (cell & 3 * left_flag) * (sizeof masks[0] / left_flag));
    return quad_max_int(before[0] - optics->side,
                        quad_max_int(before[-1] & open[0], before[1] & open[1]) - optics->diagonal);
}

/* Sweeps the chunk whose first tile in the direction of `step` is `at`. `carried` is the level of
 * the tile just passed. Returns whether the last tile brightened. */
INLINE bool sweep_chunk(const struct tile_spread *spread, ptrdiff_t at, int step, quad_int *carried,
                        uint64_t bit, struct gains *gains)
{
    const uint32_t *cells = spread->cells.at + at;
    quad_int *levels = spread->levels + at;
    const quad_int *before = spread->levels - step * spread->cells.stride + at;
    quad_int any = {0}, first = {0}, last = {0};
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < CHUNK_TILES; i++) {
        const ptrdiff_t x = i * step;
        const struct tile_optics *optics = cell_optics(spread->cells.optics, cells[x]);
        const quad_int old = levels[x];
        const quad_int rest =
            quad_max_int(from_row_before(before + x, optics, cells[x], step), old);
        levels[x] = *carried = quad_max_int(*carried - optics->side, rest);
        last = *carried > old;
        first = i == 0 ? last : first;
        any |= last;
    }
    gains->any |= bit & -(uint64_t)quad_any(any);
    gains->left |= bit & -(uint64_t)quad_any(step > 0 ? first : last);
    gains->right |= bit & -(uint64_t)quad_any(step > 0 ? last : first);
    return quad_any(last);
}

/* Sweeps the chunks in `due`, and runs on into others that `exist` for as long as light does. */
INLINE struct gains sweep_word(const struct tile_spread *spread, ptrdiff_t origin, int step,
                               uint64_t due, uint64_t exist)
{
    struct gains gains = {0};
    while (due) {
        const ptrdiff_t chunk = step > 0 ? __builtin_ctzll(due) : 63 - __builtin_clzll(due);
        ptrdiff_t at = origin + chunk * CHUNK_TILES + (step > 0 ? 0 : CHUNK_TILES - 1);
        quad_int carried = spread->levels[at - step];
        for (uint64_t bit = (uint64_t)1 << chunk;; at += (ptrdiff_t)step * CHUNK_TILES) {
            const bool runs_on = sweep_chunk(spread, at, step, &carried, bit, &gains);
            due &= ~bit;
            bit = step > 0 ? bit << 1 : bit >> 1;
            if (!(bit & due) && !(runs_on && (bit & exist)))
                break;
        }
    }
    return gains;
}

/* Adds the chunks of row `y` that lie in line with the gains, or touch them. */
INLINE void worklist_add(struct tile_worklist worklist, int y, int word, struct gains gains)
{
    uint64_t *chunks = worklist.chunks + y * worklist.stride + word;
    chunks[-1] |= gains.left << 63;
    chunks[0] |= gains.any | gains.left >> 1 | gains.right << 1;
    chunks[1] |= gains.right >> 63;
    worklist.rows[y] = true;
}

INLINE bool sweep_row(const struct tile_spread *spread, int y, int step)
{
    const struct tile_worklist own = step > 0 ? spread->forward : spread->backward;
    const struct tile_worklist other = step > 0 ? spread->backward : spread->forward;
    const int last = (spread->cells.chunks - 1) / WORD_CHUNKS;
    uint64_t *chunks = own.chunks + y * own.stride;
    bool gained = false;
    for (int word = step > 0 ? 0 : last; word >= 0 && word <= last; word += step) {
        if (!chunks[word])
            continue;
        const uint64_t exist = UINT64_MAX >> (word < last ? 0 : -spread->cells.chunks & 63);
        const ptrdiff_t origin =
            y * spread->cells.stride + (ptrdiff_t)word * WORD_CHUNKS * CHUNK_TILES;
        const struct gains gains = sweep_word(spread, origin, step, chunks[word] & exist, exist);
        chunks[word] = 0;
        if (!gains.any)
            continue;
        gained = true;
        chunks[word + step] |= step > 0 ? gains.right >> 63 : gains.left << 63;
        worklist_add(own, y + step, word, gains);
        worklist_add(other, y, word, gains);
        worklist_add(other, y - step, word, gains);
    }
    own.rows[y] = false;
    return gained;
}

INLINE bool sweep(const struct tile_spread *spread, int top, int bottom, int step)
{
    const bool *due = step > 0 ? spread->forward.rows : spread->backward.rows;
    bool gained = false;
    for (int y = step > 0 ? top : bottom - 1; y >= top && y < bottom; y += step)
        if (due[y])
            gained |= sweep_row(spread, y, step);
    return gained;
}

static void converge(const struct tile_spread *spread, int top, int bottom)
{
    /* A copy, which the compiler can see that no store changes. */
    const struct tile_spread own = *spread;
    do
        sweep(&own, top, bottom, 1);
    while (sweep(&own, top, bottom, -1));
}

/* Exact at powers of two, and otherwise good to 2 parts in 10 million. */
INLINE quad light_of_level(quad_int level)
{
    const quad part = __builtin_convertvector(level & ((1 << OCTAVE_BITS) - 1), quad) *
                      (1 / (float)(1 << OCTAVE_BITS));
    const quad square = part * part;
    const quad mantissa =
        (1 + 0.693151312f * part) + square * ((0.240164444f + 0.055799935f * part) +
                                              square * (0.00901699972f + 0.00186714452f * part));
    const quad_int exponent = ((level >> OCTAVE_BITS) - DARK_OCTAVES) * (1 << (FLT_MANT_DIG - 1));
    return (quad)(((quad_int)mantissa + exponent) & (level > 0));
}

/* The tile on that side if it is open, or else the tile itself. */
INLINE ptrdiff_t open_side(struct tile_cells cells, ptrdiff_t at, int side)
{
    const ptrdiff_t offset = (side < 2 ? 1 : cells.stride) * (side % 2 ? 1 : -1);
    return at + (offset & -(ptrdiff_t) !(cells.at[at + offset] & CELL_SOLID));
}

INLINE quad read_direct(struct tile_cells cells, const quad_int *direct, ptrdiff_t at)
{
    quad_int level = direct[at];
    if (cells.at[at] & CELL_EDGE) {
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++)
            level = quad_max_int(level, direct[open_side(cells, at, side)]);
    }
    return light_of_level(level);
}

INLINE quad read_sum(struct tile_cells cells, const quad_int *direct, const quad_int *bounce,
                     ptrdiff_t at)
{
    quad light = light_of_level(direct[at]) + light_of_level(bounce[at]);
    for (int side = 0; side < 4 && cells.at[at] & CELL_EDGE; side++) {
        const ptrdiff_t open = open_side(cells, at, side);
        light = quad_max(light, light_of_level(direct[open]) + light_of_level(bounce[open]));
    }
    return light;
}

static void read(const struct tile_spread *direct, const quad_int *bounce, ptrdiff_t first,
                 int count, float *output)
{
    const struct tile_cells cells = direct->cells;
    const quad_int *levels = direct->levels;
    for (ptrdiff_t at = first; at < first + count; at++, output += 4)
        quad_store(output,
                   bounce ? read_sum(cells, levels, bounce, at) : read_direct(cells, levels, at));
}

DEFINE_KERNELS(tile_spread) = {seed, converge, read};
