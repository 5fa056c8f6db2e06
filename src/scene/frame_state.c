#include "scene/frame_state.h"

#include "base/rect.h"

#include <math.h>

struct frame_state frame_state_over(const wick_stage *stage, wick_light *lights,
                                    wick_tile_kind *kinds)
{
    return (struct frame_state){stage,
                                stage->picture,
                                stage->canvas,
                                lights,
                                stage->lights.count,
                                kinds,
                                stage->scene->tiles.kind_count};
}

wick_status frame_state_create(const wick_stage *stage, struct frame_state *state,
                               wick_report *report)
{
    const wick_scene *scene = stage->scene;
    *state = frame_state_over(
        stage, memory_get(stage->context, (size_t)stage->lights.count, sizeof(wick_light)),
        memory_get(stage->context, (size_t)scene->tiles.kind_count, sizeof(wick_tile_kind)));
    if (state->lights && state->kinds)
        return WICK_OK;
    frame_state_free(state);
    return report_no_memory(report, scene->path);
}

void frame_state_free(struct frame_state *state)
{
    if (state->stage) {
        memory_free(state->stage->context, state->lights);
        memory_free(state->stage->context, state->kinds);
    }
    *state = (struct frame_state){0};
}

/* ---- Tracks at a time ---- */

struct sampling {
    const struct frame_state *state;
    struct instant instant;
};

static struct track_value sample(const struct sampling *at, const struct track *track,
                                 double missing_z)
{
    return track_at(track, at->instant.seconds,
                    (struct track_units){at->state->picture, missing_z});
}

/* These leave the value alone if there is no track. */
static void sample_part(const struct sampling *at, const struct track *track, int part,
                        double *value)
{
    if (track)
        *value = sample(at, track, 0).parts[part];
}

static void sample_color(const struct sampling *at, const struct track *track, wick_color *color)
{
    if (!track)
        return;
    const struct track_value value = sample(at, track, 0);
    *color = (wick_color){value.parts[0], value.parts[1], value.parts[2]};
}

static wick_vector vector_of(struct track_value value)
{
    return (wick_vector){value.parts[0], value.parts[1], value.parts[2]};
}

static wick_vector sample_position(const struct sampling *at, const struct track *track,
                                   double missing_z)
{
    const wick_vector whole = vector_of(sample(at, track, missing_z));
    return (wick_vector){whole.x - at->state->part.x, whole.y - at->state->part.y, whole.z};
}

/* ---- Lights and tiles ---- */

static void place_light(const struct sampling *at, const struct scene_light *from,
                        wick_light *light)
{
    const wick_size picture = at->state->picture;
    const double z =
        from->radius ? light->radius / 2 : max_int(picture.width, picture.height) / 4.0;
    const wick_vector wander = flicker_wander(from->flicker, at->instant);
    if (from->position)
        light->position = sample_position(at, from->position, z);
    light->position.x += from->origin.x + wander.x;
    light->position.y += from->origin.y + wander.y;
    if (from->direction)
        light->direction = vector_of(sample(at, from->direction, 0));
    if (from->target) {
        const wick_vector to = sample_position(at, from->target, 0), here = light->position;
        light->direction = (wick_vector){from->origin.x + to.x - here.x,
                                         from->origin.y + to.y - here.y, to.z - here.z};
    }
}

static wick_light light_at(const struct sampling *at, const struct scene_light *from)
{
    wick_light light = from->plain;
    sample_color(at, from->color, &light.color);
    sample_part(at, from->intensity, 0, &light.intensity);
    sample_part(at, from->cone, 0, &light.cone);
    sample_part(at, from->radius, LENGTH_PART, &light.radius);
    sample_part(at, from->min_radius, LENGTH_PART, &light.min_radius);
    place_light(at, from, &light);
    light.intensity *= flicker_factor(from->flicker, at->instant);
    const wick_image *cookie =
        from->cookie ? stage_assets_for(at->state->stage, from->cookie)->cookies[from->cookie_index]
                     : NULL;
    if (cookie)
        light.cookie = wick_image_view(cookie);
    return light;
}

static wick_tile_kind kind_at(const struct sampling *at, const struct scene_kind *from)
{
    wick_tile_kind kind = from->plain;
    struct track_value light = from->light ? sample(at, from->light, 0) : (struct track_value){0};
    const double factor = flicker_factor(from->flicker, at->instant);
    light.parts[3] = from->uv;
    for (int channel = 0; channel < 4; channel++) {
        sample_part(at, from->opacity, channel, &kind.opacity[channel]);
        kind.light[channel] = fmin(light.parts[channel] * factor, WICK_MAX_TILE_LIGHT);
    }
    return kind;
}

wick_light frame_state_light(const struct frame_state *state, int index, struct instant instant)
{
    return light_at(&(struct sampling){state, instant}, &state->stage->lights.items[index]);
}

void frame_state_set(struct frame_state *state, struct instant instant)
{
    const wick_scene *scene = state->stage->scene;
    const struct sampling at = {state, instant};
    state->ambient = scene->setup.ambient;
    sample_color(&at, scene->ambient, &state->ambient);
    for (int i = 0; i < state->light_count; i++)
        state->lights[i] = light_at(&at, &state->stage->lights.items[i]);
    for (int i = 0; i < state->kind_count; i++)
        state->kinds[i] = kind_at(&at, &scene->tiles.kinds[i]);
}

void frame_state_use_largest_radii(struct frame_state *state)
{
    const struct scene_light *lights = state->stage->lights.items;
    for (int i = 0; i < state->light_count; i++)
        if (lights[i].radius)
            state->lights[i].radius =
                track_longest(lights[i].radius, (struct track_units){state->picture});
}

/* ---- To a renderer ---- */

wick_view frame_state_walls(const struct frame_state *state)
{
    const wick_view mask = state->stage->walls.mask;
    const wick_rect part = state->part, canvas = state->stage->canvas;
    return mask.pixels ? wick_view_crop(mask, (wick_rect){part.x - canvas.x, part.y - canvas.y,
                                                          part.width, part.height})
                       : mask;
}

wick_status frame_state_setup(const struct frame_state *state, wick_setup *setup,
                              wick_report *report)
{
    const wick_scene *scene = state->stage->scene;
    *setup = state->stage->setup;
    setup->size = (wick_size){state->part.width, state->part.height};
    setup->walls.mask = frame_state_walls(state);
    setup->ambient = state->ambient;
    setup->lights = state->lights;
    setup->light_count = state->light_count;
    setup->tiles.map.kinds = state->kinds;
    setup->tiles.map.kind_count = state->kind_count;
    setup->has_camera = scene->camera;
    if (scene->camera)
        setup->camera = sample_position(&(struct sampling){state}, scene->camera, 0);
    if (!state->stage->clock.timing.animated)
        setup->cache_bytes = 0;
    return stage_check_cover(state->stage, state->picture, report);
}

wick_status frame_state_apply(const struct frame_state *state, wick_renderer *renderer,
                              wick_report *report)
{
    wick_status status = wick_renderer_set_ambient(renderer, state->ambient, report);
    for (int i = 0; i < state->light_count && status == WICK_OK; i++)
        status = wick_renderer_set_light(renderer, i, &state->lights[i], report);
    for (int i = 0; i < state->kind_count && status == WICK_OK; i++)
        status = wick_renderer_set_tile_kind(renderer, i, &state->kinds[i], report);
    return status;
}
