/* The reference for soft shadows: the mean of many hard lights over a light's disc. */
#ifndef SUPPORT_AREA_LIGHT_H
#define SUPPORT_AREA_LIGHT_H

#include "light/shadow/caster.h"

/* In levels of 255. */
struct soft_errors {
    double mean;
    int percentile_99;
    double penumbra; /* the fraction of the pixels that see only a part of the light */
};

/* Writes the mean of 256 hard lights to a GRAY8 view of the terrain's size. */
void cast_area_light(struct shadow_caster *caster, wick_light light, wick_view mean);
struct soft_errors compare_soft_shadows(wick_view reference, wick_view found);

#endif
