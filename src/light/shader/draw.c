/* From a span's sums to the pixels of the target. */
#include "base/view.h"
#include "light/setup.h"
#include "light/shader/shader.h"
#include "light/style/quantizer.h"
#include "light/style/ramp_mapper.h"

void span_shader_begin(struct span_shader *shader, const wick_renderer *renderer, int slot)
{
    const wick_context *context = renderer->context;
    const wick_setup *setup = &renderer->setup;
    const wick_color light = setup->ambient, weight = setup->material.ambient;
    const wick_view color = setup->maps[WICK_MAP_COLOR];
    const bool ags = setup->model == WICK_MODEL_AGS;
    shader->renderer = renderer;
    shader->surface = KERNELS(context, surface);
    shader->material = KERNELS(context, material);
    shader->respond = KERNELS(context, respond);
    shader->cookie = KERNELS(context, cookie);
    shader->accumulate = KERNELS(context, accumulate);
    shader->compose = KERNELS(context, compose);
    shader->pixel = KERNELS(context, pixel);
    shader->slot = slot;
    shader->has_specular = setup_has_specular(setup);
    shader->has_alpha = color.pixels && format_has_alpha(color.format);
    shader->separates_ambient = setup_separates_ambient(setup);
    shader->ambient[0] = ags ? 1 : bounded_float(light.r * weight.r);
    shader->ambient[1] = ags ? 1 : bounded_float(light.g * weight.g);
    shader->ambient[2] = ags ? 1 : bounded_float(light.b * weight.b);
    shader->end_light = renderer->light_capacity;
    shader->waiting_count = 0;
    span_shader_fill_surface(shader);
}

static void start_span(struct span_shader *shader, int left, int right, int y)
{
    shader->span.x = left & -SPAN;
    shader->span.y = y;
    shader->range = (struct range){(left & -MAX_LANES) - shader->span.x, right - shader->span.x};
    shader->loaded = (struct range){0};
}

static void quantize_bands(struct span_shader *shader)
{
    const wick_style *style = &shader->renderer->setup.style;
    struct span *span = &shader->span;
    const float steps = (float)(style->bands - 1);
    shader->compose->quantize_bands(span, shader->range, span->diffuse, NULL, steps, style->dither);
    if (shader->has_specular)
        shader->compose->quantize_bands(span, shader->range, span->specular, span->shine, steps,
                                        style->dither);
}

/* The colour map from the range's first column, or white in its place. */
static wick_view color_in_range(const struct span_shader *shader, bool white)
{
#define EIGHT(x) x, x, x, x, x, x, x, x
    static const uint32_t white_row[SPAN / 4] = {EIGHT(EIGHT(UINT32_MAX))};
    const wick_view color = shader->renderer->setup.maps[WICK_MAP_COLOR];
    if (white || !color.pixels)
        return (wick_view){.pixels = (void *)white_row, .format = WICK_GRAY8};
    return (wick_view){.pixels = (void *)span_shader_pixel(shader, color, shader->range),
                       .format = color.format};
}

static void apply_color(struct span_shader *shader, struct color_mode mode)
{
    const wick_view color = color_in_range(shader, false);
    shader->compose->apply_color(color.format, color.pixels, shader->range, mode, &shader->span);
}

/* Takes only the alpha of the colour map. */
static void load_alpha(struct span_shader *shader)
{
    apply_color(shader, (struct color_mode){.white = true});
}

static void restore_color(struct span_shader *shader, const float *mask)
{
    const wick_view color = color_in_range(shader, shader->renderer->setup.pass == WICK_PASS_LIGHT);
    shader->compose->restore_color(color.format, color.pixels, shader->range, mask, &shader->span);
    const wick_setup *setup = &shader->renderer->setup;
    for (int channel = 0; setup->pass == WICK_PASS_LIGHT && setup->unlit_level > 0 && channel < 3;
         channel++)
        for (int x = shader->range.begin; x < shader->range.end; x++)
            if (mask[x] == 0)
                shader->span.diffuse[channel][x] = (float)setup->unlit_level;
}

static void add_emission(struct span_shader *shader, wick_map role, const float *factor)
{
    const wick_setup *setup = &shader->renderer->setup;
    const wick_view map = setup->maps[role];
    if (map.pixels)
        shader->compose->add_emission(map.format, span_shader_pixel(shader, map, shader->range),
                                      shader->range, setup->space == WICK_SPACE_LINEAR, factor,
                                      &shader->span);
}

/* Works out the picture up to its exposure. False if the stencil cuts the whole range. */
static bool light_span(struct span_shader *shader, bool on_white)
{
    const wick_renderer *renderer = shader->renderer;
    const struct range open = span_shader_load_stencil(shader);
    if (open.begin >= open.end) {
        load_alpha(shader);
        return false;
    }
    span_shader_sum_lights(shader, open);
    span_shader_apply_material(shader);
    if (renderer->setup.style.bands && !renderer->ramps)
        quantize_bands(shader);
    apply_color(shader, (struct color_mode){renderer->setup.space == WICK_SPACE_LINEAR, on_white,
                                            shader->has_specular});
    add_emission(shader, WICK_MAP_EMISSIVE, NULL);
    if (renderer->tiles)
        add_emission(shader, WICK_MAP_FLUORESCENCE, shader->span.scratch[3]);
    return true;
}

/* The brightest channel of each pixel, or NO_VALUE where the stencil cuts or alpha hides it. */
static float *find_brightness(struct span_shader *shader, bool alpha_hides)
{
    struct span *span = &shader->span;
    shader->compose->find_brightness(span, shader->range, alpha_hides,
                                     shader->renderer->setup.maps[WICK_MAP_STENCIL].pixels,
                                     span->scratch[0]);
    return span->scratch[0];
}

static void note_peak(struct span_shader *shader, wick_format format)
{
    float *peak = &shader->renderer->peaks[shader->slot];
    const bool alpha_hides = shader->has_alpha && format_has_alpha(format);
    const float found =
        shader->compose->largest(find_brightness(shader, alpha_hides), shader->range);
    if (found > *peak)
        *peak = found;
}

static void shade_picture(struct span_shader *shader, wick_format format)
{
    const wick_setup *setup = &shader->renderer->setup;
    const bool linear = setup->space == WICK_SPACE_LINEAR;
    struct span *span = &shader->span;
    if (light_span(shader, setup->pass == WICK_PASS_LIGHT)) {
        if (setup->pass == WICK_PASS_LIGHT && setup->tone == WICK_TONE_CLIP)
            note_peak(shader, format);
        if (linear || setup->exposure != 1 || setup->tone != WICK_TONE_CLIP)
            shader->compose->tonemap(span, shader->range, bounded_float(setup->exposure),
                                     setup->tone, linear);
        if (setup->model == WICK_MODEL_AGS) {
            shader->compose->round_as_ags(span, shader->range);
            restore_color(shader, span->reached);
        }
    }
    if (setup->maps[WICK_MAP_STENCIL].pixels)
        restore_color(shader, span->stencil);
}

static void shade_with_ramps(struct span_shader *shader)
{
    struct span *span = &shader->span;
    for (int channel = 0; channel < 3; channel++)
        shader->surface->fill(span->diffuse[channel], shader->range, 1);
    apply_color(shader, (struct color_mode){0});
    ramp_mapper_apply(shader->renderer->ramps, span, shader->range);
}

static void apply_style(struct span_shader *shader, wick_format format)
{
    const wick_renderer *renderer = shader->renderer;
    if (renderer->quantizer)
        quantizer_apply(renderer->quantizer, &shader->span, shader->range, shader->has_alpha,
                        shader->slot);
    else if (renderer->setup.style.dither && !renderer->setup.style.bands && !renderer->ramps)
        shader->compose->dither(&shader->span, shader->range, 1 / (float)format_max(format));
}

void span_shader_draw(struct span_shader *shader, int left, int right, int y, wick_format format,
                      uint8_t *pixels)
{
    const wick_pass pass = shader->renderer->setup.pass;
    struct span *span = &shader->span;
    start_span(shader, left, right, y);
    if (pass == WICK_PASS_NORMAL) {
        span_shader_load_normals(shader, shader->range);
        shader->compose->show_normals(span, shader->range);
        load_alpha(shader);
    } else if (pass == WICK_PASS_SHADOW) {
        span_shader_sum_lights(shader, shader->range);
        load_alpha(shader);
    } else {
        if (shader->renderer->ramps)
            shade_with_ramps(shader);
        else
            shade_picture(shader, format);
        apply_style(shader, format);
    }
    const int from = left - span->x;
    shader->pixel->store(format, pixels, right - left,
                         (const float *[]){span->diffuse[0] + from, span->diffuse[1] + from,
                                           span->diffuse[2] + from,
                                           shader->has_alpha ? span->alpha + from : NULL});
}

void span_shader_save_sums(struct span_shader *shader, int left, int right, int y)
{
    start_span(shader, left, right, y);
    span_shader_sum_lights(shader, shader->range);
    span_shader_copy_sums(shader, true);
}

void span_shader_save_light(struct span_shader *shader, int left, int right, int y)
{
    const wick_setup *setup = &shader->renderer->setup;
    start_span(shader, left, right, y);
    light_span(shader, true);
    ramp_mapper_save_light(shader->renderer->ramps, &shader->span, shader->range,
                           find_brightness(shader, shader->has_alpha),
                           bounded_float(setup->exposure), setup->space == WICK_SPACE_LINEAR);
}
