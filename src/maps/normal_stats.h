/* Telling from its pixels whether an image is a normal map, and which way its green runs.
 *
 * For pixels that are at hand, call classify_view. In a job, set `rows_around` to 1, call
 * normal_stats_add_band with each band, and ask classify after the last.
 * The classification does not depend on the bands, their order or the instruction set. Nothing
 * allocates.
 */
#ifndef MAPS_NORMAL_STATS_H
#define MAPS_NORMAL_STATS_H

#include "kernel/maps/normal_counts.h"

#include <pthread.h>

enum stats_effort {
    STATS_QUICK,  /* about 65,000 pixels, however large the image */
    STATS_SAMPLE, /* one row in 16, and at least 2,000 pixels */
    STATS_FULL    /* that sample, and the statistics of every pixel */
};

enum map_class {
    CLASS_NORMALS, /* also if all flat, all transparent, not of unit length, or in world space */
    CLASS_BLACK,
    CLASS_GRAY,
    CLASS_COLOR,
    CLASS_SWIZZLED,     /* X in alpha: WICK_ENCODING_AG */
    CLASS_TWO_CHANNEL,  /* no Z in blue: WICK_ENCODING_XY */
    CLASS_DATA_IN_BLUE, /* X and Y are sound, but blue is too dark to pass for Z */
    CLASS_LIGHTENED,    /* WICK_GAMMA_LIGHTENED: flat is near 188 */
    CLASS_DARKENED      /* WICK_GAMMA_DARKENED: flat is near 55 */
};

struct offenders {
    int64_t count;
    struct worst_pixel worst; /* only for `back_facing`, and meaningless while `count` is 0 */
};

struct classification {
    enum map_class kind;
    wick_green green;  /* by the curl of the sampled rows alone; maps/green.h uses more evidence */
    bool holds_slopes; /* it is in tangent space, so it has a green direction, known or not */
    bool may_be_rotated;   /* its pixels may have been rotated without their vectors */
    bool may_be_piece;     /* of a larger surface, so that its curl and border prove nothing */
    bool has_unit_vectors; /* nearly all, to within rounding, once any sRGB conversion is undone */
    bool has_transparency; /* in the rows that were sampled */
    bool blue_is_data;     /* blue varies by itself, as occlusion does in labPBR */
    bool z_is_unsigned;    /* blue holds Z as 0..1 instead of -1..1 */
    double common_length;  /* if all the vectors are short by one factor, that length; or 0 */
    double offsets[2];     /* what was added to every X, and to every Y; or 0 */
    const char *z_channel; /* "red" or "green" if Z seems to be there instead of in blue; or NULL */
    /* Whether it could be normals in each encoding, for when the user says that it is. */
    bool could_be[WICK_ENCODING_AG + 1];
    /* The rest needs STATS_FULL, and counts what enum pixel_sum describes. */
    int64_t judged;
    struct offenders non_unit, back_facing;
    wick_vector mean;
};

struct normal_stats {
    wick_context *context;
    enum stats_effort effort;
    wick_encoding encoding;    /* where X is, for `green`; all else uses the stored samples */
    uint64_t sampled_fraction; /* of the rows, out of 2^32 */
    int rows_left;             /* to be added */
    bool is_small;             /* the picture has fewer pixels than 128 by 128 */
    struct sample_counts sample;
    struct pixel_counts pixels;
};

/* Picks `fraction` out of 2^32 of the indices. Multiples of the golden ratio spread evenly, and
 * never line up with tiles or JPEG blocks. */
static inline bool is_in_sample(int index, uint64_t fraction)
{
    return (uint32_t)((uint32_t)index * 0x9E3779B9u) < fraction;
}

/* `size` is the whole picture's. The encoding starts as WICK_ENCODING_XYZ. */
struct normal_stats normal_stats_start(wick_context *context, wick_size size,
                                       enum stats_effort effort);
/* Adds the `count` rows of the picture from row `top`. `rows` starts at row `rows_top`, and holds
 * the row below them too unless the picture ends there. Any integer format serves. */
void normal_stats_add(struct normal_stats *stats, wick_view rows, int rows_top, int top, int count);
/* The same from many threads at once, which share `lock`. True once every row is in. */
bool normal_stats_add_band(struct normal_stats *stats, pthread_mutex_t *lock, wick_view rows,
                           int rows_top, int top, int count);
struct classification classify(const struct normal_stats *stats);

/* All of the above, on the caller's thread. */
struct classification classify_as(wick_context *context, wick_view view, enum stats_effort effort,
                                  wick_encoding encoding);
struct classification classify_view(wick_context *context, wick_view view,
                                    enum stats_effort effort);

/* Completes "it is ...", as in "a grey image". */
const char *class_description(enum map_class kind);
/* The flags of `wick convert` that make plain normals of it, as in "--from ag"; or NULL. */
const char *class_repair(enum map_class kind);
/* Says what an image is instead of a plain normal map, and which command makes it one. */
void class_report(enum map_class kind, wick_status code, const char *name, const char *ending,
                  wick_report *report);

#endif
