#include "maps/normal/surface.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/report.h"
#include "maps/normal/strength.h"
#include "maps/storage.h"

#include <string.h>

enum {
    BAND_ROWS = 128,
    /* A low tile is mostly margin, so this holds a file's whole band for any narrow blur. */
    TILE_ROWS = 144
};

wick_status relief_validate(const wick_relief *relief, wick_format format, const char *name,
                            wick_report *report)
{
    const wick_status status = wick_fields_validate(wick_relief_fields, relief, report);
    if (status != WICK_OK)
        return status;
    if (format == WICK_RGB_FLOAT)
        return report_fault(report, WICK_ERROR_DATA, name,
                            "holds vectors, not heights; give an image of 8 or 16 bits");
    if (relief->channel == WICK_CHANNEL_ALPHA && !format_has_alpha(format))
        return report_fault(report, WICK_ERROR_DATA, name,
                            "has no alpha to take for the height; choose another channel");
    return WICK_OK;
}

int relief_reach(const wick_relief *relief)
{
    return 1 + blur_radius(relief->blur);
}

/* Whether a pixel can change any other, however far away. */
static bool reaches_everywhere(const wick_relief *relief)
{
    return relief_rounds(relief) || relief->snap || relief->strength == WICK_AUTO ||
           blur_is_wide(relief->blur);
}

bool relief_streams(const wick_relief *relief)
{
    return !reaches_everywhere(relief) && !wraps_along(relief->wrap, WICK_WRAP_Y);
}

/* ---- Walking over the slopes ---- */

struct visitor {
    void (*visit)(const struct surface *surface, wick_rect span, struct slopes slopes, void *data);
    void *data;
};

static void walk_tile(const struct surface *surface, wick_rect tile, float *scratch,
                      struct visitor visitor)
{
    _Alignas(64) float planes[3][SPAN];
    const struct slopes slopes = {(float *)planes, SPAN};
    const struct blur *blur = &surface->blur;
    const struct blur_rows rows = blur->radius == 0 || blur->kept.sums
                                      ? blur->kept
                                      : blur_tile(blur, &surface->map, tile, scratch);
    struct slope_reader reader;
    slope_reader_start(&reader, &surface->map, tile);
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        const wick_rect span = {tile.x, y, tile.width, 1};
        if (blur->radius > 0)
            blur_span(blur, &surface->map, &rows, span, slopes);
        else
            slope_reader_read(&reader, slopes);
        visitor.visit(surface, span, slopes, visitor.data);
    }
}

static void walk_rows(const struct surface *surface, int top, int bottom, float *scratch,
                      struct visitor visitor)
{
    const wick_rect rows = rect_between(0, top, surface->map.rows.width, bottom);
    for (int y = top; y < bottom; y += TILE_ROWS)
        for (int x = 0; x < rows.width; x += SPAN)
            walk_tile(surface, rect_intersect(rows, (wick_rect){x, y, SPAN, TILE_ROWS}), scratch,
                      visitor);
}

static int band_count(const struct surface *surface)
{
    return divide_up(surface->map.height, BAND_ROWS);
}

static size_t slot_count(const struct surface *surface)
{
    return (size_t)parallel_slots(surface->map.context, band_count(surface));
}

static size_t scratch_floats(const struct surface *surface)
{
    return blur_tile_floats(&surface->blur, (wick_size){min_int(surface->map.rows.width, SPAN),
                                                        min_int(surface->map.height, TILE_ROWS)});
}

static size_t scratch_bytes(const struct surface *surface)
{
    return scratch_floats(surface) * sizeof(float);
}

static void walk_band(const struct surface *surface, int band, int slot, struct visitor visitor)
{
    float *scratch = surface->scratch;
    walk_rows(surface, band * BAND_ROWS, min_int((band + 1) * BAND_ROWS, surface->map.height),
              scratch ? scratch + (size_t)slot * scratch_floats(surface) : NULL, visitor);
}

/* ---- Setting up ---- */

bool surface_init(struct surface *surface, wick_context *context, wick_view picture,
                  const wick_relief *relief, bool for_spans)
{
    *surface = (struct surface){.map = {context, picture, 0, picture.height, relief->channel,
                                        relief->kernel, wraps_along(relief->wrap, WICK_WRAP_X),
                                        wraps_along(relief->wrap, WICK_WRAP_Y), relief->open_edges},
                                .relief = *relief,
                                .strength = relief->strength == WICK_AUTO ? 0 : relief->strength};
    if (!blur_init(&surface->blur, &surface->map, relief->blur, for_spans))
        return false;
    if (scratch_floats(surface) > 0) {
        surface->scratch = memory_get(context, slot_count(surface), scratch_bytes(surface));
        if (!surface->scratch)
            return false;
    }
    if (!rounding_init(&surface->rounding, &surface->map, relief) ||
        (relief->snap && !snap_init(&surface->snap, &surface->map, relief->snap)))
        return false;
    if (relief->strength == WICK_AUTO) {
        surface->steepness = memory_get(context, slot_count(surface), sizeof(struct steepness));
        if (!surface->steepness)
            return false;
    }
    return true;
}

void surface_release(struct surface *surface)
{
    blur_release(&surface->blur, surface->map.context);
    rounding_release(&surface->rounding);
    memory_free(surface->map.context, surface->snap.choices);
    memory_free(surface->map.context, surface->steepness);
    memory_free(surface->map.context, surface->scratch);
}

static void count_span(const struct surface *surface, wick_rect span, struct slopes slopes,
                       void *data)
{
    KERNELS(surface->map.context, steepness)
        ->count(slopes, span.width, 1.0f / (float)format_max(surface->map.rows.format), data);
}

static void count_band(void *data, int band, int slot)
{
    const struct surface *surface = data;
    walk_band(surface, band, slot, (struct visitor){count_span, &surface->steepness[slot]});
}

static void fit_strength(struct surface *surface)
{
    const size_t slots = slot_count(surface);
    memset(surface->steepness, 0, slots * sizeof *surface->steepness);
    parallel_for(surface->map.context, band_count(surface), count_band, surface);
    for (size_t slot = 1; slot < slots; slot++)
        for (int bin = 0; bin < STEEPNESS_BINS; bin++)
            surface->steepness->pixels[bin] += surface->steepness[slot].pixels[bin];
    surface->strength = strength_for(surface->map.context, surface->steepness);
}

static struct slope_terms unsnapped_terms(const struct surface *surface, wick_rect span,
                                          float added[2][SPAN])
{
    const double rise = surface->relief.invert ? -surface->strength : surface->strength;
    const float scale = (float)(rise / format_max(surface->map.rows.format));
    if (surface->given)
        return (struct slope_terms){scale,
                                    {plane_row(&surface->given[0], span.y) + span.x,
                                     plane_row(&surface->given[1], span.y) + span.x}};
    if (rounding_span(&surface->rounding, surface->map.context, span, added))
        return (struct slope_terms){scale, {added[0], added[1]}};
    return (struct slope_terms){scale};
}

static void choose_directions(const struct surface *surface, wick_rect span, struct slopes slopes,
                              void *data)
{
    _Alignas(64) float added[2][SPAN], planes[3][SPAN];
    float *const normal[3] = {planes[0], planes[1], planes[2]};
    const struct slope_terms terms = unsnapped_terms(surface, span, added);
    (void)data;
    KERNELS(surface->map.context, slope)->normals(slopes, span.width, &terms, normal);
    snap_choose(&surface->snap, surface->map.context, span, normal,
                slopes.first + 2 * slopes.pitch);
}

static void snap_band(void *data, int band, int slot)
{
    walk_band(data, band, slot, (struct visitor){choose_directions});
}

static wick_rect affected_by(const struct surface *surface, wick_rect changed)
{
    const struct height_map *map = &surface->map;
    const wick_rect all = view_bounds(map->rows);
    wick_rect rect = rect_grow(rect_intersect(changed, all), relief_reach(&surface->relief));
    if (!rect_empty(rect) && reaches_everywhere(&surface->relief))
        return all;
    if (map->wrap_x && (rect.x < 0 || rect.x + rect.width > all.width))
        rect = (wick_rect){0, rect.y, all.width, rect.height};
    if (map->wrap_y && (rect.y < 0 || rect.y + rect.height > all.height))
        rect = (wick_rect){rect.x, 0, rect.width, all.height};
    return rect_intersect(rect, all);
}

wick_rect surface_update(struct surface *surface, wick_rect changed)
{
    const wick_rect affected = affected_by(surface, changed);
    if (rect_empty(affected))
        return affected;
    blur_update(&surface->blur, &surface->map, affected);
    if (surface->steepness)
        fit_strength(surface);
    rounding_update(&surface->rounding, &surface->map);
    if (surface->snap.choices) {
        parallel_for(surface->map.context, band_count(surface), snap_band, surface);
        snap_remove_strays(&surface->snap);
    }
    return affected;
}

/* ---- Normals ---- */

static struct slope_terms terms_for(const struct surface *surface, wick_rect span,
                                    float added[2][SPAN])
{
    if (!surface->snap.choices)
        return unsnapped_terms(surface, span, added);
    snap_span(&surface->snap, span, added);
    return (struct slope_terms){0, {added[0], added[1]}};
}

static void unit_span(const struct surface *surface, wick_rect span, struct slopes slopes,
                      void *data)
{
    _Alignas(64) float added[2][SPAN];
    const struct slope_terms terms = terms_for(surface, span, added);
    KERNELS(surface->map.context, slope)->normals(slopes, span.width, &terms, data);
}

void surface_span(const struct surface *surface, wick_rect span, float *const normal[3])
{
    float *planes[3] = {normal[0], normal[1], normal[2]};
    walk_tile(surface, span, NULL, (struct visitor){unit_span, planes});
}

void surface_write_normals(const struct surface *surface, wick_rect span, struct slopes slopes,
                           const struct span_target *target)
{
    _Alignas(64) float added[2][SPAN], alpha[SPAN];
    struct slope_terms terms = terms_for(surface, span, added);
    terms.alpha = height_map_coverage(&surface->map, span.x, span.y, span.width, alpha);
    KERNELS(surface->map.context, slope)
        ->store(slopes, span.width, &terms, *(const bool *)target->data, target->rows.format,
                view_at(target->rows, span.x, span.y - target->top));
}

/* ---- Jobs ---- */

wick_status surface_open(struct surface *surface, wick_context *context, struct source *source,
                         const wick_relief *relief, bool whole, wick_report *report)
{
    const struct image_info *info = source_info(source);
    const bool streams = !whole && relief_streams(relief);
    wick_view picture = view_packed(NULL, info->width, info->height, info->format);
    wick_status status = relief_validate(relief, info->format, source_name(source), report);
    if (status == WICK_OK && !streams)
        status = sources_read_whole(&source, 1, &picture, report);
    if (status == WICK_OK && !surface_init(surface, context, picture, relief, false))
        return report_no_memory(report, source_name(source));
    surface->streaming = streams ? source : NULL;
    return status;
}

struct job_writing {
    const struct surface *surface;
    span_writer *write;
    struct span_target target;
};

static void write_job_span(const struct surface *surface, wick_rect span, struct slopes slopes,
                           void *data)
{
    const struct job_writing *writing = data;
    writing->write(surface, span, slopes, &writing->target);
}

static wick_status write_job_band(void *data, const struct band *band, wick_report *report)
{
    struct job_writing writing = *(const struct job_writing *)data;
    struct surface surface = *writing.surface;
    (void)report;
    if (surface.streaming) {
        surface.map.rows = band->inputs[0];
        surface.map.top = band->inputs_top;
    }
    writing.target.rows = band->outputs[0];
    writing.target.top = band->top;
    walk_rows(&surface, band->top, band->top + band->outputs[0].height, band->scratch,
              (struct visitor){write_job_span, &writing});
    return WICK_OK;
}

wick_status surface_write_job(struct surface *surface, struct job_output output, span_writer *write,
                              const void *data, wick_report *report)
{
    if (!surface->streaming)
        surface_update(surface, view_bounds(surface->map.rows));
    struct job_writing writing = {surface, write, {.data = data}};
    const struct job job = {.sources = {surface->streaming},
                            .rows_around = surface->streaming ? relief_reach(&surface->relief) : 0,
                            .outputs = {output},
                            .output_count = 1,
                            .compute = write_job_band,
                            .data = &writing,
                            .scratch_bytes = scratch_bytes(surface)};
    return job_run(surface->map.context, &job, report);
}
