#include "image/indexed.h"

#include "base/view.h"

#include <string.h>

static uint32_t color_of(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    return alpha ? red | green << 8 | blue << 16 | alpha << 24 : 0;
}

static inline uint32_t color_in_row(wick_format format, const uint8_t *row, size_t x)
{
    if (format == WICK_RGB8)
        return color_of(row[3 * x], row[3 * x + 1], row[3 * x + 2], 255);
    const uint8_t *pixel = row + 4 * x;
    return format == WICK_RGBA8 ? color_of(pixel[0], pixel[1], pixel[2], pixel[3])
                                : color_of(pixel[2], pixel[1], pixel[0], pixel[3]);
}

/* Where in `places` the colour is, or else would go. */
static inline uint32_t place_of(const struct color_index *index, uint32_t color)
{
    uint32_t place = color * 0x9e3779b1u >> (32 - INDEX_HASH_BITS);
    while (index->places[place] && index->colors[index->places[place] - 1] != color)
        place = (place + 1) % (1u << INDEX_HASH_BITS);
    return place;
}

static inline bool add_color(struct color_index *index, uint32_t color)
{
    const uint32_t place = place_of(index, color);
    if (index->places[place])
        return true;
    if (index->count == INDEX_MAX_COLORS)
        return false;
    index->colors[index->count++] = color;
    index->places[place] = (uint16_t)index->count;
    return true;
}

static bool add_palette(struct color_index *index, wick_palette palette, uint32_t alpha)
{
    for (int i = 0; i < palette.count; i++) {
        const uint8_t *color = palette.colors[i];
        if (!add_color(index, color_of(color[0], color[1], color[2], alpha)))
            return false;
    }
    return true;
}

static bool add_picture(struct color_index *index, wick_view picture)
{
    for (int y = 0; y < picture.height; y++) {
        const uint8_t *row = view_row(picture, y);
        for (size_t x = 0; x < (size_t)picture.width; x++)
            if (!add_color(index, color_in_row(picture.format, row, x)))
                return false;
    }
    return true;
}

bool color_index_suits(wick_format format)
{
    return format == WICK_RGB8 || format == WICK_RGBA8 || format == WICK_BGRA8;
}

bool color_index_of_picture(struct color_index *index, wick_palette palette, wick_view picture)
{
    memset(index, 0, sizeof *index);
    if (add_palette(index, palette, 255) && add_picture(index, picture))
        return true;
    memset(index, 0, sizeof *index);
    return add_picture(index, picture);
}

bool color_index_of_alphas(struct color_index *index, wick_palette palette, wick_view picture)
{
    bool used[256] = {[255] = picture.format == WICK_RGB8};
    for (int y = 0; y < picture.height && format_has_alpha(picture.format); y++) {
        const uint8_t *row = view_row(picture, y);
        for (size_t x = 0; x < (size_t)picture.width; x++)
            used[row[4 * x + 3]] = true;
    }
    memset(index, 0, sizeof *index);
    for (uint32_t alpha = 256; alpha-- > 0;)
        if (used[alpha] && !add_palette(index, palette, alpha))
            return false;
    return true;
}

bool color_index_apply(const struct color_index *index, wick_view picture, wick_view indices)
{
    for (int y = 0; y < picture.height; y++) {
        const uint8_t *row = view_row(picture, y);
        uint8_t *to = view_row(indices, y);
        for (size_t x = 0; x < (size_t)picture.width; x++) {
            const int found = index->places[place_of(index, color_in_row(picture.format, row, x))];
            if (!found)
                return false;
            to[x] = (uint8_t)(found - 1);
        }
    }
    return true;
}
