/* Which lamps may reach a span, so that time follows the lit area and not the number of lights.
 * Each strip of rows and each column of spans has a bit for every lamp; a span's lamps are those in
 * both of its sets, and they come out in order. */
#ifndef LIGHT_LIGHT_INDEX_H
#define LIGHT_LIGHT_INDEX_H

#include "kernel/kernel.h"

enum {
    STRIP_ROWS = 8
};

struct lamp_index {
    uint64_t *strips, *columns; /* one block, which starts at `strips` */
    int words;                  /* in a set */
};

bool lamp_index_init(struct lamp_index *index, wick_context *context, wick_size size, int lamps);
/* Enters a lamp, or takes it out again if it is there with that area. */
void lamp_index_toggle(struct lamp_index *index, int lamp, wick_rect area);

/* One word of the set at pixel (x, y). */
static inline uint64_t lamp_index_word(const struct lamp_index *index, int x, int y, int word)
{
    return index->strips[(size_t)y / STRIP_ROWS * (size_t)index->words + (size_t)word] &
           index->columns[(size_t)x / SPAN * (size_t)index->words + (size_t)word];
}

#endif
