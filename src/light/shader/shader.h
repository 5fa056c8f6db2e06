/* A span shader is one thread's way through the lighting kernels, a span at a time. */
#ifndef LIGHT_SHADER_SHADER_H
#define LIGHT_SHADER_SHADER_H

#include "kernel/light/accumulate.h"
#include "kernel/light/compose.h"
#include "kernel/light/cookie.h"
#include "kernel/light/surface.h"
#include "kernel/pixels/pixel.h"
#include "light/state.h"

/* About 50 KiB, which lives on the stack. */
struct span_shader {
    struct span span;
    uint32_t packed[MAX_RESPONSES][SPAN + MAX_LANES];

    const wick_renderer *renderer;
    const struct surface_kernels *surface;
    const struct material_kernels *material;
    const struct respond_kernels *respond;
    const struct cookie_kernels *cookie;
    const struct accumulate_kernels *accumulate;
    const struct compose_kernels *compose;
    const struct pixel_kernels *pixel;
    int slot;
    bool has_specular, has_alpha, separates_ambient;
    float ambient[3];
    int end_light; /* it sums the lights from the renderer's first unsummed one up to this */

    struct range range;  /* being drawn */
    struct range loaded; /* of the surface, which only lights need */
    bool sums_started;
    /* Responses over one range wait here, to be added together. */
    struct response waiting[MAX_RESPONSES];
    struct range waiting_range;
    int waiting_count;
};

/* ---- draw.c: each takes columns `left` up to `right` of row `y`, all within one span ---- */

void span_shader_begin(struct span_shader *shader, const wick_renderer *renderer, int slot);
/* `pixels` is the target's pixel for column `left`. */
void span_shader_draw(struct span_shader *shader, int left, int right, int y, wick_format format,
                      uint8_t *pixels);
/* Sums the lights into the renderer's overflow. */
void span_shader_save_sums(struct span_shader *shader, int left, int right, int y);
/* Gives the brightness of the light to the renderer's ramps. */
void span_shader_save_light(struct span_shader *shader, int left, int right, int y);

/* ---- lights.c ---- */

/* Sets the sums of the range being drawn to the ambient light, plus the lights within `open`. In a
 * shadow pass, the diffuse sums are the fraction of the shadow-casting lights that each pixel sees.
 */
void span_shader_sum_lights(struct span_shader *shader, struct range open);
/* Copies the sums to the renderer's overflow, or back from it. */
void span_shader_copy_sums(struct span_shader *shader, bool save);

/* ---- surface.c ---- */

/* Sets the planes for which there is no map. */
void span_shader_fill_surface(struct span_shader *shader);
const uint8_t *span_shader_pixel(const struct span_shader *shader, wick_view map,
                                 struct range range);
void span_shader_load_normals(struct span_shader *shader, struct range range);
/* Loads what is still missing of the surface. */
void span_shader_need_surface(struct span_shader *shader, struct range range);
/* Returns the columns outside which the stencil cuts everything. */
struct range span_shader_load_stencil(struct span_shader *shader);
/* Adds the tile light to the sums, and weights them by the maps and materials. Leaves the tiles'
 * ultraviolet in the last scratch plane. */
void span_shader_apply_material(struct span_shader *shader);

#endif
