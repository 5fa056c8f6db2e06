#include "light/shadow/soften.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/penumbra.h"
#include "kernel/transpose.h"

#include <math.h>
#include <string.h>

enum {
    ROUNDS = 3
};

/* A blur that stops at walls leaves streaks, which each later and narrower round smooths away.
 * Together, forth and back, they have a standard deviation of half the radius, as a disc has. */
static const float spreads[ROUNDS] = {0.29f, 0.18f, 0.08f};

/* The pixels along all the strips that can be worked on at once. */
static size_t strip_room(const wick_context *context, int length, int lines)
{
    return (size_t)length * (size_t)parallel_slots(context, divide_up(lines, STRIP_LINES));
}

bool shadow_softener_init(struct shadow_softener *softener, const struct shadow_levels *levels)
{
    wick_context *context = levels->context;
    const int width = levels->terrain.height.width, height = levels->terrain.height.height;
    const size_t rows = strip_room(context, width, height);
    const size_t columns = strip_room(context, height, width);
    const size_t room = rows > columns ? rows : columns;
    *softener = (struct shadow_softener){
        .codes = memory_get(context, (size_t)width, (size_t)height),
        .seen = memory_get(context, (size_t)width, (size_t)height),
        .bytes = memory_get(context, room, sizeof *softener->bytes),
        .scratch = memory_get(context, room, sizeof *softener->scratch),
    };
    return softener->codes && softener->seen && softener->bytes && softener->scratch;
}

void shadow_softener_free(struct shadow_softener *softener, wick_context *context)
{
    memory_free(context, softener->codes);
    memory_free(context, softener->seen);
    memory_free(context, softener->bytes);
    memory_free(context, softener->scratch);
}

/* The whole reach is blurred, so that the area asked for changes no pixel. */
struct softening {
    const struct shadow_softener *softener;
    const struct shadow_levels *levels;
    wick_rect reach;
    wick_view codes, seen; /* of the reach */
    int round;
};

/* `across` holds the strip's lines side by side, so its own lines run across the strip. */
static struct penumbra_strip strip_at(const struct softening *work, struct level_plane across,
                                      int start, int length, int first_line, int slot)
{
    const ptrdiff_t room = (ptrdiff_t)slot * length;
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

static void blur_rows(void *data, int index, int slot)
{
    const struct softening *work = data;
    const wick_rect reach = work->reach;
    const int top = index * STRIP_LINES, lines = min_int(STRIP_LINES, reach.height - top);
    struct penumbra_strip strip =
        strip_at(work, work->levels->by_column, reach.x, reach.width, reach.y + top, slot);
    uint8_t *codes = view_row(work->codes, top), *seen = view_row(work->seen, top);
    const ptrdiff_t pitch = sizeof *strip.bytes;
    strip.hard = work->round == 0;
    if (lines < STRIP_LINES)
        memset(strip.bytes, 0, (size_t)reach.width * sizeof *strip.bytes);
    const struct transpose_kernels *turn = KERNELS(work->levels->context, transpose);
    turn->bytes(codes, reach.width, reach.width, lines, strip.bytes->codes, pitch);
    if (!strip.hard)
        turn->bytes(seen, reach.width, reach.width, lines, strip.bytes->seen, pitch);
    KERNELS(work->levels->context, penumbra)->blur(&strip);
    turn->bytes(strip.bytes->codes, pitch, lines, reach.width, codes, reach.width);
    turn->bytes(strip.bytes->seen, pitch, lines, reach.width, seen, reach.width);
}

/* A copy of constant size is a single move, and a call is not. */
static void copy_across(uint8_t *to, const uint8_t *from, size_t lines)
{
    if (lines == STRIP_LINES)
        memcpy(to, from, STRIP_LINES);
    else
        memcpy(to, from, lines);
}

static void blur_columns(void *data, int index, int slot)
{
    const struct softening *work = data;
    const wick_rect reach = work->reach;
    const int left = index * STRIP_LINES;
    const size_t lines = (size_t)min_int(STRIP_LINES, reach.width - left);
    const struct penumbra_strip strip =
        strip_at(work, work->levels->by_row, reach.y, reach.height, reach.x + left, slot);
    if (lines < STRIP_LINES)
        memset(strip.bytes, 0, (size_t)reach.height * sizeof *strip.bytes);
    for (int y = 0; y < reach.height; y++) {
        copy_across(strip.bytes[y].codes, view_row(work->codes, y) + left, lines);
        copy_across(strip.bytes[y].seen, view_row(work->seen, y) + left, lines);
    }
    KERNELS(work->levels->context, penumbra)->blur(&strip);
    for (int y = 0; y < reach.height; y++) {
        copy_across(view_row(work->codes, y) + left, strip.bytes[y].codes, lines);
        copy_across(view_row(work->seen, y) + left, strip.bytes[y].seen, lines);
    }
}

void shadow_sweep_soft(const struct shadow_softener *softener, struct shadow_levels *levels,
                       const struct shadow_source *source, wick_rect area, wick_view seen)
{
    const wick_rect reach = source->reach;
    struct softening work = {
        .softener = softener,
        .levels = levels,
        .reach = reach,
        .codes = view_packed(softener->codes, reach.width, reach.height, WICK_GRAY8),
        .seen = view_packed(softener->seen, reach.width, reach.height, WICK_GRAY8),
    };
    shadow_sweep(levels, source, reach, work.codes);
    for (; work.round < ROUNDS; work.round++) {
        parallel_for(levels->context, divide_up(reach.height, STRIP_LINES), blur_rows, &work);
        parallel_for(levels->context, divide_up(reach.width, STRIP_LINES), blur_columns, &work);
    }
    area.x -= reach.x;
    area.y -= reach.y;
    view_copy(wick_view_crop(work.seen, area), seen);
}
