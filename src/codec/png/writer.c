#include "codec/png/writer.h"

#include "base/memory.h"
#include "base/system.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/color_tags.h"

#include <string.h>
#include <zlib.h>

enum color_type {
    TYPE_PALETTE = 1,
    TYPE_COLOR = 2,
    TYPE_ALPHA = 4
};

/* The content of a tEXt chunk that comes straight after the header. */
static const char mark[] = "Software\0wick";

struct png_writer *png_writer_create(wick_context *context, struct output *output,
                                     wick_compress compress)
{
    struct png_writer *writer = memory_get(context, 1, sizeof *writer);
    if (writer) {
        memset(writer, 0, offsetof(struct png_writer, gathered));
        writer->output = output;
        writer->compress = compress;
    }
    return writer;
}

wick_status png_writer_chunk(struct png_writer *writer, const char *name, const uint8_t *bytes,
                             size_t count, wick_report *report)
{
    uint8_t head[8], tail[4];
    put_big_endian(head, 4, (uint32_t)count);
    memcpy(head + 4, name, 4);
    put_big_endian(tail, 4, (uint32_t)crc32(crc32(0, head + 4, 4), bytes, (uInt)count));
    wick_status status = output_write(writer->output, head, sizeof head, report);
    if (status == WICK_OK)
        status = output_write(writer->output, bytes, count, report);
    return status == WICK_OK ? output_write(writer->output, tail, sizeof tail, report) : status;
}

static wick_status write_header(struct png_writer *writer, const struct image_info *info,
                                wick_report *report)
{
    const int direct_type = (format_is_gray(info->format) ? 0 : TYPE_COLOR) |
                            (format_has_alpha(info->format) ? TYPE_ALPHA : 0);
    uint8_t header[13] = {[8] = (uint8_t)format_depth(info->format),
                          (uint8_t)(writer->index ? TYPE_COLOR | TYPE_PALETTE : direct_type)};
    put_big_endian(header, 4, (uint32_t)info->width);
    put_big_endian(header + 4, 4, (uint32_t)info->height);
    const wick_status status = output_write(writer->output, "\x89PNG\r\n\x1a\n", 8, report);
    return status == WICK_OK ? png_writer_chunk(writer, "IHDR", header, sizeof header, report)
                             : status;
}

/* A picture that had alpha gets a tRNS chunk even if it is opaque, and so reads back with alpha. */
static wick_status write_palette(struct png_writer *writer, bool has_alpha, wick_report *report)
{
    const struct color_index *index = writer->index;
    uint8_t colors[INDEX_MAX_COLORS][3], alphas[INDEX_MAX_COLORS];
    size_t alpha_count = 1;
    for (size_t i = 0; i < (size_t)index->count; i++) {
        for (int channel = 0; channel < 3; channel++)
            colors[i][channel] = (uint8_t)(index->colors[i] >> 8 * channel);
        alphas[i] = (uint8_t)(index->colors[i] >> 24);
        alpha_count = alphas[i] < 255 ? i + 1 : alpha_count;
    }
    const wick_status status =
        png_writer_chunk(writer, "PLTE", (const uint8_t *)colors, 3 * (size_t)index->count, report);
    return status == WICK_OK && has_alpha
               ? png_writer_chunk(writer, "tRNS", alphas, alpha_count, report)
               : status;
}

wick_status png_writer_begin(struct png_writer *writer, const struct image_info *info,
                             const struct color_index *index, wick_report *report)
{
    const struct color_tags *tags = info->color;
    writer->index = index;
    wick_status status = write_header(writer, info, report);
    if (status == WICK_OK)
        status = png_writer_chunk(writer, "tEXt", (const uint8_t *)mark, sizeof mark - 1, report);
    for (enum color_chunk chunk = 0; tags && chunk < COLOR_CHUNKS && status == WICK_OK; chunk++)
        if (color_tags_suit(tags, chunk, format_is_gray(info->format)))
            status = png_writer_chunk(writer, color_chunk_names[chunk], tags->chunks[chunk].bytes,
                                      tags->chunks[chunk].count, report);
    return status == WICK_OK && index
               ? write_palette(writer, format_has_alpha(info->format), report)
               : status;
}

static wick_status write_gathered(struct png_writer *writer, wick_report *report)
{
    const size_t count = writer->gathered_count;
    writer->gathered_count = 0;
    return png_writer_chunk(writer, writer->later_frame ? "fdAT" : "IDAT", writer->gathered, count,
                            report);
}

static wick_status gather(struct png_writer *writer, const uint8_t *bytes, size_t count,
                          wick_report *report)
{
    while (count > 0) {
        const wick_status status = writer->gathered_count == sizeof writer->gathered
                                       ? write_gathered(writer, report)
                                       : WICK_OK;
        if (status != WICK_OK)
            return status;
        if (!writer->gathered_count && writer->later_frame) {
            put_big_endian(writer->gathered, 4, writer->sequence++);
            writer->gathered_count = 4;
        }
        const size_t room = sizeof writer->gathered - writer->gathered_count;
        const size_t taken = count < room ? count : room;
        memcpy(writer->gathered + writer->gathered_count, bytes, taken);
        writer->gathered_count += taken;
        bytes += taken;
        count -= taken;
    }
    return WICK_OK;
}

wick_status png_writer_piece(struct png_writer *writer, const struct piece *piece, bool last,
                             wick_report *report)
{
    static const uint8_t zlib_header[] = {0x78, 0x9c};
    const bool first = !writer->in_picture;
    writer->in_picture = !last;
    writer->checksum = (uint32_t)adler32_combine(first ? 1 : writer->checksum, piece->checksum,
                                                 (z_off_t)piece->unpacked_count);
    wick_status status = first ? gather(writer, zlib_header, sizeof zlib_header, report) : WICK_OK;
    if (status == WICK_OK)
        status = gather(writer, piece->bytes, piece->count, report);
    if (status != WICK_OK || !last)
        return status;
    uint8_t checksum[4];
    put_big_endian(checksum, 4, writer->checksum);
    status = gather(writer, checksum, sizeof checksum, report);
    return status == WICK_OK ? write_gathered(writer, report) : status;
}

/* The chunk's name marks it as private and as unsafe for editors to copy. */
wick_status png_writer_end(struct png_writer *writer, wick_report *report)
{
    const uint8_t *stamp = (const uint8_t *)output_stamp(writer->output);
    const wick_status status =
        stamp ? png_writer_chunk(writer, "wiCK", stamp, STAMP_BYTES, report) : WICK_OK;
    return status == WICK_OK ? png_writer_chunk(writer, "IEND", (const uint8_t *)"", 0, report)
                             : status;
}
