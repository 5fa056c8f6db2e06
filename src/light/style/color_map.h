/* A hash table from colours, with red in the low byte, to small numbers. */
#ifndef LIGHT_STYLE_COLOR_MAP_H
#define LIGHT_STYLE_COLOR_MAP_H

#include "base/hash.h"
#include "base/memory.h"

struct color_slot {
    uint32_t color;
    int number; /* 0 while the slot is free */
};

struct color_map {
    struct color_slot *slots; /* for memory_free; NULL if memory ran out */
    int bits;
};

static inline uint32_t color_word(const uint8_t color[3])
{
    return (uint32_t)(color[0] | color[1] << 8 | color[2] << 16);
}

static inline struct color_map color_map_create(wick_context *context, int most_colors)
{
    int bits = 4;
    while (1 << bits < 4 * most_colors)
        bits++;
    return (struct color_map){memory_zeroed(context, (size_t)1 << bits, sizeof(struct color_slot)),
                              bits};
}

/* The colour's slot, or the free one where it belongs. */
static inline struct color_slot *color_map_find(struct color_map table, uint32_t color)
{
    uint32_t at = hash_color(color, table.bits);
    while (table.slots[at].number && table.slots[at].color != color)
        at = (at + 1) & ((1u << table.bits) - 1);
    return &table.slots[at];
}

#endif
