#include "codec/indexed.h"

#include "base/view.h"

#include <string.h>

static bool add_palette(wick_context *context, struct color_index *index, wick_palette palette,
                        uint8_t alpha)
{
    for (int i = 0; i < palette.count; i++) {
        const uint8_t *color = palette.colors[i], pixel[] = {color[0], color[1], color[2], alpha};
        if (!KERNELS(context, indexed)->add(index, WICK_RGBA8, pixel, 1))
            return false;
    }
    return true;
}

static bool add_picture(wick_context *context, struct color_index *index, wick_view picture)
{
    const struct indexed_kernels *kernels = KERNELS(context, indexed);
    for (int y = 0; y < picture.height; y++)
        if (!kernels->add(index, picture.format, view_row(picture, y), picture.width))
            return false;
    return true;
}

bool color_index_suits(wick_format format)
{
    return format == WICK_RGB8 || format == WICK_RGBA8 || format == WICK_BGRA8;
}

/* An entry that repeats an earlier one still takes its place, but no pixel is given its index. */
static void start_index(wick_context *context, struct color_index *index,
                        const struct color_table *table)
{
    memset(index, 0, sizeof *index);
    index->table = table;
    for (int i = 0; table && i < table->count; i++) {
        if (i >= table->first)
            KERNELS(context, indexed)->add(index, WICK_RGBA8, table->colors[i], 1);
        index->count = i + 1;
    }
}

bool color_index_of_picture(wick_context *context, struct color_index *index,
                            const struct image_info *info, wick_view picture)
{
    start_index(context, index, info->table);
    if ((info->table || add_palette(context, index, info->palette, 255)) &&
        add_picture(context, index, picture))
        return true;
    start_index(context, index, NULL);
    return add_picture(context, index, picture);
}

bool color_index_exactly(wick_context *context, struct color_index *index, wick_view picture)
{
    start_index(context, index, NULL);
    index->exact = true;
    return add_picture(context, index, picture);
}

static bool add_alphas(wick_context *context, struct color_index *index, wick_palette palette,
                       const bool used[256])
{
    for (int alpha = 255; alpha >= 0; alpha--)
        if (used[alpha] && !add_palette(context, index, palette, (uint8_t)alpha))
            return false;
    return true;
}

bool color_index_of_alphas(wick_context *context, struct color_index *index,
                           const struct image_info *info, wick_view picture)
{
    bool used[256] = {[0] = format_has_alpha(picture.format), [255] = true};
    for (int y = 0; y < picture.height && format_has_alpha(picture.format); y++) {
        const uint8_t *row = view_row(picture, y);
        for (size_t x = 0; x < (size_t)picture.width; x++)
            used[row[4 * x + 3]] = true;
    }
    start_index(context, index, info->table);
    if (add_alphas(context, index, info->palette, used))
        return true;
    start_index(context, index, NULL);
    return add_alphas(context, index, info->palette, used);
}
