/* Truevision TGA, plain and run-length encoded. */
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/raster.h"

#include <string.h>

enum {
    HEADER_BYTES = 18,
    LONGEST_RUN = 128,
    PACKET_REPEATS = 0x80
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

static struct pixel_layout color_layout(uint32_t bits)
{
    if (bits == 15 || bits == 16)
        return (struct pixel_layout){bits, {0x7c00, 0x03e0, 0x001f}, .rounds_down = true};
    return (struct pixel_layout){bits};
}

/* A file may have a palette that its pixels do not use. */
static bool read_palette(struct raster *raster, const struct tga *tga)
{
    const size_t entry_bytes = whole_bytes(tga->map_bits);
    const uint8_t *entries = read_buffer_take(&raster->buffer, tga->map_count * entry_bytes);
    if (!entries || tga->type != TGA_INDEXED)
        return entries != NULL;
    const struct pixel_layout layout = color_layout(tga->map_bits);
    for (size_t i = 0; i < tga->map_count; i++)
        raster_unpack(&layout, entries + i * entry_bytes, 1, entry_bytes == 4 ? 4 : 3,
                      raster->table.colors[tga->map_first + i]);
    raster->table.first = (int)tga->map_first;
    raster->table.count = (int)(tga->map_first + tga->map_count);
    return true;
}

static wick_status open_tga(struct decoder *decoder, wick_report *report)
{
    const struct tga tga = parse_header(decoder->input.start);
    const double least_bits = tga.run_length ? (8.0 + tga.bits) / LONGEST_RUN : tga.bits;
    const wick_status status = decoder_set_size(decoder, tga.width, tga.height, least_bits, report);
    if (status != WICK_OK)
        return status;
    if (unreadable_variant(&tga))
        return decoder_refuse(decoder, unreadable_variant(&tga), report);
    decoder->info.format = format_of_pixels(&tga);
    decoder->all_at_once = true;

    struct raster *raster = decoder->state;
    raster->buffer.input = &decoder->input;
    raster->layout =
        tga.type == TGA_COLOR ? color_layout(tga.bits) : (struct pixel_layout){tga.bits};
    raster->row_bytes = (size_t)tga.width * whole_bytes(tga.bits);
    raster->from_top = tga.descriptor & TGA_FROM_TOP;
    raster->run_length = tga.run_length;
    /* Many programs write real alpha and still say that there is none. */
    raster->alpha_may_be_unused =
        format_has_alpha(decoder->info.format) && !(tga.descriptor & TGA_ALPHA_BITS);
    return input_skip(&decoder->input, HEADER_BYTES + tga.id_bytes) && read_palette(raster, &tga)
               ? WICK_OK
               : input_fault(&decoder->input, report);
}

/* A packet is one pixel to repeat, or several to copy. Returns how many pixels it makes, or 0. */
static size_t decode_packet(struct raster *raster, size_t channels, uint8_t *pixels)
{
    const uint8_t *head = read_buffer_take(&raster->buffer, 1);
    if (!head)
        return 0;
    const size_t count = *head % LONGEST_RUN + 1u, stored = *head & PACKET_REPEATS ? 1 : count;
    const uint8_t *from =
        read_buffer_take(&raster->buffer, stored * whole_bytes(raster->layout.bits));
    if (!from)
        return 0;
    raster_unpack(&raster->layout, from, stored, channels, pixels);
    for (size_t done = stored; done < count; done *= 2)
        memcpy(pixels + done * channels, pixels, done * channels);
    return count;
}

/* A packet may run on into the next row. */
static bool decode_runs(struct raster *raster, size_t channels, wick_view rows)
{
    uint8_t packet[LONGEST_RUN * 4];
    size_t next = 0, end = 0;
    for (int y = 0; y < rows.height; y++) {
        uint8_t *to = view_row(rows, y);
        for (size_t left = (size_t)rows.width * channels; left > 0;) {
            if (next == end) {
                next = 0;
                end = decode_packet(raster, channels, packet) * channels;
                if (!end)
                    return false;
            }
            const size_t bytes = left < end - next ? left : end - next;
            memcpy(to, packet + next, bytes);
            to += bytes, next += bytes, left -= bytes;
        }
    }
    return true;
}

static wick_status read_tga(struct decoder *decoder, wick_view rows, wick_report *report)
{
    return raster_read(decoder, rows, decode_runs, report);
}

const struct image_reader tga_reader = {sizeof(struct raster), open_tga, read_tga, raster_close};
