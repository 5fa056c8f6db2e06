#include "base/bleed.h"

#include "base/pool.h"
#include "base/rect.h"
#include "base/sample.h"
#include "base/text.h"
#include "base/view.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 64,
    NONE = INT8_MAX /* as an offset to a visible pixel */
};

struct bleed {
    wick_view art; /* gives the alpha */
    wick_view target;
    wick_rect area;
    int distance;
    bool is_lighting, is_light_map;
};

/* A tile, with the columns on either side that its pixels may take a colour from. */
struct tile {
    wick_rect rect, columns;
    /* For each pixel, the rows down (or up) to the nearest visible pixel of its column. */
    int8_t offsets[TILE][TILE + 2 * BLEED_MAX_DISTANCE];
};

/* Alpha is the last sample in every format that has it. */
static bool is_hidden(const uint8_t *pixel, int bytes, int sample_bytes)
{
    return !(pixel[bytes - 1] | pixel[bytes - sample_bytes]);
}

static bool is_black(const uint8_t *pixel, int color_bytes)
{
    int bits = 0;
    for (int i = 0; i < color_bytes; i++)
        bits |= pixel[i];
    return !bits;
}

/* A quick test for a row of four 8-bit samples a pixel, in blocks that the compiler vectorises. */
static bool may_hide_color(const uint8_t *row, int width)
{
    uint32_t alpha, block[16], hidden[COUNT_OF(block)] = {0};
    memcpy(&alpha, (const uint8_t[]){0, 0, 0, 255}, sizeof alpha);
    const size_t bytes = (size_t)width * sizeof *block;
    if (bytes < sizeof block)
        return true;
    for (size_t at = 0; at < bytes; at += sizeof block) {
        memcpy(block, row + (at + sizeof block > bytes ? bytes - sizeof block : at), sizeof block);
        for (size_t i = 0; i < COUNT_OF(block); i++)
            hidden[i] |= block[i] & alpha ? 0 : block[i];
    }
    return !is_black((const uint8_t *)hidden, sizeof hidden);
}

bool has_hidden_color(wick_view art)
{
    const int bytes = format_bytes(art.format), sample_bytes = format_depth(art.format) / 8;
    for (int y = 0; format_has_alpha(art.format) && y < art.height; y++) {
        const uint8_t *pixel = view_row(art, y);
        if (format_channels(art.format) == 4 && sample_bytes == 1 &&
            !may_hide_color(pixel, art.width))
            continue;
        for (int x = 0; x < art.width; x++, pixel += bytes)
            if (is_hidden(pixel, bytes, sample_bytes) && !is_black(pixel, bytes - sample_bytes))
                return true;
    }
    return false;
}

/* One sweep down each column and one up. */
static void find_offsets(const struct bleed *bleed, struct tile *tile)
{
    const wick_view art = bleed->art;
    const int bytes = format_bytes(art.format), sample_bytes = format_depth(art.format) / 8;
    const wick_rect all = tile->columns;
    memset(tile->offsets, NONE, sizeof tile->offsets);
    for (int step = 1; step >= -1; step -= 2) {
        int last_visible[COUNT_OF(*tile->offsets)];
        for (int x = 0; x < all.width; x++)
            last_visible[x] = INT_MIN / 2;
        for (int i = 0, y = step > 0 ? all.y : all.y + all.height - 1; i < all.height;
             i++, y += step) {
            const uint8_t *pixel = view_at(art, all.x, y);
            for (int x = 0; x < all.width; x++, pixel += bytes)
                last_visible[x] = is_hidden(pixel, bytes, sample_bytes) ? last_visible[x] : y;
            if (y < tile->rect.y || y >= tile->rect.y + tile->rect.height)
                continue;
            int8_t *offsets = tile->offsets[y - tile->rect.y];
            for (int x = 0; x < all.width; x++)
                if (abs(last_visible[x] - y) < min_int(abs(offsets[x]), bleed->distance + 1))
                    offsets[x] = (int8_t)(last_visible[x] - y);
        }
    }
}

/* The column of the nearest visible pixel to column `x` of a row, or -1. */
static int nearest_column(const int8_t *offsets, int width, int x, int distance)
{
    int nearest = -1, least = INT_MAX;
    for (int across = 0; across <= distance && across * across < least; across++) {
        for (int column = x - across; column <= x + across; column += max_int(2 * across, 1)) {
            if (column < 0 || column >= width || offsets[column] == NONE)
                continue;
            const int squared = across * across + offsets[column] * offsets[column];
            nearest = squared < least ? column : nearest;
            least = min_int(squared, least);
        }
    }
    return nearest;
}

/* The visible pixel's colour, scaled by how the hidden art compares with the visible art. Adding
 * one level to each keeps black from dividing by 0. */
static void copy_lighting(const struct bleed *bleed, const uint8_t *hidden_art, int from_x,
                          int from_y, uint8_t *to)
{
    const wick_format art = bleed->art.format, lit = bleed->target.format;
    const int64_t art_level = format_max(art) / 255, lit_level = format_max(lit) / 255;
    for (int channel = 0; channel < 3; channel++) {
        const int64_t hidden = pixel_sample(art, hidden_art, channel) + art_level;
        const int64_t visible =
            pixel_sample(art, view_at(bleed->art, from_x, from_y), channel) + art_level;
        const int64_t value =
            (pixel_sample(lit, view_at(bleed->target, from_x, from_y), channel) + lit_level) *
                hidden / visible -
            lit_level;
        pixel_set_sample(lit, to, channel, clamp_int((int)value, 0, format_max(lit)));
    }
}

static void bleed_row(const struct bleed *bleed, const struct tile *tile, int y)
{
    const wick_format format = bleed->art.format, target = bleed->target.format;
    const int color_bytes = format_bytes(format) - format_depth(format) / 8;
    const int8_t *offsets = tile->offsets[y - tile->rect.y];
    const int left = tile->columns.x;
    for (int x = tile->rect.x; x < tile->rect.x + tile->rect.width; x++) {
        if (!offsets[x - left] ||
            (bleed->is_lighting && is_black(view_at(bleed->art, x, y), color_bytes)))
            continue;
        const int column = nearest_column(offsets, tile->columns.width, x - left, bleed->distance);
        if (column < 0)
            continue;
        const int from_x = left + column, from_y = y + offsets[column];
        uint8_t *to = view_at(bleed->target, x, y);
        if (bleed->is_lighting && !bleed->is_light_map)
            copy_lighting(bleed, view_at(bleed->art, x, y), from_x, from_y, to);
        else
            memcpy(to, view_at(bleed->target, from_x, from_y),
                   (size_t)(format_bytes(target) - format_depth(target) / 8));
    }
}

static bool has_visible_pixel(const int8_t *offsets, int width)
{
    for (int x = 0; x < width; x++)
        if (offsets[x] != NONE)
            return true;
    return false;
}

/* Only visible pixels are read and only hidden colours are written, so tiles are independent. */
static void bleed_tile_row(void *data, int index, int slot)
{
    (void)slot;
    const struct bleed *bleed = data;
    const wick_rect area = bleed->area;
    struct tile tile;
    for (int x = area.x; x < area.x + area.width; x += TILE) {
        tile.rect = rect_intersect((wick_rect){x, area.y + index * TILE, TILE, TILE}, area);
        if (bleed->is_lighting && !has_hidden_color(wick_view_crop(bleed->art, tile.rect)))
            continue;
        tile.columns =
            rect_intersect(rect_grow(tile.rect, bleed->distance), view_bounds(bleed->art));
        find_offsets(bleed, &tile);
        for (int row = 0; row < tile.rect.height; row++)
            if (has_visible_pixel(tile.offsets[row], tile.columns.width))
                bleed_row(bleed, &tile, tile.rect.y + row);
    }
}

static void run(wick_context *context, struct bleed bleed)
{
    if (format_has_alpha(bleed.art.format) && !rect_empty(bleed.area) && bleed.distance > 0)
        parallel_for(context, divide_up(bleed.area.height, TILE), bleed_tile_row, &bleed);
}

void bleed_edges(wick_context *context, wick_view view, int distance)
{
    run(context,
        (struct bleed){view, view, view_bounds(view), min_int(distance, BLEED_MAX_DISTANCE)});
}

void bleed_lighting(wick_context *context, wick_view art, wick_view lit, wick_rect area,
                    bool is_light_map)
{
    run(context, (struct bleed){art, lit, rect_intersect(area, view_bounds(art)),
                                BLEED_LIGHTING_DISTANCE, true, is_light_map});
}
