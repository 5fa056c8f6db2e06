/* Which lights may reach a span, so that time follows the lit area and not the number of lights.
 * Each strip of rows and each column of spans has a bit for every light. A span's lights are those
 * in both of its sets, and they come out in order. */
#ifndef LIGHT_LIGHT_INDEX_H
#define LIGHT_LIGHT_INDEX_H

#include "kernel/kernel.h"

enum {
    STRIP_ROWS = 8
};

struct light_index {
    uint64_t *strips, *columns; /* one block, which starts at `strips` */
    int words;                  /* in a set */
};

bool light_index_init(struct light_index *index, wick_context *context, wick_size size, int lights);
/* Enters a light, or takes it out again if it is there with that area. */
void light_index_toggle(struct light_index *index, int light, wick_rect area);
/* Lists in order the lights that may reach `rect`, which lies in the picture. Returns how many. */
int light_index_find(const struct light_index *index, wick_rect rect, int *lights);

/* One word of the set at pixel (x, y). */
static inline uint64_t light_index_word(const struct light_index *index, int x, int y, int word)
{
    return index->strips[(size_t)y / STRIP_ROWS * (size_t)index->words + (size_t)word] &
           index->columns[(size_t)x / SPAN * (size_t)index->words + (size_t)word];
}

#endif
