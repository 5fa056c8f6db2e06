#include "light/span_shader.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/view.h"
#include "light/quantizer.h"
#include "light/tile_light.h"
#include "maps/normal.h"

/* Small enough that products of a few stay inside a float. */
static float held(double value)
{
    return (float)clamp_double(value, -1e12, 1e12);
}

/* What stands in for each map that is missing. Loading a map that is there overwrites it. */
static void fill_plain_surface(struct painter *painter)
{
    const wick_setup *setup = &painter->renderer->setup;
    const struct range all = {0, min_int(setup->size.width, SPAN)};
    struct span *span = &painter->span;
    painter->surface->fill(span->normal[0], all, 0);
    painter->surface->fill(span->normal[1], all, 0);
    painter->surface->fill(span->normal[2], all, 1);
    painter->surface->fill(span->height, all, 0);
    painter->surface->fill(span->half_gloss, all, (float)(setup->material.gloss / 2));
    painter->surface->fill(span->shine, all, 1);
}

void painter_begin(struct painter *painter, const wick_renderer *renderer, int slot)
{
    const wick_context *context = renderer->context;
    const wick_setup *setup = &renderer->setup;
    const wick_color light = setup->ambient, taken = setup->material.ambient;
    const wick_view color = setup->maps[WICK_MAP_COLOR];
    const bool ags = setup->model == WICK_MODEL_AGS;
    painter->renderer = renderer;
    painter->surface = KERNELS(context, surface);
    painter->respond = KERNELS(context, respond);
    painter->cookie = KERNELS(context, cookie);
    painter->accumulate = KERNELS(context, accumulate);
    painter->compose = KERNELS(context, compose);
    painter->pixel = KERNELS(context, pixel);
    painter->slot = slot;
    painter->shines = setup_shines(setup);
    painter->has_alpha = color.pixels && format_has_alpha(color.format);
    painter->ambient[0] = ags ? 1 : held(light.r * taken.r);
    painter->ambient[1] = ags ? 1 : held(light.g * taken.g);
    painter->ambient[2] = ags ? 1 : held(light.b * taken.b);
    painter->waiting_count = 0;
    fill_plain_surface(painter);
}

static const uint8_t *pixel_of(const struct painter *painter, wick_view map, struct range range)
{
    return view_at(map, painter->span.x + range.begin, painter->span.y);
}

static void load_normals(struct painter *painter, struct range range)
{
    const wick_renderer *renderer = painter->renderer;
    const wick_view map = renderer->setup.maps[WICK_MAP_NORMAL];
    struct span *span = &painter->span;
    if (map.pixels)
        painter->surface->load_normals(map.format, pixel_of(painter, map, range), range,
                                       renderer->setup.flip_green, span);
    else if (renderer->normals)
        normal_maker_span(renderer->normals, span->x + range.begin, span->y,
                          range.end - range.begin,
                          (float *[]){span->normal[0] + range.begin, span->normal[1] + range.begin,
                                      span->normal[2] + range.begin});
}

static void load_surface(struct painter *painter, struct range range)
{
    const wick_setup *setup = &painter->renderer->setup;
    const wick_view height = setup->maps[WICK_MAP_HEIGHT], gloss = setup->maps[WICK_MAP_GLOSS];
    struct span *span = &painter->span;
    load_normals(painter, range);
    if (height.pixels) {
        painter->pixel->load_luma(height.format, pixel_of(painter, height, range),
                                  range.end - range.begin, span->height + range.begin);
        painter->surface->scale(span->height, range, held(setup->height_scale));
    }
    if (!painter->shines)
        return;
    if (gloss.pixels)
        painter->surface->load_channel(gloss.format, pixel_of(painter, gloss, range), range, 1,
                                       255.0f / 2, span->half_gloss);
    if (setup->has_camera)
        painter->surface->face_camera(span, range,
                                      (float[]){held(setup->camera.x - span->x),
                                                held(setup->camera.y - span->y),
                                                held(setup->camera.z)});
}

void painter_need_surface(struct painter *painter, struct range range)
{
    struct range *loaded = &painter->loaded;
    if (loaded->begin <= range.begin && range.end <= loaded->end)
        return;
    const int begin = range.begin & -MAX_LANES;
    const int end = min_int(round_up(range.end, MAX_LANES), painter->range.end);
    if (loaded->begin == loaded->end)
        *loaded = (struct range){begin, begin};
    if (begin < loaded->begin)
        load_surface(painter, (struct range){begin, loaded->begin});
    if (end > loaded->end)
        load_surface(painter, (struct range){loaded->end, end});
    *loaded = (struct range){min_int(begin, loaded->begin), max_int(end, loaded->end)};
}

/* Returns the columns outside which the stencil cuts everything. */
static struct range load_stencil(struct painter *painter)
{
    const wick_view *maps = painter->renderer->setup.maps, stencil = maps[WICK_MAP_STENCIL];
    if (!stencil.pixels)
        return painter->range;
    const bool own_file = stencil.pixels != maps[WICK_MAP_PACKED].pixels;
    return painter->surface->load_stencil(stencil.format,
                                          pixel_of(painter, stencil, painter->range),
                                          painter->range, own_file, &painter->span);
}

/* Leaves the ultraviolet in the last scratch plane. */
static void add_tile_light(struct painter *painter)
{
    const wick_renderer *renderer = painter->renderer;
    const wick_color taken = renderer->setup.material.diffuse;
    const struct range range = painter->range;
    const int from = range.begin;
    struct span *span = &painter->span;
    const bool relief = renderer->setup.tiles.relief > 0 &&
                        (renderer->normals || renderer->setup.maps[WICK_MAP_NORMAL].pixels);
    if (relief)
        painter_need_surface(painter, range);
    const float *const normal[] = {span->normal[0] + from, span->normal[1] + from,
                                   span->normal[2] + from};
    tile_light_span(renderer->tiles, span->x + from, span->y, range.end - from,
                    relief ? normal : NULL,
                    (float *[]){span->tint[0] + from, span->tint[1] + from, span->tint[2] + from,
                                span->scratch[3] + from});
    painter->surface->fill(span->reach, range, 1);
    painter->accumulate->add_weighted(span->diffuse, range,
                                      (float[]){held(taken.r), held(taken.g), held(taken.b)},
                                      span->reach, span->tint);
}

static void cut_bands(struct painter *painter)
{
    const wick_style *style = &painter->renderer->setup.style;
    struct span *span = &painter->span;
    const float steps = (float)(style->bands - 1);
    painter->compose->cut_bands(span, painter->range, span->diffuse, NULL, steps, style->dither);
    if (painter->shines)
        painter->compose->cut_bands(span, painter->range, span->specular, span->shine, steps,
                                    style->dither);
}

/* The colour map from the range's first column, or white in its place. */
static wick_view color_in_range(const struct painter *painter, bool white)
{
#define EIGHT(x) x, x, x, x, x, x, x, x
    static const uint32_t white_row[SPAN / 4] = {EIGHT(EIGHT(UINT32_MAX))};
    const wick_view color = painter->renderer->setup.maps[WICK_MAP_COLOR];
    if (white || !color.pixels)
        return (wick_view){.pixels = (void *)white_row, .format = WICK_GRAY8};
    return (wick_view){.pixels = (void *)pixel_of(painter, color, painter->range),
                       .format = color.format};
}

static void apply_color(struct painter *painter, struct paint paint)
{
    const wick_view color = color_in_range(painter, false);
    painter->compose->apply_color(color.format, color.pixels, painter->range, paint,
                                  &painter->span);
}

static void restore_color(struct painter *painter, const float *mask)
{
    const wick_view color =
        color_in_range(painter, painter->renderer->setup.pass == WICK_PASS_LIGHT);
    painter->compose->restore_color(color.format, color.pixels, painter->range, mask,
                                    &painter->span);
}

static void add_emission(struct painter *painter, wick_map role, const float *factor)
{
    const wick_setup *setup = &painter->renderer->setup;
    const wick_view map = setup->maps[role];
    if (map.pixels)
        painter->compose->add_emission(map.format, pixel_of(painter, map, painter->range),
                                       painter->range, setup->space == WICK_SPACE_LINEAR, factor,
                                       &painter->span);
}

static void compose(struct painter *painter)
{
    const wick_setup *setup = &painter->renderer->setup;
    const wick_view shine = setup->maps[WICK_MAP_SPECULAR];
    const bool linear = setup->space == WICK_SPACE_LINEAR;
    struct span *span = &painter->span;
    if (painter->shines && shine.pixels)
        painter->surface->load_channel(shine.format, pixel_of(painter, shine, painter->range),
                                       painter->range, 0, 1, span->shine);
    if (setup->style.bands)
        cut_bands(painter);
    apply_color(painter, (struct paint){linear, setup->pass == WICK_PASS_LIGHT, painter->shines});
    add_emission(painter, WICK_MAP_EMISSIVE, NULL);
    if (painter->renderer->tiles)
        add_emission(painter, WICK_MAP_FLUORESCENCE, span->scratch[3]);
    if (linear || setup->exposure != 1 || setup->tone != WICK_TONE_CLIP)
        painter->compose->develop(span, painter->range, held(setup->exposure), setup->tone, linear);
    if (setup->model == WICK_MODEL_AGS) {
        painter->compose->round_as_ags(span, painter->range);
        restore_color(painter, span->reached);
    }
}

static void paint_picture(struct painter *painter)
{
    const wick_renderer *renderer = painter->renderer;
    const struct range open = load_stencil(painter);
    if (open.begin < open.end) {
        if (renderer->setup.model == WICK_MODEL_AGS)
            painter->surface->fill(painter->span.reached, painter->range, 0);
        painter_sum_lamps(painter, open);
        if (renderer->tiles)
            add_tile_light(painter);
        compose(painter);
    } else {
        apply_color(painter, (struct paint){.white = true});
    }
    if (renderer->setup.maps[WICK_MAP_STENCIL].pixels)
        restore_color(painter, painter->span.stencil);
    if (renderer->snapper)
        snapper_snap(renderer->snapper, &painter->span, painter->range, painter->has_alpha,
                     painter->slot);
}

static void paint_data(struct painter *painter)
{
    if (painter->renderer->setup.pass == WICK_PASS_NORMAL) {
        load_normals(painter, painter->range);
        painter->compose->show_normals(&painter->span, painter->range);
    } else {
        painter_sum_shadows(painter);
    }
    apply_color(painter, (struct paint){.white = true});
}

void painter_draw(struct painter *painter, int left, int right, int y, wick_view row)
{
    const wick_setup *setup = &painter->renderer->setup;
    struct span *span = &painter->span;
    span->x = left & -SPAN;
    span->y = y;
    painter->range = (struct range){left - span->x, right - span->x};
    painter->loaded = (struct range){0};
    if (setup->pass == WICK_PASS_LIT || setup->pass == WICK_PASS_LIGHT)
        paint_picture(painter);
    else
        paint_data(painter);

    const int from = painter->range.begin;
    painter->pixel->store(row.format, view_at(row, left, 0), right - left,
                          (const float *[]){span->diffuse[0] + from, span->diffuse[1] + from,
                                            span->diffuse[2] + from,
                                            painter->has_alpha ? span->alpha + from : NULL});
}
