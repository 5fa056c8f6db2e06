/* Stamps a level's tiles onto a picture, a band of rows at a time. Tiles that are scaled or turned
 * take their nearest pixel, as in the editors. */
#include "document/level/model.h"

#include "base/maths.h"
#include "base/pool.h"
#include "base/rect.h"
#include "base/vector.h"

#include <string.h>

enum {
    BAND_ROWS = 32
};

static const struct rgba no_tint = {{255, 255, 255}, 255};

/* How pixels go onto the target, which is RGBA8, or GRAY8 for a mask. */
struct brush {
    wick_view target;
    wick_rect area; /* what the target shows, in the level's own coordinates */
    wick_map map;
    bool green_is_down;
    struct rgba tint;
    enum blend_mode mode;
    int opacity;
    bool changes_color;       /* by the tint, or by turning normals */
    wick_vector across, down; /* where a tile's own x and y point, at unit length */
};

static uint8_t normal_level(double twice_component)
{
    return (uint8_t)clamp_double((twice_component + 256) / 2, 0, 255);
}

static struct rgba change_color(const struct brush *brush, struct rgba pixel)
{
    if (brush->map != WICK_MAP_NORMAL) {
        for (int i = 0; i < 3; i++)
            pixel.channels[i] =
                (uint8_t)multiply_levels(pixel.channels[i], brush->tint.channels[i]);
        return pixel;
    }
    const double green_to_y = brush->green_is_down ? 1 : -1;
    const double x = 2 * pixel.channels[0] - 255, y = (2 * pixel.channels[1] - 255) * green_to_y;
    pixel.channels[0] = normal_level(x * brush->across.x + y * brush->down.x);
    pixel.channels[1] = normal_level((x * brush->across.y + y * brush->down.y) * green_to_y);
    return pixel;
}

static void paint_pixel(const struct brush *brush, struct rgba source, uint8_t *target)
{
    if (brush->target.format == WICK_GRAY8) {
        *target |= source.alpha >= 128 ? 255 : 0;
        return;
    }
    struct rgba *to = (struct rgba *)target;
    if (brush->changes_color)
        source = change_color(brush, source);
    if (brush->mode != BLEND_NORMAL || to->alpha != 255) {
        *to = blend_pixel(*to, source, brush->mode, brush->opacity);
        return;
    }
    /* Most tiles lie on an opaque one, where no division is needed. */
    const int alpha = multiply_levels(source.alpha, brush->opacity);
    for (int i = 0; i < 3; i++)
        to->channels[i] = (uint8_t)(to->channels[i] +
                                    multiply_levels(source.channels[i] - to->channels[i], alpha));
}

/* Paints a row of which most pixels are fully opaque or fully transparent, as in most tiles. */
static void paint_row(const struct brush *brush, const uint8_t *from, ptrdiff_t step, uint8_t *to,
                      int count)
{
    const bool copies = brush->target.format == WICK_RGBA8 && !brush->changes_color &&
                        brush->opacity == 255 && brush->mode == BLEND_NORMAL;
    const int target_bytes = format_bytes(brush->target.format);
    for (int i = 0; i < count; i++, to += target_bytes) {
        const struct rgba source = *(const struct rgba *)(from + i * step);
        if (source.alpha == 255 && copies)
            memcpy(to, &source, sizeof source);
        else if (source.alpha)
            paint_pixel(brush, source, to);
    }
}

static void paint_unscaled(const struct brush *brush, wick_view tile, const struct stamp *stamp,
                           wick_rect part)
{
    const struct flipped_tile flipped = tile_flip(tile, stamp->flips);
    for (int y = part.y; y < part.y + part.height; y++)
        paint_row(brush,
                  flipped.first + (y - stamp->y) * flipped.down +
                      (part.x - stamp->x) * flipped.across,
                  flipped.across, view_at(brush->target, part.x - brush->area.x, y - brush->area.y),
                  part.width);
}

static void paint_placed(const struct brush *brush, wick_view tile, struct placement placement,
                         wick_rect part)
{
    const wick_vector across = placement.across, down = placement.down;
    const double determinant = across.x * down.y - across.y * down.x;
    for (int y = part.y; determinant != 0 && y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            const double right = x + 0.5 - placement.origin.x, below = y + 0.5 - placement.origin.y;
            const double u = (right * down.y - below * down.x) * tile.width / determinant;
            const double v = (below * across.x - right * across.y) * tile.height / determinant;
            if (u >= 0 && u < tile.width && v >= 0 && v < tile.height)
                paint_row(brush, view_at(tile, (int)u, (int)v), 0,
                          view_at(brush->target, x - brush->area.x, y - brush->area.y), 1);
        }
    }
}

/* `tile` is the stamp's own, or one of its frames, which may have another size. */
static void paint_stamp(struct brush *brush, const struct stamp *stamp,
                        const struct level_tile *tile, wick_rect part)
{
    const wick_view pixels = wick_view_crop(tile->image->maps[brush->map], tile->source);
    if (brush->map == WICK_MAP_NORMAL) {
        const struct placement placement = stamp_placement(stamp);
        brush->across = vector_unit(placement.across);
        brush->down = vector_unit(placement.down);
        brush->changes_color =
            tile->image->map_paths[brush->map] && (stamp->flips || stamp->placement);
    }
    if (stamp->placement || pixels.width != stamp->tile->source.width ||
        pixels.height != stamp->tile->source.height)
        paint_placed(brush, pixels, stamp_placement(stamp), part);
    else
        paint_unscaled(brush, pixels, stamp, part);
}

void level_mark_stamp(const struct level *level, const struct stamp *stamp, wick_view mask)
{
    struct brush brush = {mask, level->bounds, WICK_MAP_COLOR};
    paint_stamp(&brush, stamp, stamp->tile, rect_intersect(stamp_bounds(stamp), level->bounds));
}

struct drawing {
    const struct level *level;
    struct layer_choice choice;
    int time; /* in milliseconds */
    wick_view view;
};

static void draw_layer(const struct drawing *drawing, const struct level_layer *layer,
                       struct brush brush)
{
    brush.mode = layer->mode;
    brush.tint = layer->tint;
    brush.changes_color =
        brush.map == WICK_MAP_COLOR && memcmp(layer->tint.channels, no_tint.channels, 3) != 0;
    for (size_t first = 0; first < layer->stamp_count; first += STAMPS_IN_A_RUN) {
        if (rect_empty(rect_intersect(layer->run_bounds[first / STAMPS_IN_A_RUN], brush.area)))
            continue;
        for (size_t i = first; i < first + STAMPS_IN_A_RUN && i < layer->stamp_count; i++) {
            const struct stamp *stamp = &layer->stamps[i];
            const wick_rect part = rect_intersect(stamp_bounds(stamp), brush.area);
            brush.opacity = (int)(layer->opacity * stamp->opacity + 0.5);
            if (!rect_empty(part) && brush.opacity)
                paint_stamp(&brush, stamp,
                            stamp->tile->frames ? tile_frame_at(stamp->tile, drawing->time)->tile
                                                : stamp->tile,
                            part);
        }
    }
}

static void draw_band(void *data, int band, int slot)
{
    (void)slot;
    const struct drawing *drawing = data;
    const struct level *level = drawing->level;
    const int top = band * BAND_ROWS;
    const wick_rect rows = {0, top, drawing->view.width,
                            min_int(BAND_ROWS, drawing->view.height - top)};
    const struct brush brush = {wick_view_crop(drawing->view, rows),
                                {level->bounds.x, level->bounds.y + top, rows.width, rows.height},
                                drawing->choice.map,
                                drawing->choice.green_is_down};
    view_clear(brush.target);
    for (int i = 0;
         i < level->document->layer_count && !wick_context_cancelled(level->document->context);
         i++) {
        /* A layer with a blend mode is painted shade or glow, and has no surface of its own. */
        const bool has_this_map =
            brush.map == WICK_MAP_COLOR || level->layers[i].mode == BLEND_NORMAL;
        if (drawing->choice.shown[i] && has_this_map)
            draw_layer(drawing, &level->layers[i], brush);
    }
}

wick_status level_draw(struct document *document, int frame, struct layer_choice choice,
                       wick_view view, wick_report *report)
{
    struct drawing drawing = {document->state, choice, 0, view};
    const wick_status status = level_load_map(document->state, choice.map, report);
    if (status != WICK_OK)
        return status;
    for (int i = 0; i < frame; i++)
        drawing.time += (int)document->timeline.durations[i];
    parallel_for(document->context, divide_up(view.height, BAND_ROWS), draw_band, &drawing);
    return wick_context_cancelled(document->context) ? WICK_CANCELLED : WICK_OK;
}
