#include "light/shadow/soften.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/light/penumbra.h"
#include "kernel/light/transpose.h"
#include "light/parallel.h"

#include <math.h>
#include <string.h>

enum {
    ROUNDS = 3
};

/* A blur that stops at walls leaves streaks, which each later and narrower round smooths away.
 * Together, forth and back, they have a standard deviation of half the radius, as a disc has. */
static const float spreads[ROUNDS] = {0.29f, 0.18f, 0.08f};

/* Between blurs the picture is kept in squares, which both a strip of rows and one of columns can
 * take in long runs of memory. */
struct strip_square {
    struct strip_bytes rows[STRIP_LINES];
};

/* The pixels along all the strips that can be worked on at once. */
static size_t strip_room(const wick_context *context, int length, int lines)
{
    return (size_t)round_up(length, STRIP_LINES) *
           (size_t)parallel_slots(context, divide_up(lines, STRIP_LINES));
}

bool shadow_softener_init(struct shadow_softener *softener, const struct shadow_levels *levels)
{
    wick_context *context = levels->context;
    const int width = levels->terrain.height.width, height = levels->terrain.height.height;
    const size_t rows = strip_room(context, width, height);
    const size_t columns = strip_room(context, height, width);
    const size_t room = rows > columns ? rows : columns;
    *softener = (struct shadow_softener){
        .squares = memory_get(
            context, (size_t)divide_up(width, STRIP_LINES) * (size_t)divide_up(height, STRIP_LINES),
            sizeof *softener->squares),
        .bytes = memory_get(context, room, sizeof *softener->bytes),
        .scratch = memory_get(context, room, sizeof *softener->scratch),
    };
    return softener->squares && softener->bytes && softener->scratch;
}

void shadow_softener_free(struct shadow_softener *softener, wick_context *context)
{
    memory_free(context, softener->squares);
    memory_free(context, softener->bytes);
    memory_free(context, softener->scratch);
}

/* The whole reach is blurred, so that the area asked for changes no pixel. */
struct softening {
    const struct shadow_softener *softener;
    const struct shadow_levels *levels;
    wick_rect reach;
    wick_size squares;
    /* Of the reach. Each strip's rows lie in the memory of the squares that will replace them. */
    wick_view hard_codes;
    int round;
    wick_rect area; /* within the reach */
    wick_view seen; /* of the area */
};

static struct strip_square *square_at(const struct softening *work, int column, int row)
{
    return work->softener->squares + (ptrdiff_t)row * work->squares.width + column;
}

/* `across` holds the strip's lines side by side, so its own lines run across the strip. */
static struct penumbra_strip strip_at(const struct softening *work, struct level_plane across,
                                      int start, int length, int first_line, int slot)
{
    const ptrdiff_t room = (ptrdiff_t)slot * round_up(length, STRIP_LINES);
    return (struct penumbra_strip){
        .length = length,
        .levels = level_plane_at(across, start, first_line),
        .level_stride = across.stride,
        .level_height = (float)fmin(work->levels->level_height, 1e30),
        .spread = spreads[work->round],
        .bytes = work->softener->bytes + room,
        .scratch = work->softener->scratch + room,
    };
}

static void turn_square(const struct transpose_kernels *turn, const struct strip_bytes *from,
                        struct strip_bytes *to)
{
    turn->bytes(from->codes, sizeof *from, STRIP_LINES, STRIP_LINES, to->codes, sizeof *to);
    turn->bytes(from->seen, sizeof *from, STRIP_LINES, STRIP_LINES, to->seen, sizeof *to);
}

static void blur_rows(void *data, int index, int slot)
{
    const struct softening *work = data;
    const struct transpose_kernels *turn = KERNELS(work->levels->context, transpose);
    const wick_rect reach = work->reach;
    const int top = index * STRIP_LINES, across = work->squares.width;
    struct penumbra_strip strip =
        strip_at(work, work->levels->by_column, reach.x, reach.width, reach.y + top, slot);
    strip.hard = work->round == 0;
    if (strip.hard) {
        memset(strip.bytes, 0, (size_t)across * sizeof(struct strip_square));
        turn->bytes(view_row(work->hard_codes, top), work->hard_codes.stride, reach.width,
                    min_int(STRIP_LINES, reach.height - top), strip.bytes->codes,
                    sizeof *strip.bytes);
    }
    for (int i = 0; i < across && !strip.hard; i++)
        turn_square(turn, square_at(work, i, index)->rows,
                    strip.bytes + (ptrdiff_t)i * STRIP_LINES);
    KERNELS(work->levels->context, penumbra)->blur(&strip);
    for (int i = 0; i < across; i++)
        turn_square(turn, strip.bytes + (ptrdiff_t)i * STRIP_LINES,
                    square_at(work, i, index)->rows);
}

static void blur_columns(void *data, int index, int slot)
{
    const struct softening *work = data;
    const wick_rect reach = work->reach;
    const struct penumbra_strip strip = strip_at(work, work->levels->by_row, reach.y, reach.height,
                                                 reach.x + index * STRIP_LINES, slot);
    for (int i = 0; i < work->squares.height; i++)
        memcpy(strip.bytes + (ptrdiff_t)i * STRIP_LINES, square_at(work, index, i),
               sizeof(struct strip_square));
    KERNELS(work->levels->context, penumbra)->blur(&strip);
    for (int i = 0; i < work->squares.height; i++)
        memcpy(square_at(work, index, i), strip.bytes + (ptrdiff_t)i * STRIP_LINES,
               sizeof(struct strip_square));
}

/* Copies the area's part of a strip of rows. */
static void deliver_rows(void *data, int index, int slot)
{
    const struct softening *work = data;
    const wick_rect area = work->area;
    const wick_rect part =
        rect_intersect(area, (wick_rect){area.x, index * STRIP_LINES, area.width, STRIP_LINES});
    (void)slot;
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = 0, count; x < area.width; x += count) {
            const int column = (area.x + x) / STRIP_LINES, within = (area.x + x) % STRIP_LINES;
            const uint8_t *from = square_at(work, column, index)->rows[y % STRIP_LINES].seen;
            count = min_int(STRIP_LINES - within, area.width - x);
            memcpy(view_row(work->seen, y - area.y) + x, from + within, (size_t)count);
        }
    }
}

void shadow_sweep_soft(const struct shadow_softener *softener, struct shadow_levels *levels,
                       const struct shadow_source *source, wick_rect area, wick_view seen)
{
    const wick_rect reach = source->reach;
    const wick_size squares = {divide_up(reach.width, STRIP_LINES),
                               divide_up(reach.height, STRIP_LINES)};
    struct softening work = {
        .softener = softener,
        .levels = levels,
        .reach = reach,
        .squares = squares,
        .hard_codes = {softener->squares, reach.width, reach.height,
                       squares.width * (ptrdiff_t)sizeof(struct strip_bytes), WICK_GRAY8},
        .area = {area.x - reach.x, area.y - reach.y, area.width, area.height},
        .seen = seen,
    };
    shadow_sweep(levels, source, reach, work.hard_codes);
    for (; work.round < ROUNDS; work.round++) {
        parallel_for_area(levels->context, reach, squares.height, blur_rows, &work);
        parallel_for_area(levels->context, reach, squares.width, blur_columns, &work);
    }
    parallel_for_area(levels->context, reach, squares.height, deliver_rows, &work);
}
