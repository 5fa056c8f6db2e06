/* Statistics of the pixels of a supposed normal map. All sums are integers, so that their order
 * does not matter. */
#ifndef KERNEL_MAPS_NORMAL_COUNTS_H
#define KERNEL_MAPS_NORMAL_COUNTS_H

#include "kernel/maps/vectors.h"

/* Sums of components and of votes are fixed-point numbers, in which this is 1. */
#define COUNTS_ONE 65536.0f

/* Over the foreground: the pixels that are not transparent, black or a colour key. */
enum pixel_sum {
    PIXELS_JUDGED,
    PIXELS_NON_UNIT,    /* the length is more than 0.1 from 1 */
    PIXELS_BACK_FACING, /* of unit length, with Z under -0.5; a painted rim may reach -0.4 */
    PIXELS_X,
    PIXELS_Y,
    PIXELS_Z,
    PIXEL_SUMS
};

/* The first of the pixels that face furthest away from the viewer. */
struct worst_pixel {
    float excess; /* minus Z */
    int x, y;
};

struct pixel_counts {
    int64_t sums[PIXEL_SUMS];
    struct worst_pixel facing;
};

/* How many pixels have each trait. */
enum trait_sum {
    TRAIT_PIXELS,
    TRAIT_VISIBLE,
    TRAIT_NOT_BLACK, /* visible, and brighter than about one level */
    TRAIT_LIT,       /* visible and not nearly black */
    TRAIT_COLOR_KEY, /* lit and not grey, with red and green both extreme, as in magenta */
    TRAIT_TINTED,    /* lit, and neither grey nor a colour key */
    TRAIT_NO_BLUE,   /* tinted, with blue near 0 */
    TRAIT_IN_DISC,   /* tinted, and red and green could be X and Y of a unit vector */
    TRAIT_SWIZZLED,  /* alpha and green could be, and red is unused */
    TRAIT_NOT_OPAQUE,
    TRAIT_TRANSLUCENT, /* visible and not opaque */
    TRAIT_SUMS
};

/* Over the tinted pixels, decoded in one way. */
enum fit_sum {
    FIT_UNIT,   /* of unit length, to within rounding */
    FIT_FACING, /* Z is not negative */
    FIT_X,
    FIT_Y,
    FIT_Z,
    FIT_SUMS
};

/* Over the tinted pixels, to tell what blue holds. "Rebuilt" is the Z that X and Y imply. */
enum blue_sum {
    BLUE_NEAR_UNIT,      /* the length is within 0.1 of 1 */
    BLUE_SHORT,          /* the length is under 0.8 */
    BLUE_STEEP,          /* steep enough for the two ways of storing Z to differ */
    BLUE_STEEP_UNSIGNED, /* steep, and of unit length if blue holds Z as 0..1 */
    BLUE_STEEP_TOO_LONG, /* steep, and longer than that if it does */
    BLUE_STEEP_SHORT,    /* steep, and short of unit length as it is stored */
    BLUE_LENGTH,
    BLUE_LENGTH_SQUARED,
    BLUE_Z, /* without its sign */
    BLUE_Z_SQUARED,
    BLUE_REBUILT,
    BLUE_REBUILT_SQUARED,
    BLUE_Z_TIMES_REBUILT,
    BLUE_SUMS
};

/* Over the tinted pixels whose red and green are not clipped, to fit a line to the excess, which is
 * the squared length minus 1, against one component. */
enum excess_sum {
    EXCESS_PIXELS,
    EXCESS,
    EXCESS_SQUARED,
    EXCESS_COMPONENT,
    EXCESS_COMPONENT_SQUARED,
    EXCESS_TIMES_COMPONENT,
    EXCESS_SUMS
};

/* Each square of four pixels votes, -1..1, on whether two derivatives have the same sign. */
enum vote_sum {
    VOTES_TWIST,      /* red's down the image, and green's across it */
    VOTES_TWIST_CAST, /* the sizes of those votes */
    /* The fraction of the change in slope that is curl, 0..2, under each reading of the map: */
    VOTES_CURL_UP,
    VOTES_CURL_DOWN,
    VOTES_CURL_TURNED_UP, /* with the pixels rotated 90 degrees from their vectors */
    VOTES_CURL_TURNED_DOWN,
    VOTE_SUMS
};

struct sample_counts {
    int64_t traits[TRAIT_SUMS];
    int64_t fits[WICK_GAMMA_DARKENED + 1][FIT_SUMS]; /* with that conversion undone */
    int64_t blue[BLUE_SUMS];
    int64_t excess[2][EXCESS_SUMS]; /* against X, and against Y */
    int64_t votes[VOTE_SUMS];
};

struct normal_counts_kernels {
    /* (x, y) is where the span starts. Spans come in reading order. */
    void (*count_pixels)(const struct vector_span *span, int count, int x, int y,
                         struct pixel_counts *counts);
    void (*count_traits)(const struct vector_span *span, int count, struct sample_counts *counts);
    /* Takes two rows of up to SPAN + 1 pixels, and overwrites them. `step` is one stored level. */
    void (*count_votes)(struct vector_span *upper, struct vector_span *lower, int count, float step,
                        struct sample_counts *counts);
};

DECLARE_KERNELS(normal_counts);

#endif
