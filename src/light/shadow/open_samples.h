/* A light that stands close to a wall must not shine on its far side, so the part of its disc that
 * the wall cuts off gives no light. A pillar cuts nothing off, since there is a way round it. The
 * walls of a mask are stricter, and cut off all that they hide from the middle, even beside a
 * doorway. */
#ifndef LIGHT_SHADOW_OPEN_SAMPLES_H
#define LIGHT_SHADOW_OPEN_SAMPLES_H

#include "light/shadow/levels.h"
#include "light/shadow/source.h"

/* The source with only the samples that shine. `scratch` has an entry for each pixel of the levels'
 * window. */
struct shadow_source open_samples(const struct shadow_levels *levels,
                                  const struct shadow_source *whole, uint16_t *scratch);

#endif
