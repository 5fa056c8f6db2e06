#include "document/atlas_layout.h"

#include "base/memory.h"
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

/* The last frame to take a column, and the row below that frame. */
struct column {
    int frame, free_from;
};

/* Returns a frame that is in the way, or -1. */
static int take_columns(struct column *columns, struct placed placed)
{
    const wick_rect place = placed.place;
    for (int x = place.x; x < place.x + place.width; x++) {
        if (columns[x].free_from > place.y)
            return columns[x].frame;
        columns[x] = (struct column){placed.frame, place.y + place.height};
    }
    return -1;
}

static void sweep(struct atlas *atlas, struct placed *order, struct column *columns, int clash[2])
{
    for (int i = 0; i < atlas->count; i++)
        order[i] = (struct placed){atlas->frames[i].place, i};
    qsort(order, (size_t)atlas->count, sizeof *order, top_first);
    for (int i = 0; i < atlas->count; i++) {
        struct atlas_frame *frame = &atlas->frames[order[i].frame];
        frame->repeat = i > 0 && !memcmp(&frame->place, &order[i - 1].place, sizeof frame->place);
        const int other =
            frame->repeat || rect_empty(frame->place) ? -1 : take_columns(columns, order[i]);
        if (other >= 0) {
            clash[0] = min_int(other, order[i].frame);
            clash[1] = max_int(other, order[i].frame);
            return;
        }
    }
}

bool atlas_find_repeats(struct atlas *atlas, int width, int clash[2])
{
    struct placed *order = memory_get(atlas->context, (size_t)atlas->count, sizeof *order);
    struct column *columns = memory_zeroed(atlas->context, (size_t)width, sizeof *columns);
    const bool has_memory = order && columns;
    clash[0] = clash[1] = -1;
    if (has_memory)
        sweep(atlas, order, columns, clash);
    memory_free(atlas->context, order);
    memory_free(atlas->context, columns);
    return has_memory;
}

/* One for each frame, and one for the end. */
struct moment {
    int64_t milliseconds; /* from the start of the sheet */
    int skip;             /* so many frames from here are known to have their time */
};

/* The first frame from `frame` on that has no time yet. It shortens the way that it took, so that
 * many long tags cost no more than a few. */
static int next_untimed(struct moment *moments, int frame)
{
    while (moments[frame].skip) {
        moments[frame].skip += moments[frame + moments[frame].skip].skip;
        frame += moments[frame].skip;
    }
    return frame;
}

static void time_tag(struct atlas *atlas, struct moment *moments, struct atlas_tag tag)
{
    for (int i = next_untimed(moments, tag.first); i <= tag.last; i = next_untimed(moments, i)) {
        const int from = tag.backward ? i + 1 : tag.first, to = tag.backward ? tag.last + 1 : i;
        atlas->frames[i].frames_before = to - from;
        atlas->frames[i].seconds_before =
            (double)(moments[to].milliseconds - moments[from].milliseconds) / 1000;
        moments[i].skip = 1;
    }
}

bool atlas_set_times(struct atlas *atlas, const struct atlas_tag *tags, int tag_count)
{
    struct moment *moments =
        memory_zeroed(atlas->context, (size_t)atlas->count + 1, sizeof *moments);
    if (!moments)
        return false;
    atlas->timed = true;
    for (int i = 0; i < atlas->count; i++) {
        moments[i + 1].milliseconds = moments[i].milliseconds + atlas->frames[i].duration;
        atlas->timed &= atlas->frames[i].duration > 0;
    }
    for (int i = 0; i < tag_count; i++)
        time_tag(atlas, moments, tags[i]);
    time_tag(atlas, moments, (struct atlas_tag){0, atlas->count - 1, false});
    memory_free(atlas->context, moments);
    return true;
}
