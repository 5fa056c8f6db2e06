#include "base/view.h"
#include "codec/bytes.h"
#include "codec/raster.h"

#include <string.h>

enum {
    HEADER_BYTES = 18,
    LONGEST_RUN = 128
};

enum tga_type {
    TGA_INDEXED = 1,
    TGA_COLOR = 2,
    TGA_GRAY = 3,
    TGA_RUN_LENGTH = 8 /* added to one of those */
};

enum tga_descriptor {
    TGA_ALPHA_BITS = 0x0f,
    TGA_FROM_RIGHT = 0x10,
    TGA_FROM_TOP = 0x20,
    TGA_INTERLEAVED = 0xc0
};

struct tga {
    uint32_t id_bytes, has_map, type, run_length;
    uint32_t map_first, map_count, map_bits;
    uint32_t width, height, bits, descriptor;
};

static struct tga parse_header(const uint8_t *bytes)
{
    return (struct tga){.id_bytes = bytes[0],
                        .has_map = bytes[1],
                        .type = bytes[2] & ~(uint32_t)TGA_RUN_LENGTH,
                        .run_length = bytes[2] & TGA_RUN_LENGTH,
                        .map_first = get_little_endian(bytes + 3, 2),
                        .map_count = bytes[1] ? get_little_endian(bytes + 5, 2) : 0,
                        .map_bits = bytes[7],
                        .width = get_little_endian(bytes + 12, 2),
                        .height = get_little_endian(bytes + 14, 2),
                        .bits = bytes[16],
                        .descriptor = bytes[17]};
}

static bool is_color_depth(uint32_t bits)
{
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static uint32_t whole_bytes(uint32_t bits)
{
    return (bits + 7) / 8;
}

bool tga_is_plausible(const uint8_t *start, size_t count)
{
    if (count < HEADER_BYTES)
        return false;
    const struct tga tga = parse_header(start);
    if (tga.has_map > 1 || (tga.map_count && !is_color_depth(tga.map_bits)))
        return false;
    if (tga.type == TGA_COLOR)
        return is_color_depth(tga.bits);
    return (tga.type == TGA_GRAY || (tga.type == TGA_INDEXED && tga.map_count)) &&
           (tga.bits == 8 || tga.bits == 16);
}

static uint32_t color_bits(const struct tga *tga)
{
    return tga->type == TGA_INDEXED ? tga->map_bits : tga->bits;
}

static const char *unreadable_variant(const struct tga *tga)
{
    if (tga->descriptor & TGA_FROM_RIGHT)
        return "a TGA stored from right to left";
    if (tga->descriptor & TGA_INTERLEAVED)
        return "an interleaved TGA";
    if (tga->type == TGA_INDEXED && (tga->bits > 8 || tga->map_first + tga->map_count > 256))
        return "a TGA with a palette of over 256 colours";
    if (tga->type != TGA_GRAY && color_bits(tga) == 16 && tga->descriptor & TGA_ALPHA_BITS)
        return "a 16-bit TGA with an alpha bit";
    return NULL;
}

static wick_format format_of_pixels(const struct tga *tga)
{
    if (tga->type == TGA_GRAY)
        return tga->bits == 8 ? WICK_GRAY8 : WICK_GRAY_ALPHA8;
    return color_bits(tga) == 32 ? WICK_RGBA8 : WICK_RGB8;
}

static void describe(struct raster *raster, const struct tga *tga)
{
    uint8_t *header = memset(raster->header, 0, HEADER_BYTES);
    header[2] = (uint8_t)((tga->type == TGA_COLOR ? TGA_COLOR : TGA_GRAY) | tga->run_length);
    put_little_endian(header + 12, 2, tga->width);
    put_little_endian(header + 14, 2, tga->height);
    header[16] = (uint8_t)tga->bits;
    header[17] = tga->descriptor & TGA_FROM_TOP;
    raster->header_bytes = HEADER_BYTES;
    raster->pixel_bytes =
        tga->run_length ? 0 : (uint64_t)tga->width * tga->height * whole_bytes(tga->bits);
}

void tga_describe_colors(struct raster *raster, const struct image_info *info, bool from_top)
{
    describe(raster, &(struct tga){.type = TGA_COLOR,
                                   .width = (uint32_t)info->width,
                                   .height = (uint32_t)info->height,
                                   .bits = 8 * (uint32_t)format_bytes(info->format),
                                   .descriptor = from_top ? TGA_FROM_TOP : 0});
}

/* A palette is stored as a row of pixels would be. */
static wick_status read_palette(struct decoder *decoder, const struct tga *tga, wick_report *report)
{
    struct raster *raster = decoder->state;
    describe(raster,
             &(struct tga){
                 .type = TGA_COLOR, .width = tga->map_count, .height = 1, .bits = tga->map_bits});
    const wick_status status = raster_unpack(decoder, 4, report);
    if (status != WICK_OK)
        return status;
    memcpy(raster->table.colors[tga->map_first], raster->pixels, (size_t)tga->map_count * 4);
    raster->table.first = (int)tga->map_first;
    raster->table.count = (int)(tga->map_first + tga->map_count);
    return WICK_OK;
}

static wick_status open_tga(struct decoder *decoder, wick_report *report)
{
    struct raster *raster = decoder->state;
    const struct tga tga = parse_header(decoder->input.start);
    const double least_bits = tga.run_length ? (8.0 + tga.bits) / LONGEST_RUN : tga.bits;
    wick_status status = decoder_set_size(decoder, tga.width, tga.height, least_bits, report);
    if (status != WICK_OK)
        return status;
    if (unreadable_variant(&tga))
        return raster_refuse(decoder, unreadable_variant(&tga), report);

    const bool indexed = tga.type == TGA_INDEXED;
    const uint32_t idle_map_bytes = indexed ? 0 : tga.map_count * whole_bytes(tga.map_bits);
    if (!input_skip(&decoder->input, HEADER_BYTES + tga.id_bytes + idle_map_bytes))
        return input_fault(&decoder->input, report);
    if (indexed)
        status = read_palette(decoder, &tga, report);
    describe(raster, &tga);
    decoder->info.format = format_of_pixels(&tga);
    /* Many programs write real alpha and still say that there is none. */
    raster->alpha_may_be_unused =
        format_has_alpha(decoder->info.format) && !(tga.descriptor & TGA_ALPHA_BITS);
    return status;
}

const struct image_reader tga_reader = {sizeof(struct raster), open_tga, raster_read, raster_close};
