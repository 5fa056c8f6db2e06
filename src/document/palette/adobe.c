/* Adobe Swatch Exchange: a list of blocks, each a named colour or the start or end of a group. */
#include "document/palette/formats.h"

#include "base/maths.h"
#include "codec/bytes.h"
#include "codec/input.h"

#include <string.h>

enum {
    HEADER_BYTES = 12,
    BLOCK_HEADER_BYTES = 6,
    COLOR_BLOCK = 1
};

static double get_float(const uint8_t *from)
{
    const uint32_t bits = get_big_endian(from, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return (double)value;
}

static int to_level(double value)
{
    return (int)(clamp_double(value, 0, 1) * 255 + 0.5);
}

static wick_status refuse_damaged(const struct palette_builder *builder)
{
    return palette_builder_refuse(builder, "is a damaged Adobe swatch file; " COPY_AGAIN);
}

/* The block holds a name in UTF-16, a colour model in four letters, and a float for each channel.
 * CMYK and Lab swatches are refused, since their RGB values depend on Adobe's colour settings. */
static wick_status parse_color(struct palette_builder *builder, const uint8_t *block, size_t count)
{
    const size_t model_at = count < 2 ? 0 : 2 + 2 * (size_t)get_big_endian(block, 2);
    if (count < model_at + 8)
        return refuse_damaged(builder);
    const uint8_t *model = block + model_at, *values = model + 4;
    if (memcmp(model, "Gray", 4) == 0)
        return palette_builder_add(builder, to_level(get_float(values)) * 0x010101);
    if (memcmp(model, "CMYK", 4) == 0 || memcmp(model, "LAB ", 4) == 0)
        return palette_builder_refuse(builder, "has a %s swatch; convert its swatches to RGB",
                                      *model == 'C' ? "CMYK" : "Lab");
    if (memcmp(model, "RGB ", 4) != 0 || count < model_at + 16)
        return refuse_damaged(builder);
    return palette_builder_add(builder, to_level(get_float(values)) << 16 |
                                            to_level(get_float(values + 4)) << 8 |
                                            to_level(get_float(values + 8)));
}

wick_status palette_parse_adobe(struct palette_builder *builder, struct file_bytes file)
{
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    if (file.count < HEADER_BYTES)
        return refuse_damaged(builder);
    wick_status status = WICK_OK;
    size_t at = HEADER_BYTES;
    for (uint32_t left = get_big_endian(bytes + 8, 4); left > 0 && status == WICK_OK; left--) {
        if (file.count - at < BLOCK_HEADER_BYTES)
            return refuse_damaged(builder);
        const uint32_t type = get_big_endian(bytes + at, 2);
        const size_t count = get_big_endian(bytes + at + 2, 4);
        at += BLOCK_HEADER_BYTES;
        if (file.count - at < count)
            return refuse_damaged(builder);
        if (type == COLOR_BLOCK)
            status = parse_color(builder, bytes + at, count);
        at += count;
    }
    return status;
}
