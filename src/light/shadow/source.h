/* A light as the points that its shadows are swept from. */
#ifndef LIGHT_SHADOW_SOURCE_H
#define LIGHT_SHADOW_SOURCE_H

#include "wick.h"

enum {
    MOST_SAMPLES = 192, /* a pixel counts them in one byte */
    /* The way from a light's middle round a blocker to a sample stays within this many radii. */
    DETOUR_RADII = 2
};

/* Positions are in the picture, within about 1e30 of its origin. */
struct shadow_source {
    wick_vector samples[MOST_SAMPLES];
    int count;
    wick_vector middle;
    double size;     /* the radius of the disc that the samples cover */
    wick_rect reach; /* in the picture; with the samples, it fixes where the rays go */
};

/* The square round the light's radius, within the picture's `bounds`. */
wick_rect shadow_reach(const wick_light *light, wick_rect bounds);

/* A point or a spot is a disc that lies parallel to the picture. A directional light is a disc
 * that faces the picture from very far away. */
struct shadow_source shadow_source_of(const wick_light *light, wick_rect bounds);

/* The same light brought to one height, at which no wall is too low to stop it. */
struct shadow_source shadow_source_at_height(const wick_light *light, wick_rect bounds, double z);

/* A rectangle round `blocker` and the shadows that it can cast, if nothing is higher than `top`. */
wick_rect shadow_source_extent(const struct shadow_source *source, wick_rect blocker, double top);

#endif
