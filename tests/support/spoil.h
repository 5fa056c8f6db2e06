/* Sound normal maps, and the ways that they get spoilt. */
#ifndef SUPPORT_SPOIL_H
#define SUPPORT_SPOIL_H

#include "support/support.h"

enum spoiling {
    SPOIL_NOTHING,
    SPOIL_GREEN,
    SPOIL_TO_SRGB,
    SPOIL_FROM_SRGB,
    SPOIL_SWIZZLE,
    SPOIL_NO_BLUE,
    SPOIL_GRAY,
    SPOIL_BLACK,
    SPOIL_SHORTEN,
    SPOIL_TURN_BACK, /* a patch at the top left */
    SPOIL_TILT,
    SPOIL_COUNT
};

/* The rule that should find each; NULL for the first. */
extern const char *const spoiling_rules[SPOIL_COUNT];

/* RGBA normals of waves, green up, that tile every 64 pixels. */
wick_view wavy_normals(int width, int height);
/* An RGBA copy at the same depth. */
wick_view spoilt(wick_view normals, enum spoiling how);

#endif
