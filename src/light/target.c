#include "light/target.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"

#include <string.h>

bool target_init(struct target *target, wick_context *context, wick_size picture)
{
    *target = (struct target){.columns = divide_up(picture.width, SPAN)};
    target->cells = memory_zeroed(context, (size_t)divide_up(picture.height, STRIP_ROWS),
                                  (size_t)target->columns * sizeof *target->cells);
    return target->cells;
}

void target_mark_stale(struct target *target, wick_rect rect)
{
    const wick_rect stale = rect_intersect(rect, target->viewport);
    if (rect_empty(stale) || target->wholly_stale)
        return;
    const int right = stale.x + stale.width, bottom = stale.y + stale.height;
    for (int strip = stale.y / STRIP_ROWS; strip * STRIP_ROWS < bottom; strip++) {
        for (int column = stale.x / SPAN; column * SPAN < right; column++) {
            const wick_rect whole = {column * SPAN, strip * STRIP_ROWS, SPAN, STRIP_ROWS};
            wick_rect *cell = target_cell(target, strip, column);
            *cell = rect_union(*cell, rect_intersect(stale, whole));
        }
    }
    target->stale = rect_union(target->stale, stale);
    target->wholly_stale = rect_area(stale) == rect_area(target->viewport);
}

void target_mark_fresh(struct target *target)
{
    const wick_rect stale = target->stale;
    const int first = stale.x / SPAN, end = divide_up(stale.x + stale.width, SPAN);
    for (int strip = stale.y / STRIP_ROWS; strip * STRIP_ROWS < stale.y + stale.height; strip++)
        memset(target_cell(target, strip, first), 0, (size_t)(end - first) * sizeof(wick_rect));
    target->stale = (wick_rect){0};
    target->wholly_stale = false;
}

static bool target_has_view(const struct target *target, wick_view view)
{
    const wick_view own = target->view;
    return view.pixels == own.pixels && view.stride == own.stride && view.format == own.format &&
           view.width == own.width && view.height == own.height;
}

/* Moves the pixels of `kept` from their places under one viewport to those under another. */
static void scroll(wick_view view, wick_rect kept, wick_rect from, wick_rect to)
{
    const size_t bytes = (size_t)kept.width * (size_t)format_bytes(view.format);
    for (int i = 0; i < kept.height; i++) {
        const int y = kept.y + (to.y > from.y ? i : kept.height - 1 - i);
        memmove(view_at(view, kept.x - to.x, y - to.y), view_at(view, kept.x - from.x, y - from.y),
                bytes);
    }
}

bool target_show(struct target *target, wick_view view, wick_rect viewport)
{
    const wick_rect old = target->viewport;
    const bool keeps = target_has_view(target, view) && !target->wholly_stale;
    const wick_rect kept = keeps ? rect_intersect(old, viewport) : (wick_rect){0};
    if (rect_area(kept) == rect_area(viewport))
        return false;
    target->view = view;
    target->viewport = viewport;
    if (rect_empty(kept)) {
        target_mark_fresh(target);
        target_mark_stale(target, viewport);
        return false;
    }
    scroll(view, kept, old, viewport);
    /* What comes into sight lies to one side of what was kept, or above or below it. */
    const int left = kept.x > viewport.x ? viewport.x : kept.x + kept.width;
    const int top = kept.y > viewport.y ? viewport.y : kept.y + kept.height;
    target_mark_stale(target, (wick_rect){left, kept.y, viewport.width - kept.width, kept.height});
    target_mark_stale(target,
                      (wick_rect){viewport.x, top, viewport.width, viewport.height - kept.height});
    return true;
}
