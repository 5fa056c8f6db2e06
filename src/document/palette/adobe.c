/* Adobe Swatch Exchange: a list of blocks, each a named colour or the start or end of a group. */
#include "document/palette/formats.h"

#include "base/maths.h"
#include "codec/cursor.h"
#include "codec/input.h"

#include <string.h>

enum {
    COLOR_BLOCK = 1
};

/* A channel is a float from 0 to 1. */
static int take_level(struct cursor *block)
{
    const uint32_t bits = take_big_endian(block, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return (int)(clamp_double((double)value, 0, 1) * 255 + 0.5);
}

static wick_status refuse_damaged(const struct palette_builder *builder)
{
    return palette_builder_refuse(builder, "is a damaged Adobe swatch file; " COPY_AGAIN);
}

/* The block holds a name in UTF-16, a colour model in four letters, and a float for each channel.
 * CMYK and Lab swatches are refused, since their RGB values depend on Adobe's colour settings. */
static wick_status parse_color(struct palette_builder *builder, struct cursor block)
{
    take_bytes(&block, 2 * (size_t)take_big_endian(&block, 2));
    const uint8_t *model = take_bytes(&block, 4).at;
    int color = take_level(&block);
    if (block.overran)
        return refuse_damaged(builder);
    if (memcmp(model, "Gray", 4) == 0)
        return palette_builder_add(builder, color * 0x010101);
    if (memcmp(model, "CMYK", 4) == 0 || memcmp(model, "LAB ", 4) == 0)
        return palette_builder_refuse(builder, "has a %s swatch; convert its swatches to RGB",
                                      *model == 'C' ? "CMYK" : "Lab");
    for (int channel = 1; channel < 3; channel++)
        color = color << 8 | take_level(&block);
    return block.overran || memcmp(model, "RGB ", 4) != 0 ? refuse_damaged(builder)
                                                          : palette_builder_add(builder, color);
}

wick_status palette_parse_adobe(struct palette_builder *builder, struct file_bytes file)
{
    struct cursor cursor = {(const uint8_t *)file.bytes, file.count};
    wick_status status = WICK_OK;
    take_bytes(&cursor, 8); /* the signature and the version */
    for (uint32_t left = take_big_endian(&cursor, 4);
         left > 0 && status == WICK_OK && !cursor.overran; left--) {
        const uint32_t type = take_big_endian(&cursor, 2);
        const struct cursor block = take_bytes(&cursor, take_big_endian(&cursor, 4));
        if (type == COLOR_BLOCK)
            status = parse_color(builder, block);
    }
    return status == WICK_OK && cursor.overran ? refuse_damaged(builder) : status;
}
