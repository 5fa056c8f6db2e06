/* Counting what the pixels of a supposed normal map are like. All sums are whole numbers, so their
 * order does not matter. */
#ifndef KERNEL_MAPS_NORMAL_COUNTS_H
#define KERNEL_MAPS_NORMAL_COUNTS_H

#include "kernel/maps/vectors.h"

/* What 1 is in a sum of components or of votes. */
#define COUNTS_ONE 65536.0f

/* Over the pixels that are neither fully transparent nor black. */
enum pixel_sum {
    PIXELS_JUDGED,
    PIXELS_NON_UNIT,    /* more than a tenth off */
    PIXELS_BACK_FACING, /* Z under -0.1, which is past what JPEG does to a steep edge */
    PIXELS_X,
    PIXELS_Y,
    PIXELS_Z,
    PIXEL_SUMS
};

/* The first pixel with the greatest excess. */
struct worst_pixel {
    float excess; /* how far its length is from 1, or its Z below 0 */
    int x, y;
};

struct pixel_counts {
    int64_t sums[PIXEL_SUMS];
    struct worst_pixel length, facing;
};

enum sign_sum {
    SIGN_PIXELS,
    SIGN_VISIBLE,
    SIGN_NOT_BLACK, /* visible, and over a level or so */
    SIGN_LIT,       /* visible and not nearly black */
    SIGN_TINTED,    /* visible and not grey */
    SIGN_NO_BLUE,   /* of the tinted */
    SIGN_IN_DISC,   /* of the tinted: red and green could be a unit vector's */
    SIGN_SWIZZLED,  /* so could alpha and green, with red unused */
    SIGN_NOT_OPAQUE,
    SIGN_TRANSLUCENT, /* visible and not opaque */
    SIGN_SUMS
};

/* Over the tinted pixels, read in one way. */
enum fit_sum {
    FIT_UNIT,   /* within rounding */
    FIT_FACING, /* Z is not negative */
    FIT_X,
    FIT_Y,
    FIT_Z,
    FIT_SUMS
};

/* Each square of four pixels votes, -1..1, on whether two changes of slope have the same sign. */
enum vote_sum {
    VOTES_TWIST,      /* red's downward, and green's rightward */
    VOTES_TWIST_CAST, /* the same, without their signs */
    /* The share of all its change of slope that is curl, 0..2, under each reading of the map: */
    VOTES_CURL_UP,
    VOTES_CURL_DOWN,
    VOTES_CURL_TURNED_UP, /* with the pixels a quarter turn from their vectors */
    VOTES_CURL_TURNED_DOWN,
    VOTE_SUMS
};

struct sample_counts {
    int64_t signs[SIGN_SUMS];
    int64_t fits[WICK_GAMMA_DARKENED + 1][FIT_SUMS]; /* with that conversion undone */
    int64_t votes[VOTE_SUMS];
};

struct normal_counts_kernels {
    /* (x, y) is where the span starts. Spans come in reading order. */
    void (*count_pixels)(const struct vector_span *span, int count, int x, int y,
                         struct pixel_counts *counts);
    void (*count_signs)(const struct vector_span *span, int count, struct sample_counts *counts);
    /* Over two rows of up to SPAN + 1 pixels, which it spoils. `step` is one stored level. */
    void (*count_votes)(struct vector_span *upper, struct vector_span *lower, int count, float step,
                        struct sample_counts *counts);
};

DECLARE_KERNELS(normal_counts);

#endif
