#include "light/frame.h"

#include "light/parallel.h"
#include "light/shader/shader.h"
#include "light/shadow/caster.h"
#include "light/tiles/tile_light.h"
#include "maps/normal/maker.h"

enum {
    CASTS_AT_ONCE = 64,
    /* A steady light's shadows are cast this far past the viewport, to last while it scrolls. */
    SCROLL_MARGIN = 128
};

/* Casts wait here, so that small lights can be cast side by side. No light may be in it twice. */
struct cast_queue {
    struct shadow_caster *caster;
    int count;
    struct shadow_request requests[CASTS_AT_ONCE];
};

static void start_casts(struct cast_queue *queue, const wick_renderer *renderer)
{
    queue->caster = renderer->shadows;
    queue->count = 0;
}

static void finish_casts(struct cast_queue *queue)
{
    if (queue->count > 0)
        shadow_cast(queue->caster, queue->requests, queue->count);
    queue->count = 0;
}

static void queue_cast(struct cast_queue *queue, const struct prepared_light *light, wick_rect part)
{
    const wick_rect area = light->area;
    const wick_view whole = {light->visibility, area.width, area.height,
                             round_up(area.width, MAX_LANES), WICK_GRAY8};
    if (rect_empty(part))
        return;
    if (queue->count == CASTS_AT_ONCE)
        finish_casts(queue);
    queue->requests[queue->count++] = (struct shadow_request){
        light->settings, part, wick_view_crop(whole, rect_move(part, -area.x, -area.y))};
}

static int find_lights(wick_renderer *renderer, wick_rect rect)
{
    return light_index_find(&renderer->index, rect_intersect(rect, renderer_bounds(renderer)),
                            renderer->found_lights);
}

static void follow_surface_edit(wick_renderer *renderer, wick_rect rect)
{
    renderer_mark_stale(renderer, rect);
    for (int i = 0, count = find_lights(renderer, rect); i < count; i++) {
        struct prepared_light *light = &renderer->lights[renderer->found_lights[i]];
        response_cache_clear_rect(&light->cache, light->area, rect);
    }
}

static void follow_shadow_edit(wick_renderer *renderer, struct edit edit, wick_rect viewport)
{
    struct cast_queue queue;
    start_casts(&queue, renderer);
    const int count = find_lights(renderer, rect_grow(edit.rect, SHADOW_MARGIN));
    for (int i = 0; i < count; i++) {
        struct prepared_light *light = &renderer->lights[renderer->found_lights[i]];
        if (!light->casts)
            continue;
        const wick_rect affected = rect_intersect(
            shadow_caster_affected(renderer->shadows, &light->settings, edit.rect, edit.of_walls),
            light->area);
        renderer_mark_stale(renderer, affected);
        response_cache_clear_rect(&light->cache, light->area, affected);
        if (rect_empty(rect_intersect(light->cast_area, viewport)))
            light->cast_area = (wick_rect){0};
        queue_cast(&queue, light, rect_intersect(affected, light->cast_area));
    }
    finish_casts(&queue);
}

void frame_follow_changes(wick_renderer *renderer, wick_rect viewport)
{
    const struct edit *const end = renderer->edits + renderer->edit_count;
    for (const struct edit *edit = renderer->edits; edit < end; edit++) {
        if (renderer->shadows)
            shadow_caster_invalidate(renderer->shadows, edit->rect);
        if (!edit->of_walls)
            follow_surface_edit(renderer, edit->rect);
        if (!edit->of_walls && renderer->normals)
            follow_surface_edit(renderer, normal_maker_update(renderer->normals, edit->rect));
    }
    for (const struct edit *edit = renderer->edits; renderer->shadows && edit < end; edit++)
        follow_shadow_edit(renderer, *edit, viewport);
    renderer->edit_count = 0;
    if (renderer->tiles)
        renderer_mark_stale(renderer, tile_light_update(renderer->tiles));
}

/* A loop over an area that draws nothing yet, but leaves its results in the renderer. */
struct early_pass {
    const wick_renderer *renderer;
    wick_rect area;
    int end_light;
    void (*run)(struct span_shader *shader, int left, int right, int y);
};

static void run_early_strip(void *data, int index, int slot)
{
    const struct early_pass *pass = data;
    const wick_rect area = pass->area;
    const int top = area.y + index * STRIP_ROWS, right = area.x + area.width;
    struct span_shader shader;
    span_shader_begin(&shader, pass->renderer, slot);
    shader.end_light = pass->end_light;
    for (int y = top; y < min_int(top + STRIP_ROWS, area.y + area.height); y++)
        for (int x = area.x & -SPAN; x < right; x += SPAN)
            pass->run(&shader, max_int(x, area.x), min_int(x + SPAN, right), y);
}

static void run_early_pass(struct early_pass pass)
{
    parallel_for_area(pass.renderer->context, pass.area, divide_up(pass.area.height, STRIP_ROWS),
                      run_early_strip, &pass);
}

static void cast_own_shadows(const wick_renderer *renderer, struct cast_queue *queue,
                             struct prepared_light *light, wick_rect viewport, wick_rect area)
{
    light->visibility = light->own_shadows;
    if (rect_contains(light->cast_area, rect_intersect(light->area, area)))
        return;
    const int margin = light_is_steady(light, renderer->frame) ? SCROLL_MARGIN : 0;
    light->cast_area = rect_intersect(light->area, rect_grow(viewport, margin));
    queue_cast(queue, light, light->cast_area);
}

/* Shaders start at a multiple of MAX_LANES, so all that they read must be ready from there. */
static wick_rect read_by_shaders(const wick_renderer *renderer, wick_rect rect)
{
    rect = renderer_with_neighbours(renderer, rect);
    return rect_between(rect.x & -MAX_LANES, rect.y, rect.x + rect.width, rect.y + rect.height);
}

void frame_prepare(wick_renderer *renderer, wick_rect viewport, wick_rect area)
{
    struct cast_queue queue;
    size_t overflow_used = 0;
    start_casts(&queue, renderer);
    area = read_by_shaders(renderer, area);
    renderer->frame++;
    renderer->first_unsummed = 0;
    const int count = renderer->casting_count ? find_lights(renderer, area) : 0;
    for (const int *index = renderer->found_lights; index < renderer->found_lights + count;
         index++) {
        struct prepared_light *light = &renderer->lights[*index];
        if (light->casts && light->own_shadows) {
            cast_own_shadows(renderer, &queue, light, read_by_shaders(renderer, viewport), area);
        } else if (light->casts) {
            if (overflow_used + light->shadow_bytes > renderer->overflow.shadow_bytes) {
                finish_casts(&queue);
                run_early_pass((struct early_pass){renderer, area, *index, span_shader_save_sums});
                renderer->first_unsummed = *index;
                overflow_used = 0;
            }
            light->visibility = renderer->overflow.shadows + overflow_used;
            overflow_used += light->shadow_bytes;
            queue_cast(&queue, light, rect_intersect(light->area, area));
        }
    }
    finish_casts(&queue);
    if (renderer->ramps)
        run_early_pass(
            (struct early_pass){renderer, area, renderer->light_capacity, span_shader_save_light});
}
