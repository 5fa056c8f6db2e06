/* Whole-image measures that several rules share. */
#ifndef CHECK_RULES_MEASURE_H
#define CHECK_RULES_MEASURE_H

#include "kernel/maps/inspect.h"

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA
};

struct condition {
    wick_view view;
    int channel;
    struct bounds bounds;
};

struct matches {
    int64_t count;
    int x, y; /* of the first */
};

/* The pixels that meet every condition. The views have one size. Put the rarest first. */
struct matches measure_matches(wick_context *context, const struct condition *conditions,
                               int count);
/* A hash of which pixels are transparent, which is 0 for an opaque image. */
uint32_t measure_silhouette(wick_context *context, wick_view view);
/* Whether all its pixels are the same. */
bool measure_is_plain(wick_view view);
/* Whether two images have the same pixels, at 8 bits, whatever their formats. */
bool measure_is_same(wick_context *context, wick_view a, wick_view b);

#endif
