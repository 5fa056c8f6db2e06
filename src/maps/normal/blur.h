/* A Gaussian blur of the slopes, which leaves out pixels that are transparent or past an edge.
 *
 * It is made in two steps: rows of sums that are smooth along x, and then a sum down those
 * rows. A narrow blur has one for each row of the picture, and can make them tile by tile. A
 * wide one has them half a sigma apart, which keeps its cost the same for any sigma. */
#ifndef MAPS_NORMAL_BLUR_H
#define MAPS_NORMAL_BLUR_H

#include "maps/normal/slopes.h"

/* Rows of sums for a part of a picture. Each has its three planes one after another. */
struct blur_rows {
    float *sums;
    int left, top;
    ptrdiff_t pitch;
};

struct blur {
    double sigma;
    int radius;            /* 0 for no blur */
    float *taps;           /* from the centre out to the radius */
    struct blur_rows kept; /* for the whole picture, or zeroed */
    int kept_count;
    /* Only in a wide blur: */
    int *first_coarse_rows; /* for each row of the picture, the first row of sums that it touches */
    float *coarse_weights;  /* and COARSE_TAPS weights */
    float *lines;           /* for each slot, a plane of a row with the radius on both sides */
    uint32_t *steepness;    /* of each row of the picture */
    int origin;             /* the row of the picture that the coarse rows start at */
};

int blur_radius(double sigma);
/* A wide blur needs the whole picture, and always keeps its rows. */
bool blur_is_wide(double sigma);

/* Both take a zeroed blur. False means no memory, and still calls for blur_release. */
bool blur_init(struct blur *blur, const struct height_map *map, double sigma, bool keep_rows);
void blur_release(struct blur *blur, wick_context *context);

/* Recomputes the kept rows, on the pool, so that the pixels of `rect` are right. */
void blur_update(struct blur *blur, const struct height_map *map, wick_rect rect);

/* For a blur that keeps no rows: takes both steps for `tile`, which is up to SPAN wide. */
size_t blur_tile_floats(const struct blur *blur, wick_size tile);
struct blur_rows blur_tile(const struct blur *blur, const struct height_map *map, wick_rect tile,
                           float *scratch);

void blur_span(const struct blur *blur, const struct height_map *map, const struct blur_rows *rows,
               wick_rect span, struct slopes slopes);

#endif
