#include "support/png_files.h"

#include "base/view.h"
#include "codec/bytes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char signature[] = "\x89PNG\r\n\x1a\n";

struct chunk header_chunk(uint32_t width, uint32_t height, int depth, int color_type)
{
    uint8_t *bytes = test_memory(13);
    put_big_endian(bytes, 4, width);
    put_big_endian(bytes + 4, 4, height);
    bytes[8] = (uint8_t)depth;
    bytes[9] = (uint8_t)color_type;
    return (struct chunk){"IHDR", bytes, 13};
}

struct chunk deflated_chunk(const char *name, const char *lead, size_t lead_count,
                            const void *bytes, size_t count)
{
    uLongf packed_count = compressBound(count);
    uint8_t *packed = memcpy(test_memory(lead_count + packed_count), lead, lead_count);
    ck_assert_int_eq(compress(packed + lead_count, &packed_count, bytes, count), Z_OK);
    struct chunk chunk = {"", packed, lead_count + packed_count};
    memcpy(chunk.name, name, 4);
    return chunk;
}

static void write_chunk(FILE *file, struct chunk chunk)
{
    uint8_t *bytes = test_memory(chunk.count + 12);
    put_big_endian(bytes, 4, (uint32_t)chunk.count);
    memcpy(bytes + 4, chunk.name, 4);
    memcpy(bytes + 8, chunk.bytes, chunk.count);
    put_big_endian(bytes + 8 + chunk.count, 4, (uint32_t)crc32_z(0, bytes + 4, chunk.count + 4));
    fwrite(bytes, 1, chunk.count + 12, file);
}

void write_chunk_list(const char *path, const struct chunk *chunks)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fputs(signature, file);
    for (; chunks->name[0]; chunks++)
        write_chunk(file, *chunks);
    write_chunk(file, (struct chunk){"IEND", ""});
    ck_assert_int_eq(fclose(file), 0);
}

const struct chunk *read_chunks(const char *path)
{
    size_t size, at = 8;
    const uint8_t *bytes = (const uint8_t *)read_bytes(path, &size);
    ck_assert(size > at && memcmp(bytes, signature, at) == 0);
    struct chunk *chunks = test_memory((size / 12 + 1) * sizeof *chunks), *chunk = chunks;
    for (; at < size; at += chunk++->count + 12) {
        *chunk = (struct chunk){"", bytes + at + 8, get_big_endian(bytes + at, 4)};
        memcpy(chunk->name, bytes + at + 4, 4);
        ck_assert_uint_le(at + chunk->count + 12, size);
        ck_assert_uint_eq(crc32_z(0, bytes + at + 4, chunk->count + 4),
                          get_big_endian(bytes + at + 8 + chunk->count, 4));
    }
    ck_assert_str_eq(chunk[-1].name, "IEND");
    return chunks;
}

const struct chunk *find_chunk(const struct chunk *chunks, const char *name)
{
    for (; chunks->name[0]; chunks++)
        if (strcmp(chunks->name, name) == 0)
            return chunks;
    return NULL;
}

struct layout {
    int width, height, depth, type, channels;
    bool interlaced;
    const struct chunk *palette, *transparency;
};

static struct layout layout_of(const struct chunk *chunks)
{
    const uint8_t *header = chunks[0].bytes;
    return (struct layout){(int)get_big_endian(header, 4),
                           (int)get_big_endian(header + 4, 4),
                           header[8],
                           header[9],
                           (const int[]){1, 0, 3, 1, 2, 0, 4}[header[9]],
                           header[12],
                           find_chunk(chunks, "PLTE"),
                           find_chunk(chunks, "tRNS")};
}

static int predict(int filter, int left, int up, int corner)
{
    const int guess = left + up - corner;
    const int a = abs(guess - left), b = abs(guess - up), c = abs(guess - corner);
    const int paeth = a <= b && a <= c ? left : b <= c ? up : corner;
    return (const int[]){0, left, up, (left + up) / 2, paeth}[filter];
}

static void unfilter(uint8_t *row, const uint8_t *above, int bytes, int step)
{
    ck_assert_int_le(row[-1], 4);
    for (int i = 0; i < bytes; i++)
        row[i] += predict(row[-1], i < step ? 0 : row[i - step], above ? above[i] : 0,
                          above && i >= step ? above[i - step] : 0);
}

static void store_pixel(const struct layout *layout, const uint8_t *row, int column, wick_view to,
                        int x, int y)
{
    const int depth = layout->depth, max = (1 << depth) - 1, full = format_max(to.format);
    const struct chunk *key = layout->transparency;
    int samples[4] = {0};
    bool keyed = key && (layout->type == 0 || layout->type == 2);
    for (int i = 0; i < layout->channels; i++) {
        const int bit = (column * layout->channels + i) * depth;
        samples[i] = depth == 16 ? (int)get_big_endian(row + bit / 8, 2)
                                 : row[bit / 8] >> (8 - depth - bit % 8) & max;
        keyed = keyed &&
                samples[i] == (int)get_big_endian((const uint8_t *)key->bytes + 2 * (size_t)i, 2);
    }
    if (layout->type == 3) {
        const size_t index = (size_t)samples[0];
        const uint8_t *color = (const uint8_t *)layout->palette->bytes + 3 * index;
        set_pixel(to, x, y, color[0], color[1], color[2],
                  key && index < key->count ? ((const uint8_t *)key->bytes)[index] : 255);
        return;
    }
    const int scale = full / max, color = layout->type & 2;
    set_pixel(to, x, y, samples[0] * scale, samples[color ? 1 : 0] * scale,
              samples[color ? 2 : 0] * scale,
              layout->type & 4 ? samples[layout->channels - 1]
              : keyed          ? 0
                               : full);
}

static void decode_into(const struct layout *layout, const uint8_t *packed, size_t packed_count,
                        wick_view to)
{
    static const struct pass {
        int x, y, x_step, y_step;
    } passes[] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                  {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    uLongf count = ((uLongf)to.width * 8 + 8) * (uLongf)to.height, used = packed_count;
    uint8_t *start = test_memory(count), *row = start;
    ck_assert_int_eq(uncompress2(start, &count, packed, &used), Z_OK);
    ck_assert_uint_eq(used, packed_count);
    const int bits = layout->channels * layout->depth;
    for (int i = layout->interlaced; i < (layout->interlaced ? 8 : 1); i++) {
        const struct pass pass = passes[i];
        const int columns = (to.width - pass.x + pass.x_step - 1) / pass.x_step;
        const int bytes = (columns * bits + 7) / 8;
        for (int y = pass.y; columns && y < to.height; y += pass.y_step, row += bytes + 1) {
            unfilter(row + 1, y == pass.y ? NULL : row - bytes, bytes, (bits + 7) / 8);
            for (int column = 0; column < columns; column++)
                store_pixel(layout, row + 1, column, to, pass.x + column * pass.x_step, y);
        }
    }
    ck_assert_uint_eq(row - start, count);
}

/* The IDAT or fdAT chunks that follow each other from `first`. */
static void decode_chunks(const struct layout *layout, const struct chunk *first, wick_view to)
{
    const size_t lead = strcmp(first->name, "fdAT") == 0 ? 4 : 0;
    size_t count = 0;
    for (const struct chunk *chunk = first; strcmp(chunk->name, first->name) == 0; chunk++)
        count += chunk->count - lead;
    uint8_t *packed = test_memory(count), *end = packed;
    for (const struct chunk *chunk = first; strcmp(chunk->name, first->name) == 0; chunk++)
        end = mempcpy(end, (const uint8_t *)chunk->bytes + lead, chunk->count - lead);
    decode_into(layout, packed, count, to);
}

static wick_view new_canvas(const struct layout *layout)
{
    return test_view(layout->width, layout->height, format_of(4, layout->depth));
}

wick_view decode_png(const char *path)
{
    const struct chunk *chunks = read_chunks(path);
    const struct layout layout = layout_of(chunks);
    const wick_view picture = new_canvas(&layout);
    decode_chunks(&layout, find_chunk(chunks, "IDAT"), picture);
    return picture;
}

const wick_view *decode_apng(const char *path, int *frames)
{
    const struct chunk *chunks = read_chunks(path), *animation = find_chunk(chunks, "acTL");
    const struct layout layout = layout_of(chunks);
    ck_assert(animation && animation < find_chunk(chunks, "IDAT"));
    *frames = (int)get_big_endian(animation->bytes, 4);
    wick_view *pictures = test_memory((size_t)*frames * sizeof *pictures);
    int frame = 0;
    for (uint32_t sequence = 0; chunks->name[0]; chunks++) {
        const uint8_t *bytes = chunks->bytes;
        if (chunks->name[0] == 'f')
            ck_assert_uint_eq(get_big_endian(bytes, 4), sequence++);
        if (strcmp(chunks->name, "fcTL") != 0)
            continue;
        const wick_rect area = {
            (int)get_big_endian(bytes + 12, 4), (int)get_big_endian(bytes + 16, 4),
            (int)get_big_endian(bytes + 4, 4), (int)get_big_endian(bytes + 8, 4)};
        ck_assert(frame < *frames && !bytes[24] && !bytes[25] && area.width > 0 && area.height > 0);
        pictures[frame] = new_canvas(&layout);
        if (frame > 0)
            view_copy(pictures[frame - 1], pictures[frame]);
        decode_chunks(&layout, chunks + 1, wick_view_crop(pictures[frame++], area));
    }
    ck_assert_int_eq(frame, *frames);
    return pictures;
}
