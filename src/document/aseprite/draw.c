/* Flattens one frame of an Aseprite file, as Aseprite's own export does. */
#include "document/aseprite/sprite.h"

#include "base/rect.h"
#include "base/report.h"
#include "codec/bytes.h"
#include "document/tile_flips.h"

#include <limits.h>
#include <stdlib.h>

/* A layer or a group in its place in the drawing order. */
struct item {
    int order, z_index, layer;
    const struct cel *cel; /* NULL for a group */
};

struct drawing {
    struct document *document;
    struct sprite *sprite;
    int frame;
    const bool *shown;
    uint8_t *row; /* one row of any of the frame's cels, inflated */
};

/* How one cel goes onto one picture. */
struct brush {
    const struct drawing *drawing;
    wick_view target;
    enum blend_mode mode;
    int opacity;
};

static void paint_pixel(const struct brush *brush, const uint8_t *from, struct rgba *to)
{
    const struct sprite *sprite = brush->drawing->sprite;
    const struct sprite_frame *frame = &sprite->frames[brush->drawing->frame];
    if (sprite->color_mode == COLOR_RGBA) {
        *to = blend_pixel(*to, (struct rgba){{from[0], from[1], from[2]}, from[3]}, brush->mode,
                          brush->opacity);
    } else if (sprite->color_mode == COLOR_GRAY) {
        *to = blend_pixel(*to, (struct rgba){{*from, *from, *from}, from[1]}, brush->mode,
                          brush->opacity);
    } else if (*from != sprite->transparent_index && *from < frame->color_count) {
        /* An indexed sprite is exported as indices, so one replaces another with no blending. */
        *to = frame->colors[*from];
    }
}

/* Paints pixels in the sprite's colour mode with their top left at (x, y), which may be far off. */
static void paint(const struct brush *brush, struct flipped_tile pixels, int64_t x, int64_t y)
{
    if (x >= brush->target.width || y >= brush->target.height)
        return;
    const wick_rect area = rect_intersect((wick_rect){(int)x, (int)y, pixels.width, pixels.height},
                                          view_bounds(brush->target));
    for (int row = area.y; row < area.y + area.height; row++) {
        struct rgba *to = (struct rgba *)view_at(brush->target, area.x, row);
        const uint8_t *from = pixels.first + (row - y) * pixels.down + (area.x - x) * pixels.across;
        for (int i = 0; i < area.width; i++)
            paint_pixel(brush, from + i * pixels.across, &to[i]);
    }
}

static void paint_tile_row(const struct brush *brush, const struct cel *cel, const uint8_t *tiles,
                           int row)
{
    const struct sprite *sprite = brush->drawing->sprite;
    const struct tileset *tileset = &sprite->tilesets[sprite->layers[cel->layer].tileset];
    const wick_size size = tileset->tile;
    const wick_format format = format_of((int)sprite->color_mode, 8);
    const size_t tile_bytes = (size_t)size.width * (size_t)size.height * sprite->color_mode;
    for (int column = 0; column < cel->place.width; column++, tiles += 4) {
        const uint32_t tile = get_little_endian(tiles, 4);
        const uint32_t id = (tile & cel->id_mask) >> __builtin_ctz(cel->id_mask);
        if (id >= tileset->count || (!id && tileset->zero_is_empty))
            continue;
        unsigned flips = 0;
        for (int i = 0; i < 3; i++)
            flips |= tile & cel->flip_masks[i] ? 1U << i : 0;
        const wick_view pixels =
            view_packed(tileset->pixels + id * tile_bytes, size.width, size.height, format);
        struct flipped_tile flipped = tile_flip(pixels, flips);
        /* An oblong tile that is flipped on its diagonal is cut off at the edge of its cell. */
        flipped.width = min_int(flipped.width, size.width);
        flipped.height = min_int(flipped.height, size.height);
        paint(brush, flipped, cel->place.x + (int64_t)column * size.width,
              cel->place.y + (int64_t)row * size.height);
    }
}

static size_t cel_row_bytes(const struct sprite *sprite, const struct cel *cel)
{
    return (size_t)cel->place.width * (cel->kind == CEL_TILEMAP ? 4 : sprite->color_mode);
}

static wick_status paint_cel(const struct brush *brush, const struct cel *cel)
{
    const struct drawing *drawing = brush->drawing;
    struct inflation *inflation = &drawing->sprite->inflation;
    const size_t row_bytes = cel_row_bytes(drawing->sprite, cel);
    const bool raw = cel->kind == CEL_RAW;
    wick_status status =
        raw ? WICK_OK
            : inflation_start(drawing->document->context, inflation, cel->data, cel->bytes);
    for (int y = 0; y < cel->place.height && status == WICK_OK; y++) {
        const uint8_t *row = raw ? cel->data + (size_t)y * row_bytes : drawing->row;
        if (!raw && (status = inflation_read(inflation, drawing->row, row_bytes)) != WICK_OK)
            break;
        if (cel->kind == CEL_TILEMAP)
            paint_tile_row(brush, cel, row, y);
        else
            paint(brush,
                  (struct flipped_tile){row, drawing->sprite->color_mode, 0, cel->place.width, 1},
                  cel->place.x, cel->place.y + y);
    }
    return status == WICK_OK && !raw ? inflation_finish(inflation) : status;
}

/* Aseprite exports a grey sprite with the four colour modes as normal, and addition as exclusion.
 */
static enum blend_mode mode_in_export(const struct sprite *sprite, enum blend_mode mode)
{
    if (sprite->color_mode != COLOR_GRAY)
        return mode;
    return mode >= BLEND_HUE && mode <= BLEND_LUMINOSITY ? BLEND_NORMAL
           : mode == BLEND_ADDITION                      ? BLEND_EXCLUSION
                                                         : mode;
}

static int compare_items(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order)
                                : a->z_index - b->z_index;
}

/* Lists what is to be drawn of the layers from `first` up to `end`, from the bottom up. A cel's
 * z-index moves it past that many layers, hidden ones included. */
static size_t list_items(const struct drawing *drawing, int first, int end, struct item *items)
{
    const struct sprite *sprite = drawing->sprite;
    size_t count = 0;
    for (int index = first, position = 0; index < end; position++) {
        const struct sprite_layer *layer = &sprite->layers[index];
        const bool is_flattened = layer->kind == LAYER_GROUP && sprite->composites_groups &&
                                  sprite->color_mode != COLOR_INDEXED;
        const struct cel *cel = sprite_find_cel(sprite, drawing->frame, index);
        const int z_index = cel ? cel->z_index : 0;
        if (drawing->shown[index] && !layer->is_reference &&
            (cel || (is_flattened && layer->end > index + 1)))
            items[count++] = (struct item){layer->is_background ? INT_MIN : position + z_index,
                                           z_index, index, cel};
        index = is_flattened ? layer->end : index + 1;
    }
    qsort(items, count, sizeof *items, compare_items);
    return count;
}

static wick_status draw_layers(const struct drawing *drawing, int first, int end,
                               struct item *items, wick_view target);

static wick_status paint_group(const struct brush *brush, int group, struct item *items)
{
    const struct drawing *drawing = brush->drawing;
    const wick_view target = brush->target;
    struct rgba *pixels =
        memory_zeroed(drawing->document->context, rect_area(view_bounds(target)), sizeof *pixels);
    if (!pixels)
        return WICK_ERROR_MEMORY;
    const wick_status status =
        draw_layers(drawing, group + 1, drawing->sprite->layers[group].end, items,
                    view_packed(pixels, target.width, target.height, WICK_RGBA8));
    const struct rgba *from = pixels;
    for (int y = 0; y < target.height; y++) {
        struct rgba *to = (struct rgba *)view_row(target, y);
        for (int x = 0; x < target.width; x++)
            to[x] = blend_pixel(to[x], *from++, brush->mode, brush->opacity);
    }
    memory_free(drawing->document->context, pixels);
    return status;
}

/* `items` has room for one of each of the layers. */
static wick_status draw_layers(const struct drawing *drawing, int first, int end,
                               struct item *items, wick_view target)
{
    const size_t count = list_items(drawing, first, end, items);
    wick_status status = WICK_OK;
    for (const struct item *item = items; item < items + count && status == WICK_OK; item++) {
        const struct sprite_layer *layer = &drawing->sprite->layers[item->layer];
        const struct brush brush = {
            drawing, target, mode_in_export(drawing->sprite, layer->mode),
            multiply_levels(item->cel ? item->cel->opacity : 255, layer->opacity)};
        if (wick_context_cancelled(drawing->document->context))
            return WICK_CANCELLED;
        status = item->cel ? paint_cel(&brush, item->cel)
                           : paint_group(&brush, item->layer, items + count);
    }
    return status;
}

/* On a background layer, the transparent index is a colour like any other. */
static void fill_background(const struct drawing *drawing, wick_view view)
{
    const struct sprite *sprite = drawing->sprite;
    if (sprite->color_mode != COLOR_INDEXED || !sprite->layers->is_background || !*drawing->shown)
        return;
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++)
            ((struct rgba *)view_row(view, y))[x] =
                sprite->frames[drawing->frame].colors[sprite->transparent_index];
}

wick_status sprite_draw(struct document *document, int frame, struct layer_choice choice,
                        wick_view view, wick_report *report)
{
    struct sprite *sprite = document->state;
    const struct sprite_frame *cels = &sprite->frames[frame];
    view_clear(view);
    if (!document->layer_count)
        return WICK_OK;
    size_t row_bytes = 0;
    for (size_t i = 0; i < cels->cel_count; i++) {
        const size_t bytes = cel_row_bytes(sprite, &sprite->cels[cels->first_cel + i]);
        row_bytes = bytes > row_bytes ? bytes : row_bytes;
    }
    const struct drawing drawing = {document, sprite, frame, choice.shown,
                                    memory_get(document->context, row_bytes, 1)};
    struct item *items =
        memory_get(document->context, (size_t)document->layer_count, sizeof *items);
    fill_background(&drawing, view);
    const wick_status status = drawing.row && items
                                   ? draw_layers(&drawing, 0, document->layer_count, items, view)
                                   : WICK_ERROR_MEMORY;
    memory_free(document->context, drawing.row);
    memory_free(document->context, items);
    if (status == WICK_ERROR_DATA)
        return report_fault(report, status, document->path,
                            "is a damaged Aseprite file: in frame %d, a cel's pixels cannot be "
                            "decompressed; " COPY_AGAIN,
                            frame + 1);
    return status == WICK_ERROR_MEMORY ? report_no_memory(report, document->path) : status;
}
