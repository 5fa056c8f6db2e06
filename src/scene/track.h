/* Values that may change with time, and may be percentages of the picture. */
#ifndef SCENE_TRACK_H
#define SCENE_TRACK_H

#include "wick.h"

/* A number, a position, a colour or an opacity. */
struct track_value {
    double parts[4];
};

struct keyframe {
    double seconds;
    struct track_value value;
    bool percent[3]; /* of the picture's width, height and longer side */
    bool lacks_z;
};

enum ease {
    EASE_LINEAR,
    EASE_SMOOTH,
    EASE_STEP
};

/* A plain value is a track of one key. A length is in parts[LENGTH_PART], as a z is. */
struct track {
    enum ease ease;
    int count;
    struct keyframe keys[]; /* in rising order of time */
};

enum {
    LENGTH_PART = 2
};

/* What turns a key into pixels. */
struct track_units {
    wick_size picture;
    double missing_z;
};

/* A colour in the space that is lit. `text` is how it was written, or NULL. */
wick_color color_in_space(wick_color color, const char *text, wick_space space);

struct track_value keyframe_in_pixels(const struct keyframe *key, struct track_units units);
struct track_value track_at(const struct track *track, double seconds, struct track_units units);
/* The most that a length or a z ever is, and at least 0. */
double track_longest(const struct track *track, struct track_units units);
bool keyframe_same_value(const struct keyframe *a, const struct keyframe *b);

#endif
