#include "codec/png/chunk_writer.h"

#include "base/text.h"
#include "base/view.h"
#include "codec/bytes.h"
#include "codec/color_tags.h"
#include "codec/png/original.h"

#include <isa-l/crc.h>
#include <string.h>
#include <zlib.h>

enum color_type {
    TYPE_PALETTE = 1,
    TYPE_COLOR = 2,
    TYPE_ALPHA = 4
};

struct part {
    const void *bytes;
    size_t count;
};

/* The chunk's content is the parts, one after another. */
static wick_status put_parts(struct chunk_writer *writer, const char *name,
                             const struct part *parts, size_t part_count, wick_report *report)
{
    struct output *output = writer->encoder->output;
    uint8_t head[8], tail[4];
    size_t length = 0;
    uint32_t crc = crc32_gzip_refl(0, (const uint8_t *)name, 4);
    for (size_t i = 0; i < part_count; i++) {
        length += parts[i].count;
        crc = crc32_gzip_refl(crc, parts[i].bytes, parts[i].count);
    }
    put_big_endian(head, 4, (uint32_t)length);
    memcpy(head + 4, name, 4);
    put_big_endian(tail, 4, crc);
    wick_status status = output_write(output, head, sizeof head, report);
    for (size_t i = 0; i < part_count && status == WICK_OK; i++)
        status = output_write(output, parts[i].bytes, parts[i].count, report);
    return status == WICK_OK ? output_write(output, tail, sizeof tail, report) : status;
}

wick_status chunk_writer_put(struct chunk_writer *writer, const char *name, const void *bytes,
                             size_t count, wick_report *report)
{
    return put_parts(writer, name, &(struct part){bytes, count}, 1, report);
}

static int color_type_of(const struct png_layout *layout)
{
    if (layout->index.count)
        return TYPE_COLOR | TYPE_PALETTE;
    return (format_is_gray(layout->format) ? 0 : TYPE_COLOR) |
           (format_has_alpha(layout->format) ? TYPE_ALPHA : 0);
}

static wick_status put_kept_chunk(void *writer, const char *name, const void *bytes, size_t count,
                                  wick_report *report)
{
    return chunk_writer_put(writer, name, bytes, count, report);
}

static wick_status write_kept_chunks(struct chunk_writer *writer, bool after_pixels,
                                     wick_report *report)
{
    const struct png_keeping keeping = {after_pixels, format_depth(writer->layout.format),
                                        color_type_of(&writer->layout), put_kept_chunk, writer};
    return png_original_keep_chunks(writer->encoder, keeping, report);
}

static wick_status write_header(struct chunk_writer *writer, wick_report *report)
{
    const struct image_info *info = &writer->encoder->info;
    uint8_t header[13] = {[8] = (uint8_t)format_depth(writer->layout.format),
                          (uint8_t)color_type_of(&writer->layout)};
    put_big_endian(header, 4, (uint32_t)info->width);
    put_big_endian(header + 4, 4, (uint32_t)info->height);
    const wick_status status =
        output_write(writer->encoder->output, "\x89PNG\r\n\x1a\n", 8, report);
    return status == WICK_OK ? chunk_writer_put(writer, "IHDR", header, sizeof header, report)
                             : status;
}

/* A picture that had alpha gets a tRNS chunk even if it is opaque, and so reads back with alpha. */
static wick_status write_palette(struct chunk_writer *writer, bool has_alpha, wick_report *report)
{
    const struct color_index *index = &writer->layout.index;
    uint8_t colors[INDEX_MAX_COLORS][3], alphas[INDEX_MAX_COLORS];
    size_t alpha_count = 1;
    for (size_t i = 0; i < (size_t)index->count; i++) {
        uint8_t color[4];
        if (index->table && i < (size_t)index->table->count)
            memcpy(color, index->table->colors[i], sizeof color);
        else
            put_little_endian(color, 4, index->colors[i]);
        memcpy(colors[i], color, 3);
        alphas[i] = color[3];
        alpha_count = alphas[i] < 255 ? i + 1 : alpha_count;
    }
    const wick_status status =
        chunk_writer_put(writer, "PLTE", colors, 3 * (size_t)index->count, report);
    return status == WICK_OK && has_alpha
               ? chunk_writer_put(writer, "tRNS", alphas, alpha_count, report)
               : status;
}

wick_status chunk_writer_begin(struct chunk_writer *writer, const struct encoder *encoder,
                               wick_report *report)
{
    const struct image_info *info = &encoder->info;
    const struct color_tags *tags = info->color;
    writer->encoder = encoder;
    wick_status status = write_header(writer, report);
    for (enum color_chunk chunk = 0; tags && chunk < COLOR_CHUNKS && status == WICK_OK; chunk++)
        if (color_tags_suit(tags, chunk, format_is_gray(writer->layout.format)))
            status = chunk_writer_put(writer, color_chunk_names[chunk], tags->chunks[chunk].bytes,
                                      tags->chunks[chunk].count, report);
    if (status == WICK_OK && writer->layout.index.count)
        status = write_palette(writer, format_has_alpha(writer->layout.format), report);
    return status == WICK_OK ? write_kept_chunks(writer, false, report) : status;
}

static void gather(struct chunk_writer *writer, const uint8_t *bytes, size_t count)
{
    memcpy(writer->gathered + writer->gathered_count, bytes, count);
    writer->gathered_count += count;
}

wick_status chunk_writer_put_segment(struct chunk_writer *writer, const struct segment *segment,
                                     bool last, wick_report *report)
{
    static const uint8_t zlib_header[] = {0x78, 0x9c};
    if (!writer->in_picture) {
        writer->checksum = 1;
        gather(writer, zlib_header, sizeof zlib_header);
    }
    writer->in_picture = !last;
    writer->checksum =
        (uint32_t)adler32_combine(writer->checksum, segment->checksum, (z_off_t)segment->raw_count);
    if (!last && writer->gathered_count + segment->count <= sizeof writer->gathered) {
        gather(writer, segment->bytes, segment->count);
        return WICK_OK;
    }
    uint8_t sequence[4], checksum[4];
    put_big_endian(sequence, 4, writer->sequence);
    put_big_endian(checksum, 4, writer->checksum);
    const struct part parts[] = {{sequence, writer->later_frame ? sizeof sequence : 0},
                                 {writer->gathered, writer->gathered_count},
                                 {segment->bytes, segment->count},
                                 {checksum, last ? sizeof checksum : 0}};
    writer->sequence += writer->later_frame;
    writer->gathered_count = 0;
    return put_parts(writer, writer->later_frame ? "fdAT" : "IDAT", parts, COUNT_OF(parts), report);
}

/* The stamp's chunk is named as private, and as unsafe for editors to copy. */
wick_status chunk_writer_end(struct chunk_writer *writer, wick_report *report)
{
    wick_status status = write_kept_chunks(writer, true, report);
    const void *stamp = output_stamp(writer->encoder->output);
    if (status == WICK_OK && stamp)
        status = chunk_writer_put(writer, "wiCK", stamp, STAMP_BYTES, report);
    return status == WICK_OK ? chunk_writer_put(writer, "IEND", "", 0, report) : status;
}
