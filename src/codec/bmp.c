/* Windows BMP: plain, run-length encoded, or with channel masks. */
#include "base/rect.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/raster.h"

#include <stdlib.h>
#include <string.h>

/* The sizes of the file's header, and of the versions of the one that follows it. */
enum {
    FILE_HEADER = 14,
    CORE_HEADER = 12,
    INFO_HEADER = 40,
    ALPHA_MASK_HEADER = 56,
    OS2_HEADER = 64,
    V4_HEADER = 108,
    V5_HEADER = 124
};

enum bmp_compression {
    BMP_PLAIN,
    BMP_RLE8,
    BMP_RLE4,
    BMP_MASKS
};

/* In run-length data, what a count of 0 is followed by. Any higher number counts literal pixels. */
enum rle_escape {
    RLE_END_OF_ROW,
    RLE_END_OF_PICTURE,
    RLE_MOVE
};

enum {
    MASKS_AT = FILE_HEADER + INFO_HEADER
};

struct bmp {
    uint32_t pixels_at, version, palette_at;
    int64_t width, height; /* a negative height runs from the top */
    uint32_t bits, compression, colors;
    uint32_t masks[4]; /* red, green, blue and alpha */
};

bool bmp_is_plausible(const uint8_t *start, size_t count)
{
    if (count < FILE_HEADER + 4 || memcmp(start, "BM", 2) != 0)
        return false;
    const uint32_t version = get_little_endian(start + FILE_HEADER, 4);
    return version >= CORE_HEADER && version <= V5_HEADER;
}

/* False if the file ends first. */
static bool parse_header(struct input *input, struct bmp *bmp)
{
    *bmp = (struct bmp){get_little_endian(input->start + 10, 4),
                        get_little_endian(input->start + FILE_HEADER, 4)};
    bmp->palette_at = FILE_HEADER + bmp->version;
    if (!input_peek(input, bmp->palette_at))
        return false;
    const uint8_t *bytes = input->start;
    if (bmp->version < INFO_HEADER) {
        bmp->width = get_little_endian(bytes + 18, 2);
        bmp->height = get_little_endian(bytes + 20, 2);
        bmp->bits = get_little_endian(bytes + 24, 2);
        return true;
    }
    bmp->width = (int32_t)get_little_endian(bytes + 18, 4);
    bmp->height = (int32_t)get_little_endian(bytes + 22, 4);
    bmp->bits = get_little_endian(bytes + 28, 2);
    bmp->compression = get_little_endian(bytes + 30, 4);
    bmp->colors = get_little_endian(bytes + 46, 4);
    if (bmp->compression != BMP_MASKS)
        return true;
    const size_t masks = bmp->version >= ALPHA_MASK_HEADER ? 4 : 3;
    if (bmp->version == INFO_HEADER)
        bmp->palette_at += 3 * 4;
    if (!input_peek(input, MASKS_AT + 4 * masks))
        return false;
    for (size_t i = 0; i < masks; i++)
        bmp->masks[i] = get_little_endian(input->start + MASKS_AT + 4 * i, 4);
    return true;
}

static bool masks_are_readable(const struct bmp *bmp)
{
    for (int i = 0; i < 4; i++) {
        const uint32_t mask = bmp->masks[i], run = mask ? mask >> __builtin_ctz(mask) : 0;
        if (run > 255 || run & (run + 1) || (!mask && i < 3) || (bmp->bits == 16 && mask >> 16))
            return false;
    }
    return bmp->bits == 16 || bmp->bits == 32;
}

static const char *unreadable_variant(const struct bmp *bmp)
{
    const uint32_t bits = bmp->bits;
    if (bmp->version == OS2_HEADER || (bmp->version > CORE_HEADER && bmp->version < INFO_HEADER))
        return "an OS/2 2.x BMP";
    if ((bmp->compression == BMP_RLE8 && bits != 8) || (bmp->compression == BMP_RLE4 && bits != 4))
        return "a run-length encoded BMP whose depth does not match its compression";
    if (bmp->compression > BMP_MASKS)
        return "a BMP with JPEG, PNG or other compression";
    if (bits != 1 && bits != 4 && bits != 8 && bits != 16 && bits != 24 && bits != 32)
        return "a BMP of other than 1, 4, 8, 16, 24 or 32 bits a pixel";
    if (bmp->compression == BMP_MASKS && !masks_are_readable(bmp))
        return "a BMP with channel masks that are scattered or over 8 bits wide";
    return NULL;
}

static struct pixel_layout layout_of(const struct bmp *bmp)
{
    /* The usual masks describe plain bytes, which are far quicker to unpack. */
    static const uint32_t usual[4] = {0xff0000, 0xff00, 0xff, 0xff000000};
    struct pixel_layout layout = {bmp->bits};
    if (bmp->compression == BMP_MASKS && memcmp(bmp->masks, usual, sizeof usual) != 0)
        memcpy(layout.masks, bmp->masks, sizeof layout.masks);
    else if (bmp->bits == 16)
        layout = (struct pixel_layout){16, {0x7c00, 0x03e0, 0x001f}};
    return layout;
}

/* Leaves the input at the first pixel. */
static wick_status read_palette(struct decoder *decoder, const struct bmp *bmp, wick_report *report)
{
    struct color_table *table = &((struct raster *)decoder->state)->table;
    const uint32_t entry_bytes = bmp->version == CORE_HEADER ? 3 : 4;
    const uint32_t most = bmp->bits <= 8 ? 1u << bmp->bits : 0;
    if (bmp->pixels_at < bmp->palette_at + (most ? entry_bytes : 0))
        return report_fault(report, WICK_ERROR_DATA, decoder->input.path,
                            "is a damaged BMP (its pixels start inside its header); " COPY_AGAIN);
    const uint32_t room = (bmp->pixels_at - bmp->palette_at) / entry_bytes;
    const uint32_t stated = bmp->colors && bmp->colors < most ? bmp->colors : most;
    const uint32_t count = stated < room ? stated : room;
    if (!input_peek(&decoder->input, bmp->palette_at + count * entry_bytes))
        return input_fault(&decoder->input, report);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = decoder->input.start + bmp->palette_at + i * entry_bytes;
        memcpy(table->colors[i], (const uint8_t[]){entry[2], entry[1], entry[0], 255}, 4);
    }
    table->count = (int)count;
    decoder->table = *table;
    decoder->info.table = &decoder->table;
    return input_skip(&decoder->input, bmp->pixels_at) ? WICK_OK
                                                       : input_fault(&decoder->input, report);
}

static wick_status open_bmp(struct decoder *decoder, wick_report *report)
{
    struct bmp bmp;
    if (!parse_header(&decoder->input, &bmp))
        return input_fault(&decoder->input, report);
    if (unreadable_variant(&bmp))
        return decoder_refuse(decoder, unreadable_variant(&bmp), report);
    const bool run_length = bmp.compression == BMP_RLE8 || bmp.compression == BMP_RLE4;
    const wick_status status =
        run_length ? decoder_set_canvas(decoder, bmp.width, llabs(bmp.height), report)
                   : decoder_set_size(decoder, bmp.width, llabs(bmp.height), bmp.bits, report);
    if (status != WICK_OK)
        return status;
    const bool has_alpha = bmp.compression == BMP_MASKS ? bmp.masks[3] != 0 : bmp.bits == 32;
    decoder->info.format = has_alpha ? WICK_RGBA8 : WICK_RGB8;
    decoder->all_at_once = true;

    struct raster *raster = decoder->state;
    raster->buffer.input = &decoder->input;
    raster->layout = layout_of(&bmp);
    raster->row_bytes = (size_t)(bmp.width * bmp.bits + 31) / 32 * 4;
    raster->from_top = bmp.height < 0;
    raster->run_length = run_length;
    raster->alpha_may_be_unused = has_alpha && bmp.compression == BMP_PLAIN;
    return read_palette(decoder, &bmp, report);
}

/* At 4 bits a pixel, the two halves of `value` take turns. */
static void repeat_indices(uint32_t bits, uint8_t value, size_t count, uint8_t *to)
{
    for (size_t i = 0; i < count; i++)
        to[i] = bits == 8 ? value : i % 2 ? value & 15 : value >> 4;
}

/* Pixels that the data skips have index 0. Runs are cut off at the right edge, since ImageMagick
 * and others encode a row's padding too. */
static bool decode_runs(struct raster *raster, size_t channels, wick_view rows)
{
    const uint32_t bits = raster->layout.bits;
    for (int y = 0; y < rows.height; y++)
        memset(view_row(rows, y), 0, (size_t)rows.width);
    for (int x = 0, y = 0; y < rows.height;) {
        const uint8_t *bytes = read_buffer_take(&raster->buffer, 2);
        if (!bytes)
            return false;
        const uint8_t repeats = bytes[0], value = bytes[1];
        const size_t count = (size_t)min_int(repeats ? repeats : value, rows.width - x);
        if (repeats) {
            repeat_indices(bits, value, count, view_row(rows, y) + x);
            x += (int)count;
        } else if (value == RLE_END_OF_PICTURE) {
            break;
        } else if (value == RLE_END_OF_ROW) {
            x = 0, y++;
        } else if (value == RLE_MOVE) {
            bytes = read_buffer_take(&raster->buffer, 2);
            if (!bytes)
                return false;
            x = min_int(x + bytes[0], rows.width), y += bytes[1];
        } else {
            bytes = read_buffer_take(&raster->buffer, (size_t)(value * bits + 15) / 16 * 2);
            if (!bytes)
                return false;
            raster_unpack(&raster->layout, bytes, count, channels, view_row(rows, y) + x);
            x += (int)count;
        }
    }
    return true;
}

static wick_status read_bmp(struct decoder *decoder, wick_view rows, wick_report *report)
{
    return raster_read(decoder, rows, decode_runs, report);
}

const struct image_reader bmp_reader = {sizeof(struct raster), open_bmp, read_bmp, raster_close};
