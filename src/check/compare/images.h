/* Comparing two images or animations. */
#ifndef CHECK_COMPARE_IMAGES_H
#define CHECK_COMPARE_IMAGES_H

#include "check/asset.h"

struct image_pair {
    wick_source sources[2];
    const wick_compare_options *options;
    const char *diff; /* where to write the picture of the differences; may be NULL */
    bool always_writes_diff;
};

/* Each way in which they differ becomes a finding of `asset`, whose partner is the second image. */
void compare_images(struct asset *asset, const struct image_pair *pair);

#endif
