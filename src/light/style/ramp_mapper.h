/* Lighting pixel art by moving each pixel along its own ramp of colours. A pixel's band depends on
 * the light around it, so the light of a whole area is saved before any of it is mapped. */
#ifndef LIGHT_STYLE_RAMP_MAPPER_H
#define LIGHT_STYLE_RAMP_MAPPER_H

#include "kernel/light/span.h"

struct ramp_mapper;

/* Copies the style's ramps. NULL when memory runs out. `size` is the picture's. */
struct ramp_mapper *ramp_mapper_create(wick_context *context, const wick_style *style,
                                       wick_size size);
void ramp_mapper_free(struct ramp_mapper *mapper);

/* `brightness` is a plane of the span, with NO_VALUE for a pixel that must stay as it is. */
void ramp_mapper_save_light(const struct ramp_mapper *mapper, const struct span *span,
                            struct range range, const float *brightness, float exposure,
                            bool linear);
/* The span's picture is the unlit art. */
void ramp_mapper_apply(const struct ramp_mapper *mapper, struct span *span, struct range range);

#endif
