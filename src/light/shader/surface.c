/* Reading the maps that describe the surface. */
#include "base/view.h"
#include "light/setup.h"
#include "light/shader/shader.h"
#include "light/tiles/tile_light.h"
#include "maps/normal/maker.h"

void span_shader_fill_surface(struct span_shader *shader)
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

const uint8_t *span_shader_pixel(const struct span_shader *shader, wick_view map,
                                 struct range range)
{
    return view_at(map, shader->span.x + range.begin, shader->span.y);
}

static bool is_packed(const wick_setup *setup, wick_view map)
{
    return map.pixels == setup->maps[WICK_MAP_PACKED].pixels ||
           map.pixels == setup->maps[WICK_MAP_ORM].pixels;
}

/* `absent` stands for a pixel that is fully transparent, and for all of a map that is missing. */
static void load_channel(struct span_shader *shader, wick_map role, struct range range, float full,
                         float absent, float *to)
{
    static const int channels[WICK_MAP_COUNT] = {
        [WICK_MAP_GLOSS] = 1, [WICK_MAP_ROUGHNESS] = 1, [WICK_MAP_METALLIC] = 2};
    const wick_setup *setup = &shader->renderer->setup;
    const wick_view map = setup->maps[role];
    if (map.pixels)
        shader->surface->load_channel(
            map.format, span_shader_pixel(shader, map, range), range,
            (struct channel_use){channels[role], full, absent, is_packed(setup, map)}, to);
    else
        shader->surface->fill(to, range, absent);
}

void span_shader_load_normals(struct span_shader *shader, struct range range)
{
    const wick_renderer *renderer = shader->renderer;
    const wick_view map = renderer->setup.maps[WICK_MAP_NORMAL];
    struct span *span = &shader->span;
    if (map.pixels)
        shader->surface->load_normals(map.format, span_shader_pixel(shader, map, range), range,
                                      renderer->setup.flip_green, span);
    else if (renderer->normals)
        normal_maker_span(renderer->normals, span->x + range.begin, span->y,
                          range.end - range.begin,
                          (float *[]){span->normal[0] + range.begin, span->normal[1] + range.begin,
                                      span->normal[2] + range.begin});
}

/* The gloss map counts first, then the roughness map, and then the material. */
static void load_gloss(struct span_shader *shader, struct range range)
{
    const wick_renderer *renderer = shader->renderer;
    const wick_setup *setup = &renderer->setup;
    const float plain = (float)(setup->material.gloss / 2);
    const bool rough = setup->maps[WICK_MAP_ROUGHNESS].pixels,
               varies = rough || renderer->materials;
    struct span *span = &shader->span;
    if (varies || setup->maps[WICK_MAP_GLOSS].pixels)
        load_channel(shader, WICK_MAP_GLOSS, range, 255.0f / 2, varies ? NO_VALUE : plain,
                     span->half_gloss);
    if (!varies)
        return;
    load_channel(shader, WICK_MAP_ROUGHNESS, range, 1, NO_VALUE, span->roughness);
    shader->material->fill_gloss(
        span, range, plain, renderer->materials,
        renderer->materials ? span_shader_pixel(shader, setup->material_map, range) : NULL);
}

static void load_surface(struct span_shader *shader, struct range range)
{
    const wick_setup *setup = &shader->renderer->setup;
    const wick_view height = setup->maps[WICK_MAP_HEIGHT];
    struct span *span = &shader->span;
    span_shader_load_normals(shader, range);
    if (height.pixels)
        shader->surface->load_height(height.format, span_shader_pixel(shader, height, range), range,
                                     bounded_float(setup->height_scale), span->height);
    if (!shader->has_specular)
        return;
    load_gloss(shader, range);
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

struct range span_shader_load_stencil(struct span_shader *shader)
{
    const wick_setup *setup = &shader->renderer->setup;
    const wick_view stencil = setup->maps[WICK_MAP_STENCIL];
    if (!stencil.pixels)
        return shader->range;
    return shader->surface->load_stencil(stencil.format,
                                         span_shader_pixel(shader, stencil, shader->range),
                                         shader->range, !is_packed(setup, stencil), &shader->span);
}

static void add_tile_light(struct span_shader *shader)
{
    const wick_renderer *renderer = shader->renderer;
    const wick_color weight = renderer->setup.material.diffuse;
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
        (float[]){bounded_float(weight.r), bounded_float(weight.g), bounded_float(weight.b)},
        span->reach, span->tint);
}

void span_shader_apply_material(struct span_shader *shader)
{
    static const float white[3] = {1, 1, 1};
    const wick_renderer *renderer = shader->renderer;
    const wick_view *maps = renderer->setup.maps;
    const struct range range = shader->range;
    struct span *span = &shader->span;
    float *const weights = span->scratch[0];
    const bool physical =
        maps[WICK_MAP_METALLIC].pixels || (maps[WICK_MAP_ROUGHNESS].pixels && shader->has_specular);
    if (shader->has_specular && (physical || maps[WICK_MAP_SPECULAR].pixels))
        load_channel(shader, WICK_MAP_SPECULAR, range, 1,
                     maps[WICK_MAP_SPECULAR].pixels ? 0.0f : 1.0f, span->shine);
    if (physical) {
        load_channel(shader, WICK_MAP_ROUGHNESS, range, 1, NO_VALUE, span->roughness);
        load_channel(shader, WICK_MAP_METALLIC, range, 1, 0, weights);
        shader->material->split_metal(span, range, shader->has_specular, weights);
    }
    /* Tile light comes from all round, so metals reflect it as other surfaces do. */
    if (renderer->tiles)
        add_tile_light(shader);
    if (renderer->materials)
        shader->material->weigh_sums(
            span, range, shader->has_specular, renderer->materials,
            span_shader_pixel(shader, renderer->setup.material_map, range));
    /* A metal's highlights take the art's colour, so they join the diffuse sum. */
    if (maps[WICK_MAP_METALLIC].pixels && shader->has_specular)
        shader->accumulate->add_weighted(span->diffuse, range, white, weights, span->specular);
    if (shader->separates_ambient) {
        load_channel(shader, WICK_MAP_OCCLUSION, range, 1, 1, weights);
        shader->accumulate->add_weighted(span->diffuse, range, white, weights, span->ambient);
    }
}
