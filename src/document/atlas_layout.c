#include "document/atlas_layout.h"

#include "base/rect.h"

#include <stdlib.h>
#include <string.h>

struct placed {
    wick_rect place;
    int frame;
};

static int top_first(const void *first, const void *second)
{
    const struct placed *a = first, *b = second;
    const int differences[] = {a->place.y - b->place.y, a->place.x - b->place.x,
                               a->place.width - b->place.width, a->place.height - b->place.height};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i] != 0)
            return differences[i];
    return a->frame - b->frame;
}

/* The result is for memory_free. */
static struct placed *sort_frames(const struct atlas *atlas)
{
    struct placed *order = memory_get(atlas->arena.context, (size_t)atlas->count, sizeof *order);
    for (int i = 0; order && i < atlas->count; i++)
        order[i] = (struct placed){atlas->frames[i].place, i};
    if (order)
        qsort(order, (size_t)atlas->count, sizeof *order, top_first);
    return order;
}

bool atlas_find_duplicates(struct atlas *atlas)
{
    struct placed *order = sort_frames(atlas);
    if (!order)
        return false;
    for (int i = 0, original = 0; i < atlas->count; i++) {
        if (i == 0 || memcmp(&order[i].place, &order[i - 1].place, sizeof order->place) != 0)
            original = order[i].frame;
        atlas->frames[order[i].frame].original = original;
    }
    memory_free(atlas->arena.context, order);
    return true;
}

/* The last frame to take a column, and the row below that frame. */
struct column {
    int frame, free_from;
};

/* Returns a frame that is in the way, or -1. */
static int take_columns(struct column *columns, wick_rect place, int frame)
{
    for (int x = place.x; x < place.x + place.width; x++) {
        if (columns[x].free_from > place.y)
            return columns[x].frame;
        columns[x] = (struct column){frame, place.y + place.height};
    }
    return -1;
}

bool atlas_find_overlap(const struct atlas *atlas, int border, int clash[2])
{
    wick_context *context = atlas->arena.context;
    const wick_rect sheet = {0, 0, atlas->size.width, atlas->size.height};
    struct placed *order = sort_frames(atlas);
    struct column *columns = memory_zeroed(context, (size_t)sheet.width, sizeof *columns);
    const bool has_memory = order && columns;
    clash[0] = clash[1] = -1;
    for (int i = 0; has_memory && i < atlas->count && clash[0] < 0; i++) {
        const int frame = order[i].frame;
        const wick_rect place = rect_intersect(rect_grow(order[i].place, border), sheet);
        const int other =
            atlas->frames[frame].original == frame ? take_columns(columns, place, frame) : -1;
        if (other >= 0) {
            clash[0] = min_int(other, frame);
            clash[1] = max_int(other, frame);
        }
    }
    memory_free(context, order);
    memory_free(context, columns);
    return has_memory;
}
