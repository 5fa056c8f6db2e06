/* Keeps track of what a frame lacks, and has just that drawn. */
#include "light/renderer.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "light/parallel.h"
#include "light/setup.h"
#include "light/shadow/caster.h"
#include "light/span_shader.h"
#include "light/tile_light.h"
#include "maps/normal/maker.h"

#include <math.h>
#include <string.h>

static wick_rect bounds_of(const wick_renderer *renderer)
{
    return (wick_rect){0, 0, renderer->setup.size.width, renderer->setup.size.height};
}

static wick_rect *stale_cell(const wick_renderer *renderer, int strip, int column)
{
    return &renderer->stale[strip * divide_up(renderer->setup.size.width, SPAN) + column];
}

static void mark_stale(wick_renderer *renderer, wick_rect rect)
{
    const wick_rect bounds = bounds_of(renderer), inside = rect_intersect(rect, bounds);
    if (rect_empty(inside) || renderer->wholly_stale)
        return;
    const int right = inside.x + inside.width, bottom = inside.y + inside.height;
    const wick_rect stale = rect_between(inside.x & -MAX_LANES, inside.y, right, bottom);
    for (int strip = stale.y / STRIP_ROWS; strip * STRIP_ROWS < bottom; strip++) {
        for (int column = stale.x / SPAN; column * SPAN < right; column++) {
            const wick_rect whole = {column * SPAN, strip * STRIP_ROWS, SPAN, STRIP_ROWS};
            wick_rect *cell = stale_cell(renderer, strip, column);
            *cell = rect_union(*cell, rect_intersect(stale, whole));
        }
    }
    renderer->all_stale = rect_union(renderer->all_stale, stale);
    renderer->wholly_stale = rect_area(stale) == rect_area(bounds);
}

static wick_status change_light(wick_renderer *renderer, int index, const wick_light *settings,
                                wick_report *report)
{
    struct prepared_light *light = &renderer->lights[index], next;
    memcpy(&next, light, sizeof next);
    light_prepare(&next, settings, &renderer->setup);
    if (!renderer_equip_shadows(renderer, &next))
        return report_no_memory(report, NULL);
    const bool moved = !light_same_response(light, &next);
    if (moved) {
        mark_stale(renderer, light->area);
        light_index_toggle(&renderer->index, index, light->area);
        light_index_toggle(&renderer->index, index, next.area);
        light_drop_cache(&next);
        next.needs_cast = true;
    }
    if (moved || !light_same_colors(light, &next))
        mark_stale(renderer, next.area);
    memcpy(light, &next, sizeof next);
    return WICK_OK;
}

wick_status wick_renderer_set_light(wick_renderer *renderer, int index, const wick_light *light,
                                    wick_report *report)
{
    if (index < 0 || index >= renderer->setup.light_count)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "there is no light %d, only %d lights",
                            index, renderer->setup.light_count);
    wick_status status = setup_validate_light(&renderer->setup, light, index, report);
    if (status == WICK_OK)
        status = change_light(renderer, index, light, report);
    if (status == WICK_OK && renderer->tiles)
        tile_light_set_glow(renderer->tiles, index, light);
    return status;
}

wick_status wick_renderer_set_ambient(wick_renderer *renderer, wick_color ambient,
                                      wick_report *report)
{
    const wick_color old = renderer->setup.ambient;
    const wick_status status = setup_validate_ambient(ambient, report);
    if (status == WICK_OK && (ambient.r != old.r || ambient.g != old.g || ambient.b != old.b)) {
        renderer->setup.ambient = ambient;
        mark_stale(renderer, bounds_of(renderer));
    }
    return status;
}

static wick_status report_no_tiles(wick_report *report)
{
    return report_fault(report, WICK_ERROR_USAGE, NULL, "the renderer has no tiles");
}

wick_status wick_renderer_set_tile_kind(wick_renderer *renderer, int index,
                                        const wick_tile_kind *kind, wick_report *report)
{
    return renderer->tiles ? tile_light_set_kind(renderer->tiles, index, kind, report)
                           : report_no_tiles(report);
}

wick_status wick_renderer_set_tile(wick_renderer *renderer, int column, int row, int kind,
                                   wick_report *report)
{
    return renderer->tiles ? tile_light_set_cell(renderer->tiles, column, row, kind, report)
                           : report_no_tiles(report);
}

void wick_renderer_invalidate(wick_renderer *renderer, wick_rect rect)
{
    /* The sums may not fit an int. */
    const wick_size size = renderer->setup.size;
    const wick_rect inside =
        rect_between(clamp_int(rect.x, 0, size.width), clamp_int(rect.y, 0, size.height),
                     (int)clamp_double((double)rect.x + rect.width, 0, size.width),
                     (int)clamp_double((double)rect.y + rect.height, 0, size.height));
    renderer->edited = rect_union(renderer->edited, inside);
    mark_stale(renderer, inside);
}

static bool overlap(wick_rect a, wick_rect b)
{
    return !rect_empty(rect_intersect(a, b));
}

static void follow_edits(wick_renderer *renderer)
{
    const wick_rect edited = renderer->edited;
    wick_rect reshaped = edited;
    if (renderer->normals) {
        reshaped = rect_union(edited, normal_maker_update(renderer->normals, edited));
        mark_stale(renderer, reshaped);
    }
    if (renderer->shadows)
        shadow_caster_invalidate(renderer->shadows, edited);
    for (int i = 0; i < renderer->setup.light_count; i++) {
        struct prepared_light *light = &renderer->lights[i];
        if (light->casts && overlap(rect_grow(light->area, 22), edited)) {
            light->needs_cast = true;
            light_drop_cache(light);
            mark_stale(renderer, light->area);
        } else if (overlap(light->area, reshaped)) {
            light_drop_cache(light);
        }
    }
    renderer->edited = (wick_rect){0};
}

static void cast_shadows(const wick_renderer *renderer, const struct prepared_light *light)
{
    wick_light settings = light->settings;
    if (renderer->setup.pass == WICK_PASS_SHADOW)
        settings.radius = INFINITY;
    const wick_view visibility = {light->visibility, light->area.width, light->area.height,
                                  round_up(light->area.width, MAX_LANES), WICK_GRAY8};
    shadow_cast(renderer->shadows, &(struct shadow_request){settings, light->area, visibility}, 1);
}

bool renderer_needs_whole_maps(const wick_renderer *renderer)
{
    return renderer->shadows || (renderer->normals && normal_maker_reads_ahead(renderer->normals));
}

void renderer_prepare(wick_renderer *renderer)
{
    if (!rect_empty(renderer->edited))
        follow_edits(renderer);
    for (int i = 0; i < renderer->setup.light_count; i++) {
        struct prepared_light *light = &renderer->lights[i];
        if (light->casts && light->needs_cast && !rect_empty(light->area))
            cast_shadows(renderer, light);
        light->needs_cast = false;
        light_begin_frame(light);
    }
    if (renderer->tiles)
        mark_stale(renderer, tile_light_update(renderer->tiles));
}

static wick_view row_of(wick_view view, int y)
{
    return wick_view_crop(view, (wick_rect){0, y, view.width, 1});
}

void renderer_draw_band(const wick_renderer *renderer, int top, wick_view band, int slot)
{
    struct span_shader shader;
    span_shader_begin(&shader, renderer, slot);
    for (int y = 0; y < band.height; y++)
        for (int x = 0; x < band.width; x += SPAN)
            span_shader_draw(&shader, x, min_int(x + SPAN, band.width), top + y, row_of(band, y));
}

/* Row by row rather than cell by cell, so that maps and caches are read in long runs. */
static void draw_stale_strip(void *data, int index, int slot)
{
    const wick_renderer *renderer = data;
    const wick_rect all = renderer->all_stale;
    const int strip = all.y / STRIP_ROWS + index;
    const int first = all.x / SPAN, end = divide_up(all.x + all.width, SPAN);
    struct span_shader shader;
    span_shader_begin(&shader, renderer, slot);
    for (int y = strip * STRIP_ROWS; y < (strip + 1) * STRIP_ROWS; y++) {
        for (int column = first; column < end; column++) {
            const wick_rect cell = *stale_cell(renderer, strip, column);
            if (y >= cell.y && y < cell.y + cell.height)
                span_shader_draw(&shader, cell.x, cell.x + cell.width, y,
                                 row_of(renderer->target, y));
        }
    }
    memset(stale_cell(renderer, strip, first), 0, (size_t)(end - first) * sizeof(wick_rect));
}

static void draw_stale(wick_renderer *renderer)
{
    const wick_rect all = renderer->all_stale;
    const int strips = divide_up(all.y + all.height, STRIP_ROWS) - all.y / STRIP_ROWS;
    parallel_for_area(renderer->context, all, strips, draw_stale_strip, renderer);
}

static wick_status aim_at_target(wick_renderer *renderer, wick_view target, wick_report *report)
{
    const wick_size size = renderer->setup.size;
    const wick_view last = renderer->target;
    const wick_status status = setup_validate_view(target, "the target", report);
    if (status != WICK_OK)
        return status;
    if (target.width != size.width || target.height != size.height)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the target is %dx%d but the picture is %dx%d", target.width,
                            target.height, size.width, size.height);
    if (format_is_gray(target.format) && renderer->setup.pass != WICK_PASS_SHADOW)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "the target must have colour");
    if (target.pixels != last.pixels || target.stride != last.stride ||
        target.format != last.format)
        mark_stale(renderer, bounds_of(renderer));
    renderer->target = target;
    return WICK_OK;
}

wick_status wick_renderer_render(wick_renderer *renderer, wick_view target, wick_rect *changed,
                                 wick_report *report)
{
    const wick_status status = aim_at_target(renderer, target, report);
    if (status != WICK_OK)
        return status;
    renderer_prepare(renderer);
    draw_stale(renderer);
    if (changed)
        *changed = renderer->all_stale;
    renderer->all_stale = (wick_rect){0};
    renderer->wholly_stale = false;
    return WICK_OK;
}
