#include "document/aseprite/palette.h"

#include "base/rect.h"
#include "document/aseprite/types.h"
#include "kernel/codec/indexed.h"

#include <string.h>

static void set_color(struct sprite_palette *palette, uint32_t index, struct rgba color)
{
    if (index >= WICK_MAX_PALETTE)
        return;
    palette->colors[index] = color;
    palette->count = max_int(palette->count, (int)index + 1);
    palette->changed = true;
}

static struct rgba take_color(struct cursor *chunk, int bits)
{
    struct rgba color = {.alpha = 255};
    for (int i = 0; i < 3; i++) {
        const int level = take_byte(chunk);
        color.channels[i] = (uint8_t)(bits == 6 ? level << 2 | level >> 4 : level);
    }
    return color;
}

void sprite_palette_read_old(struct sprite_palette *palette, struct cursor *chunk, int bits)
{
    uint32_t index = 0;
    for (int packets = take_word(chunk); packets-- && !chunk->overran;) {
        index += take_little_endian(chunk, 1);
        const int count = take_byte(chunk);
        for (int i = 0; i < (count ? count : 256); i++)
            set_color(palette, index++, take_color(chunk, bits));
    }
}

void sprite_palette_read(struct sprite_palette *palette, struct cursor *chunk)
{
    const uint32_t size = take_little_endian(chunk, 4), first = take_little_endian(chunk, 4);
    const uint32_t last = take_little_endian(chunk, 4);
    take_bytes(chunk, 8);
    if (size)
        palette->count = size < WICK_MAX_PALETTE ? (int)size : WICK_MAX_PALETTE;
    for (uint32_t index = first; index <= last && !chunk->overran; index++) {
        const bool has_name = take_word(chunk) & 1;
        struct rgba color = take_color(chunk, 8);
        color.alpha = (uint8_t)take_byte(chunk);
        set_color(palette, index, color);
        if (has_name)
            take_string(chunk);
    }
    palette->has_new_chunk = true;
}

/* Gives the frame the colours that an index can reach, shared with the last frame if unchanged. */
static bool keep_frame_palette(struct sprite_palette *palette, struct document *document, int index)
{
    struct sprite_frame *frame = &((struct sprite *)document->state)->frames[index];
    frame->color_count = min_int(palette->count, 256);
    if (index > 0 && !palette->changed) {
        frame->colors = frame[-1].colors;
        return true;
    }
    struct rgba *colors = arena_get(&document->arena, 256, sizeof *colors);
    palette->changed = false;
    frame->colors = colors ? memcpy(colors, palette->colors, 256 * sizeof *colors) : NULL;
    return colors;
}

/* Every index of an indexed sprite, so that an output can keep them. */
static bool publish_table(const struct sprite_palette *palette, struct document *document,
                          int transparent)
{
    struct color_table *table = arena_get(&document->arena, 1, sizeof *table);
    if (!table)
        return false;
    table->count = min_int(palette->count, INDEX_MAX_COLORS);
    for (int i = 0; i < table->count; i++) {
        memcpy(table->colors[i], palette->colors[i].channels, 3);
        table->colors[i][3] = i == transparent ? 0 : palette->colors[i].alpha;
    }
    document->info.table = table->count ? table : NULL;
    return true;
}

/* The document's palette is the first frame's, without the entries that are never seen. */
static bool publish_palette(const struct sprite_palette *palette, struct document *document)
{
    const struct sprite *sprite = document->state;
    uint8_t(*colors)[3] = arena_get(&document->arena, (size_t)palette->count, 3);
    const bool has_background = document->layer_count && sprite->layers->is_background;
    const int hidden =
        sprite->color_mode == COLOR_INDEXED && !has_background ? sprite->transparent_index : -1;
    int count = 0;
    for (int i = 0; colors && i < palette->count; i++)
        if (palette->colors[i].alpha && i != hidden)
            memcpy(colors[count++], palette->colors[i].channels, 3);
    document->palette = (wick_palette){(const uint8_t(*)[3])colors, count};
    return colors &&
           (sprite->color_mode != COLOR_INDEXED || publish_table(palette, document, hidden));
}

bool sprite_palette_end_frame(struct sprite_palette *palette, struct document *document, int frame)
{
    return keep_frame_palette(palette, document, frame) &&
           (frame || publish_palette(palette, document));
}
