/* Which cells of a fan can cast a shadow. Rays skip all the others, which in most scenes is nearly
 * all. The marks are found once for all the samples of a light. */
#ifndef LIGHT_SHADOW_MARKS_H
#define LIGHT_SHADOW_MARKS_H

#include "light/shadow/fan.h"

struct fan_marks {
    uint8_t *cells;
    int stride;
    bool used;
    /* One of the fans, with its rows, sides and light widened to take in all the others. */
    struct fan hull;
    int last_start_row; /* up to here rays may be starting, so every cell counts as marked */
    double least_drift, most_drift; /* in columns a row, from the area toward the light */
};

/* The memory that `cells` needs for a window of this size. */
size_t fan_marks_bytes(wick_size size);
/* Takes in one more sample's fan. `marks` starts as zeros, apart from `cells`. */
void fan_marks_include(struct fan_marks *marks, const struct fan *fan);
/* Writes the marks, once all the fans are in. */
void fan_marks_find(const struct fan_marks *marks, wick_context *context);

struct cell_range {
    int first, end;
};

/* The cells of a row that have marks. No ray that matters to the area crosses another. */
struct cell_range fan_marks_range(const struct fan_marks *marks, int row);

static inline uint8_t *fan_marks_row(const struct fan_marks *marks, int row)
{
    return marks->cells + (ptrdiff_t)row * marks->hull.sign * marks->stride;
}

#endif
