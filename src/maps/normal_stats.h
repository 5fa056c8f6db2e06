/* Telling from its pixels whether an image is a normal map, and which way its green runs.
 *
 * For pixels that are at hand, call survey_view. In a job, set `rows_around` to 1, call
 * survey_add_band with each band, and ask survey_verdict after the last.
 * The verdict does not depend on the bands, their order or the instruction set. Nothing allocates.
 */
#ifndef MAPS_NORMAL_STATS_H
#define MAPS_NORMAL_STATS_H

#include "kernel/maps/normal_counts.h"

#include <pthread.h>

enum survey_effort {
    SURVEY_GLANCE, /* about 65,000 pixels, however large the image */
    SURVEY_SAMPLE, /* one row in 16, and at least 2,000 pixels */
    SURVEY_FULL    /* that sample, and the statistics of every pixel */
};

enum map_look {
    LOOK_NORMALS, /* also if all flat, all transparent, not of unit length, or in world space */
    LOOK_BLACK,
    LOOK_GRAY,
    LOOK_COLOR,
    LOOK_SWIZZLED,    /* X in alpha: WICK_ENCODING_AG */
    LOOK_TWO_CHANNEL, /* no Z in blue: WICK_ENCODING_XY */
    LOOK_LIGHTENED,   /* WICK_GAMMA_LIGHTENED: flat is near 188 */
    LOOK_DARKENED     /* WICK_GAMMA_DARKENED: flat is near 55 */
};

struct offenders {
    int64_t count;
    struct worst_pixel worst; /* meaningless while `count` is 0 */
};

struct verdict {
    enum map_look look;
    wick_green green;
    bool has_unit_vectors; /* nearly all, to within rounding, once any sRGB conversion is undone */
    bool has_transparency; /* in the rows that were sampled */
    /* Whatever its look, whether it could be normals in each encoding, if someone says that it is.
     */
    bool could_be[WICK_ENCODING_AG + 1];
    /* The rest needs SURVEY_FULL. It leaves out transparent and black pixels, which are a sprite's
     * background. Published maps have up to 13% of their pixels non-unit, and lean by up to 0.06.
     */
    int64_t judged;
    struct offenders non_unit;    /* a length more than 0.1 from 1 */
    struct offenders back_facing; /* Z under -0.1 */
    wick_vector mean;
};

struct survey {
    wick_context *context;
    enum survey_effort effort;
    wick_encoding
        encoding; /* where to find X for `green`; all else goes by the samples as stored */
    uint64_t sampled_share; /* of the rows, out of 2^32 */
    int rows_left;          /* to be added */
    struct sample_tally sample;
    struct pixel_tally pixels;
};

/* `size` is the whole picture's. The encoding starts as WICK_ENCODING_XYZ. */
struct survey survey_start(wick_context *context, wick_size size, enum survey_effort effort);
/* Adds the `count` rows of the picture from row `top`. `rows` starts at row `rows_top`, and holds
 * the row below them too unless the picture ends there. Any integer format serves. */
void survey_add(struct survey *survey, wick_view rows, int rows_top, int top, int count);
/* The same from many threads at once, which share `lock`. True once every row is in. */
bool survey_add_band(struct survey *survey, pthread_mutex_t *lock, wick_view rows, int rows_top,
                     int top, int count);
struct verdict survey_verdict(const struct survey *survey);

/* All of the above, on the caller's thread. */
struct verdict survey_view(wick_context *context, wick_view view, enum survey_effort effort);

/* Completes "it is ...", as in "a grey image". */
const char *look_description(enum map_look look);
/* The options of `wick convert` that make plain normals of it, as in "--from ag"; or NULL. */
const char *look_repair(enum map_look look);
/* Says what an image is instead of a plain normal map, and which command makes it one. */
void look_report(enum map_look look, wick_status code, const char *name, const char *ending,
                 wick_report *report);

#endif
