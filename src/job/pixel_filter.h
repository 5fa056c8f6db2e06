/* What a source does to its pixels as they are read: a colour key, one channel, and inversion. */
#ifndef JOB_PIXEL_FILTER_H
#define JOB_PIXEL_FILTER_H

#include "wick.h"

/* The steps run in the order of the members. */
struct pixel_filter {
    bool has_key;
    wick_color key;
    bool has_channel;
    wick_channel channel;
    bool invert;
    bool adds_alpha; /* only makes the filter run, for a caller that gives it a format with alpha */
};

static inline bool pixel_filter_is_needed(struct pixel_filter filter)
{
    return filter.has_key || filter.has_channel || filter.invert || filter.adds_alpha;
}

/* What it makes of pixels of this format. */
wick_format pixel_filter_format(struct pixel_filter filter, wick_format format);
/* The views have one size, and do not overlap. */
void pixel_filter_apply(wick_context *context, struct pixel_filter filter, wick_view from,
                        wick_view to);

#endif
