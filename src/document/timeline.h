/* When the frames of an animation show. */
#ifndef DOCUMENT_TIMELINE_H
#define DOCUMENT_TIMELINE_H

#include "base/memory.h"

/* In the order of Aseprite's file format. */
enum tag_direction {
    TAG_FORWARD,
    TAG_REVERSE,
    TAG_PINGPONG,
    TAG_PINGPONG_REVERSE
};

/* As Aseprite's JSON spells them. It ends with NULL. */
extern const char *const tag_direction_names[];

/* A named run of frames. */
struct tag {
    const char *name;
    int first, last; /* from 0; both are included */
    enum tag_direction direction;
    int repeats; /* 0 for ever */
};

struct timeline {
    int frame_count;
    const double *durations; /* in milliseconds, one for each frame; NULL if the file has none */
    int plays;               /* 0 for ever */
    const struct tag *tags;
    int tag_count;
};

static inline bool tag_starts_at_end(struct tag tag)
{
    return tag.direction == TAG_REVERSE || tag.direction == TAG_PINGPONG_REVERSE;
}

/* Cuts `timeline` down to one cycle of the tag called `name`, and sets `frames` to the old number
 * of each frame. The new timeline has one tag, which runs forward. If there is no such tag, the
 * fault names `file` and lists its tags. */
wick_status timeline_pick_tag(struct arena *arena, struct timeline *timeline, const char *name,
                              const char *file, const int **frames, wick_report *report);

#endif
