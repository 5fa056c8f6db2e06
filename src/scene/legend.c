#include "scene/legend.h"

#include "document/palette/palette.h"

#include <stdlib.h>

enum {
    MOST_UNKNOWN_COLORS = 16
};

static int compare_codes(const void *a, const void *b)
{
    const struct legend_entry *one = a, *other = b;
    return one->code - other->code;
}

static int compare_entries(const void *a, const void *b)
{
    const struct legend_entry *one = a, *other = b;
    return one->code != other->code ? compare_codes(a, b) : one->kind - other->kind;
}

void legend_sort(struct scene_tiles *tiles)
{
    qsort(tiles->legend, (size_t)tiles->kind_count, sizeof *tiles->legend, compare_entries);
}

int legend_find(const struct scene_tiles *tiles, int code)
{
    const struct legend_entry *entry =
        bsearch(&(struct legend_entry){code}, tiles->legend, (size_t)tiles->kind_count,
                sizeof *tiles->legend, compare_codes);
    return entry ? entry->kind : -1;
}

/* A transparent pixel goes by its colour, unless the legend has an entry for such pixels. */
static int kind_of_color(const struct scene_tiles *tiles, int color)
{
    const int kind = color < PALETTE_TRANSPARENT ? -1 : legend_find(tiles, PALETTE_TRANSPARENT);
    return kind >= 0 ? kind : legend_find(tiles, color % PALETTE_TRANSPARENT);
}

/* Colours that are not in the legend, so that each is reported once. */
struct unknown_colors {
    int colors[MOST_UNKNOWN_COLORS];
    int count;
};

static bool add_unknown_color(struct unknown_colors *unknown, int color)
{
    for (int i = 0; i < unknown->count; i++)
        if (unknown->colors[i] == color)
            return false;
    unknown->colors[unknown->count++] = color;
    return true;
}

static wick_status fill_cells(const struct scene_tiles *tiles, wick_view view, const char *path,
                              uint16_t *cells, wick_report *report)
{
    struct unknown_colors unknown = {0};
    int known = -1, kind = -1;
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width && unknown.count < MOST_UNKNOWN_COLORS; x++) {
            const int color = palette_color_at(view, x, y);
            if (color != known)
                kind = kind_of_color(tiles, known = color);
            if (kind < 0 && add_unknown_color(&unknown, color))
                report_add(report, WICK_ERROR_DATA, WICK_REASON_OTHER, path,
                           "#%06x at row %d, column %d (counted from 0) is not in the legend%s",
                           (unsigned)color % PALETTE_TRANSPARENT, y, x,
                           color < PALETTE_TRANSPARENT ? "" : ", and nor is \"transparent\"");
            *cells++ = (uint16_t)kind;
        }
    }
    return unknown.count ? WICK_ERROR_DATA : WICK_OK;
}

wick_status legend_read_image(wick_context *context, const struct scene_tiles *tiles,
                              const char *path, wick_tile_map *map, wick_report *report)
{
    wick_image *image;
    wick_status status = wick_image_read(context, path, &image, report);
    if (status != WICK_OK)
        return status;
    const wick_view view = wick_image_view(image);
    uint16_t *cells = memory_get(context, (size_t)view.width * (size_t)view.height, sizeof *cells);
    status = cells ? fill_cells(tiles, view, path, cells, report) : report_no_memory(report, path);
    if (status == WICK_OK)
        *map = (wick_tile_map){view.width, view.height, cells};
    else
        memory_free(context, cells);
    wick_image_free(image);
    return status;
}
