#include "light/light_index.h"

#include "base/memory.h"
#include "base/rect.h"

bool light_index_init(struct light_index *index, wick_context *context, wick_size size, int lights)
{
    const size_t strips = (size_t)divide_up(size.height, STRIP_ROWS);
    const size_t columns = (size_t)divide_up(size.width, SPAN);
    index->words = divide_up(lights, 64);
    index->strips =
        memory_zeroed(context, (strips + columns) * (size_t)index->words, sizeof(uint64_t));
    if (!index->strips)
        return false;
    index->columns = index->strips + strips * (size_t)index->words;
    return true;
}

static void toggle_sets(uint64_t *sets, int words, int light, int first, int end)
{
    for (int set = first; set < end; set++)
        sets[(ptrdiff_t)set * words + light / 64] ^= UINT64_C(1) << light % 64;
}

void light_index_toggle(struct light_index *index, int light, wick_rect area)
{
    if (rect_empty(area))
        return;
    toggle_sets(index->strips, index->words, light, area.y / STRIP_ROWS,
                divide_up(area.y + area.height, STRIP_ROWS));
    toggle_sets(index->columns, index->words, light, area.x / SPAN,
                divide_up(area.x + area.width, SPAN));
}

static uint64_t union_of_sets(const uint64_t *sets, int words, int word, int first, int end)
{
    uint64_t all = 0;
    for (int set = first; set < end; set++)
        all |= sets[(ptrdiff_t)set * words + word];
    return all;
}

int light_index_find(const struct light_index *index, wick_rect rect, int *lights)
{
    int count = 0;
    for (int word = 0; word < index->words && !rect_empty(rect); word++) {
        uint64_t found = union_of_sets(index->columns, index->words, word, rect.x / SPAN,
                                       divide_up(rect.x + rect.width, SPAN)) &
                         union_of_sets(index->strips, index->words, word, rect.y / STRIP_ROWS,
                                       divide_up(rect.y + rect.height, STRIP_ROWS));
        for (; found; found &= found - 1)
            lights[count++] = word * 64 + __builtin_ctzll(found);
    }
    return count;
}
