#include "light/span_shader.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/view.h"
#include "light/quantizer.h"
#include "light/tile_light.h"
#include "maps/normal/maker.h"

/* Small enough that products of a few stay inside a float. */
static float bounded_float(double value)
{
    return (float)clamp_double(value, -1e12, 1e12);
}

/* What stands in for each map that is missing. Loading a map that is there overwrites it. */
static void fill_plain_surface(struct span_shader *shader)
{
    const wick_setup *setup = &shader->renderer->setup;
    const struct range all = {0, min_int(setup->size.width, SPAN)};
    struct span *span = &shader->span;
    shader->surface->fill(span->normal[0], all, 0);
    shader->surface->fill(span->normal[1], all, 0);
    shader->surface->fill(span->normal[2], all, 1);
    shader->surface->fill(span->height, all, 0);
    shader->surface->fill(span->half_gloss, all, (float)(setup->material.gloss / 2));
    shader->surface->fill(span->shine, all, 1);
}

void span_shader_begin(struct span_shader *shader, const wick_renderer *renderer, int slot)
{
    const wick_context *context = renderer->context;
    const wick_setup *setup = &renderer->setup;
    const wick_color light = setup->ambient, taken = setup->material.ambient;
    const wick_view color = setup->maps[WICK_MAP_COLOR];
    const bool ags = setup->model == WICK_MODEL_AGS;
    shader->renderer = renderer;
    shader->surface = KERNELS(context, surface);
    shader->respond = KERNELS(context, respond);
    shader->cookie = KERNELS(context, cookie);
    shader->accumulate = KERNELS(context, accumulate);
    shader->compose = KERNELS(context, compose);
    shader->pixel = KERNELS(context, pixel);
    shader->slot = slot;
    shader->has_specular = setup_has_specular(setup);
    shader->has_alpha = color.pixels && format_has_alpha(color.format);
    shader->ambient[0] = ags ? 1 : bounded_float(light.r * taken.r);
    shader->ambient[1] = ags ? 1 : bounded_float(light.g * taken.g);
    shader->ambient[2] = ags ? 1 : bounded_float(light.b * taken.b);
    shader->waiting_count = 0;
    fill_plain_surface(shader);
}

static const uint8_t *pixel_of(const struct span_shader *shader, wick_view map, struct range range)
{
    return view_at(map, shader->span.x + range.begin, shader->span.y);
}

static bool is_packed(const wick_setup *setup, wick_view map)
{
    return map.pixels == setup->maps[WICK_MAP_PACKED].pixels;
}

static void load_normals(struct span_shader *shader, struct range range)
{
    const wick_renderer *renderer = shader->renderer;
    const wick_view map = renderer->setup.maps[WICK_MAP_NORMAL];
    struct span *span = &shader->span;
    if (map.pixels)
        shader->surface->load_normals(map.format, pixel_of(shader, map, range), range,
                                      renderer->setup.flip_green, span);
    else if (renderer->normals)
        normal_maker_span(renderer->normals, span->x + range.begin, span->y,
                          range.end - range.begin,
                          (float *[]){span->normal[0] + range.begin, span->normal[1] + range.begin,
                                      span->normal[2] + range.begin});
}

static void load_surface(struct span_shader *shader, struct range range)
{
    const wick_setup *setup = &shader->renderer->setup;
    const wick_view height = setup->maps[WICK_MAP_HEIGHT], gloss = setup->maps[WICK_MAP_GLOSS];
    struct span *span = &shader->span;
    load_normals(shader, range);
    if (height.pixels)
        shader->surface->load_height(height.format, pixel_of(shader, height, range), range,
                                     bounded_float(setup->height_scale), span->height);
    if (!shader->has_specular)
        return;
    if (gloss.pixels)
        shader->surface->load_channel(gloss.format, pixel_of(shader, gloss, range), range,
                                      (struct channel_use){1, 255.0f / 2,
                                                           (float)(setup->material.gloss / 2),
                                                           is_packed(setup, gloss)},
                                      span->half_gloss);
    if (setup->has_camera)
        shader->surface->face_camera(span, range,
                                     (float[]){bounded_float(setup->camera.x - span->x),
                                               bounded_float(setup->camera.y - span->y),
                                               bounded_float(setup->camera.z)});
}

void span_shader_need_surface(struct span_shader *shader, struct range range)
{
    struct range *loaded = &shader->loaded;
    if (loaded->begin <= range.begin && range.end <= loaded->end)
        return;
    const int begin = range.begin & -MAX_LANES;
    const int end = min_int(round_up(range.end, MAX_LANES), shader->range.end);
    if (loaded->begin == loaded->end)
        *loaded = (struct range){begin, begin};
    if (begin < loaded->begin)
        load_surface(shader, (struct range){begin, loaded->begin});
    if (end > loaded->end)
        load_surface(shader, (struct range){loaded->end, end});
    *loaded = (struct range){min_int(begin, loaded->begin), max_int(end, loaded->end)};
}

/* Returns the columns outside which the stencil cuts everything. */
static struct range load_stencil(struct span_shader *shader)
{
    const wick_view *maps = shader->renderer->setup.maps, stencil = maps[WICK_MAP_STENCIL];
    if (!stencil.pixels)
        return shader->range;
    const bool own_file = !is_packed(&shader->renderer->setup, stencil);
    return shader->surface->load_stencil(stencil.format, pixel_of(shader, stencil, shader->range),
                                         shader->range, own_file, &shader->span);
}

/* Leaves the ultraviolet in the last scratch plane. */
static void add_tile_light(struct span_shader *shader)
{
    const wick_renderer *renderer = shader->renderer;
    const wick_color taken = renderer->setup.material.diffuse;
    const struct range range = shader->range;
    const int from = range.begin;
    struct span *span = &shader->span;
    const bool relief = renderer->setup.tiles.relief > 0 &&
                        (renderer->normals || renderer->setup.maps[WICK_MAP_NORMAL].pixels);
    if (relief)
        span_shader_need_surface(shader, range);
    const float *const normal[] = {span->normal[0] + from, span->normal[1] + from,
                                   span->normal[2] + from};
    tile_light_span(renderer->tiles, span->x + from, span->y, range.end - from,
                    relief ? normal : NULL,
                    (float *[]){span->tint[0] + from, span->tint[1] + from, span->tint[2] + from,
                                span->scratch[3] + from});
    shader->surface->fill(span->reach, range, 1);
    shader->accumulate->add_weighted(
        span->diffuse, range,
        (float[]){bounded_float(taken.r), bounded_float(taken.g), bounded_float(taken.b)},
        span->reach, span->tint);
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
    return (wick_view){.pixels = (void *)pixel_of(shader, color, shader->range),
                       .format = color.format};
}

static void apply_color(struct span_shader *shader, struct color_mode mode)
{
    const wick_view color = color_in_range(shader, false);
    shader->compose->apply_color(color.format, color.pixels, shader->range, mode, &shader->span);
}

static void restore_color(struct span_shader *shader, const float *mask)
{
    const wick_view color = color_in_range(shader, shader->renderer->setup.pass == WICK_PASS_LIGHT);
    shader->compose->restore_color(color.format, color.pixels, shader->range, mask, &shader->span);
}

static void add_emission(struct span_shader *shader, wick_map role, const float *factor)
{
    const wick_setup *setup = &shader->renderer->setup;
    const wick_view map = setup->maps[role];
    if (map.pixels)
        shader->compose->add_emission(map.format, pixel_of(shader, map, shader->range),
                                      shader->range, setup->space == WICK_SPACE_LINEAR, factor,
                                      &shader->span);
}

static void compose(struct span_shader *shader)
{
    const wick_setup *setup = &shader->renderer->setup;
    const wick_view shine = setup->maps[WICK_MAP_SPECULAR];
    const bool linear = setup->space == WICK_SPACE_LINEAR;
    struct span *span = &shader->span;
    if (shader->has_specular && shine.pixels)
        shader->surface->load_channel(
            shine.format, pixel_of(shader, shine, shader->range), shader->range,
            (struct channel_use){0, 1, 0, is_packed(setup, shine)}, span->shine);
    if (setup->style.bands)
        quantize_bands(shader);
    apply_color(shader,
                (struct color_mode){linear, setup->pass == WICK_PASS_LIGHT, shader->has_specular});
    add_emission(shader, WICK_MAP_EMISSIVE, NULL);
    if (shader->renderer->tiles)
        add_emission(shader, WICK_MAP_FLUORESCENCE, span->scratch[3]);
    if (linear || setup->exposure != 1 || setup->tone != WICK_TONE_CLIP)
        shader->compose->tonemap(span, shader->range, bounded_float(setup->exposure), setup->tone,
                                 linear);
    if (setup->model == WICK_MODEL_AGS) {
        shader->compose->round_as_ags(span, shader->range);
        restore_color(shader, span->reached);
    }
}

static void shade_picture(struct span_shader *shader)
{
    const wick_renderer *renderer = shader->renderer;
    const struct range open = load_stencil(shader);
    if (open.begin < open.end) {
        if (renderer->setup.model == WICK_MODEL_AGS)
            shader->surface->fill(shader->span.reached, shader->range, 0);
        span_shader_sum_lights(shader, open);
        if (renderer->tiles)
            add_tile_light(shader);
        compose(shader);
    } else {
        apply_color(shader, (struct color_mode){.white = true});
    }
    if (renderer->setup.maps[WICK_MAP_STENCIL].pixels)
        restore_color(shader, shader->span.stencil);
    if (renderer->quantizer)
        quantizer_apply(renderer->quantizer, &shader->span, shader->range, shader->has_alpha,
                        shader->slot);
}

static void shade_data_pass(struct span_shader *shader)
{
    if (shader->renderer->setup.pass == WICK_PASS_NORMAL) {
        load_normals(shader, shader->range);
        shader->compose->show_normals(&shader->span, shader->range);
    } else {
        span_shader_sum_shadows(shader);
    }
    apply_color(shader, (struct color_mode){.white = true});
}

void span_shader_draw(struct span_shader *shader, int left, int right, int y, wick_view row)
{
    const wick_setup *setup = &shader->renderer->setup;
    struct span *span = &shader->span;
    span->x = left & -SPAN;
    span->y = y;
    shader->range = (struct range){left - span->x, right - span->x};
    shader->loaded = (struct range){0};
    if (setup->pass == WICK_PASS_LIT || setup->pass == WICK_PASS_LIGHT)
        shade_picture(shader);
    else
        shade_data_pass(shader);

    const int from = shader->range.begin;
    shader->pixel->store(row.format, view_at(row, left, 0), right - left,
                         (const float *[]){span->diffuse[0] + from, span->diffuse[1] + from,
                                           span->diffuse[2] + from,
                                           shader->has_alpha ? span->alpha + from : NULL});
}
