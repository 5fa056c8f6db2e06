/* What follows from a list of frames: which share pixels, and when each plays. */
#ifndef DOCUMENT_ATLAS_LAYOUT_H
#define DOCUMENT_ATLAS_LAYOUT_H

#include "document/atlas.h"

struct atlas_tag {
    int first, last;
    bool backward; /* it starts at its last frame */
};

/* Sets each frame's `repeat`, and `clash` to two frames that partly overlap, or to -1 and -1. The
 * frames lie within `width`. False means no memory. */
bool atlas_find_repeats(struct atlas *atlas, int width, int clash[2]);

/* Sets `timed`, and what plays before each frame. False means no memory. */
bool atlas_set_times(struct atlas *atlas, const struct atlas_tag *tags, int tag_count);

#endif
