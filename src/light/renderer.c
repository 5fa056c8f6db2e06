/* Takes note of changes, and draws the pixels that they have made stale. */
#include "light/renderer.h"

#include "base/maths.h"
#include "base/report.h"
#include "base/view.h"
#include "light/frame.h"
#include "light/parallel.h"
#include "light/setup.h"
#include "light/shader/shader.h"
#include "light/tiles/tile_light.h"
#include "maps/normal/maker.h"

wick_status wick_renderer_set_ambient(wick_renderer *renderer, wick_color ambient,
                                      wick_report *report)
{
    const wick_color old = renderer->setup.ambient;
    const wick_status status = setup_validate_ambient(ambient, report);
    if (status == WICK_OK && (ambient.r != old.r || ambient.g != old.g || ambient.b != old.b)) {
        renderer->setup.ambient = ambient;
        renderer_mark_stale(renderer, renderer_bounds(renderer));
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

/* How many more pixels a rectangle round both has than the two have apart. */
static double merging_waste(wick_rect a, wick_rect b)
{
    return (double)rect_area(rect_union(a, b)) - (double)rect_area(a) - (double)rect_area(b);
}

/* An edit joins an earlier one if that costs nothing, or if the list is full. The last place is
 * kept for an edit that has none of its kind to join. */
static void add_edit(wick_renderer *renderer, wick_rect rect, bool of_walls)
{
    /* The sums may not fit an int. */
    const wick_size size = renderer->setup.size;
    rect = rect_between(clamp_int(rect.x, 0, size.width), clamp_int(rect.y, 0, size.height),
                        (int)clamp_double((double)rect.x + rect.width, 0, size.width),
                        (int)clamp_double((double)rect.y + rect.height, 0, size.height));
    if (rect_empty(rect))
        return;
    struct edit *best = NULL;
    for (struct edit *edit = renderer->edits; edit < renderer->edits + renderer->edit_count; edit++)
        if (edit->of_walls == of_walls &&
            (!best || merging_waste(edit->rect, rect) < merging_waste(best->rect, rect)))
            best = edit;
    if (best && (merging_waste(best->rect, rect) <= 0 || renderer->edit_count >= MAX_EDITS - 1))
        best->rect = rect_union(best->rect, rect);
    else
        renderer->edits[renderer->edit_count++] = (struct edit){rect, of_walls};
}

void wick_renderer_invalidate(wick_renderer *renderer, wick_rect rect)
{
    add_edit(renderer, rect, false);
}

void wick_renderer_invalidate_walls(wick_renderer *renderer, wick_rect rect)
{
    add_edit(renderer, rect, true);
}

bool renderer_needs_whole_maps(const wick_renderer *renderer)
{
    return renderer->shadows || renderer->ramps ||
           (renderer->normals && normal_maker_reads_ahead(renderer->normals));
}

void renderer_prepare(wick_renderer *renderer)
{
    frame_follow_changes(renderer, renderer_bounds(renderer));
    frame_prepare(renderer, renderer_bounds(renderer), renderer_bounds(renderer));
}

void renderer_draw_band(const wick_renderer *renderer, int top, wick_view band, int slot)
{
    struct span_shader shader;
    span_shader_begin(&shader, renderer, slot);
    for (int y = 0; y < band.height; y++)
        for (int x = 0; x < band.width; x += SPAN)
            span_shader_draw(&shader, x, min_int(x + SPAN, band.width), top + y, band.format,
                             view_at(band, x, y));
}

double renderer_peak(const wick_renderer *renderer)
{
    double peak = 0;
    for (int slot = 0; slot < wick_context_threads(renderer->context); slot++)
        peak = max_double(peak, (double)renderer->peaks[slot]);
    return peak * renderer->setup.exposure;
}

struct drawing {
    const wick_renderer *renderer;
    const struct target *target;
    wick_rect area; /* round the stale pixels that are in sight */
};

/* Row by row rather than cell by cell, so that maps and caches are read in long runs. */
static void draw_stale_strip(void *data, int index, int slot)
{
    const struct drawing *drawing = data;
    const struct target *target = drawing->target;
    const wick_rect area = drawing->area, viewport = target->viewport;
    const int strip = area.y / STRIP_ROWS + index;
    struct span_shader shader;
    span_shader_begin(&shader, drawing->renderer, slot);
    for (int y = strip * STRIP_ROWS; y < (strip + 1) * STRIP_ROWS; y++) {
        for (int column = area.x / SPAN; column * SPAN < area.x + area.width; column++) {
            const wick_rect cell = rect_intersect(*target_cell(target, strip, column), area);
            if (y >= cell.y && y < cell.y + cell.height)
                span_shader_draw(&shader, cell.x, cell.x + cell.width, y, target->view.format,
                                 view_at(target->view, cell.x - viewport.x, y - viewport.y));
        }
    }
}

/* Draws into the first target, and returns what changed in its view. */
static wick_rect draw(wick_renderer *renderer, wick_view view, wick_rect viewport)
{
    struct target *target = &renderer->targets[0];
    frame_follow_changes(renderer, viewport);
    const bool scrolled = target_show(target, view, viewport);
    const wick_rect area = rect_intersect(target->stale, viewport);
    frame_prepare(renderer, viewport, area);
    parallel_for_area(renderer->context, area,
                      divide_up(area.y + area.height, STRIP_ROWS) - area.y / STRIP_ROWS,
                      draw_stale_strip, &(struct drawing){renderer, target, area});
    target_mark_fresh(target);
    return rect_intersect(rect_move(scrolled ? viewport : area, -viewport.x, -viewport.y),
                          view_bounds(view));
}

static wick_status validate_target(const wick_renderer *renderer, wick_view target,
                                   wick_report *report)
{
    const wick_status status = setup_validate_view(target, "the target", report);
    if (status == WICK_OK && format_is_gray(target.format) &&
        renderer->setup.pass != WICK_PASS_SHADOW)
        return report_fault(report, WICK_ERROR_USAGE, NULL, "the target must have colour");
    return status;
}

wick_status wick_renderer_render(wick_renderer *renderer, wick_view target, wick_rect *changed,
                                 wick_report *report)
{
    const wick_size size = renderer->setup.size;
    const wick_status status = validate_target(renderer, target, report);
    if (status != WICK_OK)
        return status;
    if (target.width != size.width || target.height != size.height)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the target is %dx%d but the picture is %dx%d", target.width,
                            target.height, size.width, size.height);
    renderer->targets[1].viewport = (wick_rect){0};
    const wick_rect drawn = draw(renderer, target, renderer_bounds(renderer));
    if (changed)
        *changed = drawn;
    return WICK_OK;
}

wick_status wick_renderer_render_viewport(wick_renderer *renderer, int x, int y, wick_view target,
                                          wick_rect *changed, wick_report *report)
{
    const wick_size size = renderer->setup.size;
    const wick_status status = validate_target(renderer, target, report);
    if (status != WICK_OK)
        return status;
    if (x < 0 || y < 0 || x > size.width - target.width || y > size.height - target.height)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "the viewport of %dx%d at (%d, %d) is outside the picture of %dx%d",
                            target.width, target.height, x, y, size.width, size.height);
    /* The same memory under another size or format no longer holds the old frame. */
    if (target.pixels != renderer->targets[0].view.pixels) {
        const struct target last = renderer->targets[0];
        renderer->targets[0] = renderer->targets[1];
        renderer->targets[1] = last;
    }
    const wick_rect drawn = draw(renderer, target, (wick_rect){x, y, target.width, target.height});
    if (changed)
        *changed = drawn;
    return WICK_OK;
}
