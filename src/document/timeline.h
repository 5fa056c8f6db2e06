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

/* Where a slice is, from one frame until its next key. An empty rectangle hides it. */
struct slice_key {
    int frame;
    wick_rect bounds;
    wick_rect center; /* the middle part of nine, within `bounds` */
    int pivot_x, pivot_y;
};

/* A named rectangle in an Aseprite file, such as a hit box or a panel that stretches. */
struct slice {
    const char *name;
    bool has_center, has_pivot;
    const struct slice_key *keys; /* in the order of their frames */
    int key_count;
};

struct timeline {
    int frame_count;
    const double *durations; /* in milliseconds, one for each frame; NULL if the file has none */
    int plays;               /* 0 for ever */
    const struct tag *tags;
    int tag_count;
    const struct slice *slices;
    int slice_count;
};

/* The key that holds in this frame, or NULL before the first. */
const struct slice_key *slice_key_at(const struct slice *slice, int frame);

static inline bool tag_starts_at_end(struct tag tag)
{
    return tag.direction == TAG_REVERSE || tag.direction == TAG_PINGPONG_REVERSE;
}

/* Cuts `timeline` down to one cycle of the tag called `name`, and sets `frames` to the old number
 * of each frame. The new timeline has one tag, which runs forward, and its slices follow their
 * frames. If there is no such tag, the fault names `file` and lists its tags. */
wick_status timeline_pick_tag(struct arena *arena, struct timeline *timeline, const char *name,
                              const char *file, const int **frames, wick_report *report);

#endif
