/* One thread's way through the lighting stages, a span at a time. */
#ifndef LIGHT_SPAN_SHADER_H
#define LIGHT_SPAN_SHADER_H

#include "kernel/light/accumulate.h"
#include "kernel/light/compose.h"
#include "kernel/light/cookie.h"
#include "kernel/light/surface.h"
#include "kernel/pixels/pixel.h"
#include "light/state.h"

/* About 45 KiB, which lives on the stack. */
struct span_shader {
    struct span span;
    uint32_t packed[MAX_RESPONSES][SPAN + MAX_LANES];

    const wick_renderer *renderer;
    const struct surface_kernels *surface;
    const struct respond_kernels *respond;
    const struct cookie_kernels *cookie;
    const struct accumulate_kernels *accumulate;
    const struct compose_kernels *compose;
    const struct pixel_kernels *pixel;
    int slot;
    bool has_specular, has_alpha;
    float ambient[3];

    struct range range;  /* being drawn */
    struct range loaded; /* of the surface, which only lights need */
    bool sums_started;
    /* Responses over one range wait here, to be added together. */
    struct response waiting[MAX_RESPONSES];
    struct range waiting_range;
    int waiting_count;
};

void span_shader_begin(struct span_shader *shader, const wick_renderer *renderer, int slot);
/* Draws columns `left`, a multiple of MAX_LANES, up to `right` of row `y`, all within one span.
 * `row` is a view of that whole row of the target. */
void span_shader_draw(struct span_shader *shader, int left, int right, int y, wick_view row);

/* Loads what is still missing of the surface. */
void span_shader_need_surface(struct span_shader *shader, struct range range);
/* Sets the sums of the range being drawn to the ambient light, plus all the lights within `open`.
 */
void span_shader_sum_lights(struct span_shader *shader, struct range open);
/* Sets the diffuse sums to the share of the shadow-casting lights that sees each pixel. */
void span_shader_sum_shadows(struct span_shader *shader);

#endif
