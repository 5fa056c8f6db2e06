#include "support/aseprite_files.h"

#include <string.h>
#include <zlib.h>

static void add_to(uint8_t *number, int bytes, size_t amount)
{
    for (int i = 0; i < bytes; i++, amount >>= 8) {
        amount += number[i];
        number[i] = (uint8_t)amount;
    }
}

/* Each number follows its size in bytes, and a size of 0 ends them. */
#define put(file, ...) put_numbers(file, (const int64_t[]){__VA_ARGS__, 0})
static void put_numbers(struct ase_file *file, const int64_t *numbers)
{
    for (; *numbers; numbers += 2)
        for (int i = 0; i < numbers[0]; i++)
            file->bytes[file->count++] = i < 8 ? (uint8_t)(numbers[1] >> 8 * i) : 0;
}

static void put_bytes(struct ase_file *file, const void *bytes, size_t count, bool compressed)
{
    uLongf written = compressed ? sizeof file->bytes - file->count : count;
    if (compressed)
        ck_assert_int_eq(compress(file->bytes + file->count, &written, bytes, count), Z_OK);
    else
        memcpy(file->bytes + file->count, bytes, count);
    file->count += written;
}

static void put_string(struct ase_file *file, const char *text)
{
    put(file, 2, (int)strlen(text));
    put_bytes(file, text, strlen(text), false);
}

static size_t begin_chunk(struct ase_file *file, int type)
{
    put(file, 4, 0, 2, type);
    return file->count - 6;
}

static void end_chunk(struct ase_file *file, size_t start)
{
    const size_t bytes = file->count - start;
    add_to(file->bytes + start, 4, bytes);
    add_to(file->bytes + file->frame_start, 4, bytes);
    add_to(file->bytes + file->frame_start + 6, 2, 1);
    add_to(file->bytes, 4, bytes);
}

static size_t pixel_bytes(const struct ase_file *file)
{
    return file->bytes[12] / 8;
}

struct ase_file *ase_begin(int width, int height, int bits, bool composites_groups)
{
    struct ase_file *file = test_memory(sizeof *file);
    put(file, 4, 128, 2, 0xa5e0, 2, 0, 2, width, 2, height, 2, bits, 4, composites_groups ? 3 : 1,
        2, 100, 108, 0);
    return file;
}

void ase_frame(struct ase_file *file, int milliseconds)
{
    file->frame_start = file->count;
    put(file, 4, 16, 2, 0xf1fa, 2, 0, 2, milliseconds, 6, 0);
    add_to(file->bytes, 4, 16);
    add_to(file->bytes + 6, 2, 1);
}

void ase_layer(struct ase_file *file, struct ase_layer layer)
{
    const size_t start = begin_chunk(file, 0x2004);
    put(file, 2, !layer.hidden + 8 * layer.background, 2, layer.kind, 2, layer.depth, 4, 0, 2,
        layer.mode, 1, 255 - layer.fade, 3, 0);
    put_string(file, layer.name);
    if (layer.kind == 2)
        put(file, 4, 0);
    end_chunk(file, start);
}

void ase_cel(struct ase_file *file, struct ase_cel cel)
{
    const size_t start = begin_chunk(file, 0x2005);
    const int kind = !cel.pixels ? 1 : cel.tilemap ? 3 : cel.raw ? 0 : 2;
    put(file, 2, cel.layer, 2, cel.x, 2, cel.y, 1, 255 - cel.fade, 2, kind, 2, cel.z_index, 5, 0);
    if (cel.pixels) {
        put(file, 2, cel.width, 2, cel.height);
        if (cel.tilemap)
            put(file, 2, 32, 4, 0x1fffffff, 4, 0x80000000, 4, 0x40000000, 4, 0x20000000, 10, 0);
        put_bytes(file, cel.pixels, (cel.tilemap ? 4 : pixel_bytes(file)) * cel.width * cel.height,
                  !cel.raw);
    } else {
        put(file, 2, cel.linked_frame);
    }
    end_chunk(file, start);
}

void ase_palette(struct ase_file *file, const uint8_t (*colors)[4], int count)
{
    const size_t start = begin_chunk(file, 0x2019);
    put(file, 4, count, 4, 0, 4, count - 1, 8, 0);
    for (int i = 0; i < count; i++) {
        put(file, 2, 0);
        put_bytes(file, colors[i], 4, false);
    }
    end_chunk(file, start);
}

void ase_profile(struct ase_file *file, const void *profile, int count)
{
    const size_t start = begin_chunk(file, 0x2007);
    put(file, 2, 2, 14, 0, 4, count);
    put_bytes(file, profile, (size_t)count, false);
    end_chunk(file, start);
}

void ase_tag(struct ase_file *file, const char *name, int first, int last, int direction)
{
    const size_t start = begin_chunk(file, 0x2018);
    put(file, 2, 1, 8, 0, 2, first, 2, last, 1, direction, 12, 0);
    put_string(file, name);
    end_chunk(file, start);
}

void ase_slice(struct ase_file *file, const char *name, int first, const wick_rect *bounds,
               int count)
{
    const size_t start = begin_chunk(file, 0x2022);
    put(file, 4, count, 4, 3, 4, 0);
    put_string(file, name);
    for (int i = 0; i < count; i++) {
        put(file, 4, first + i, 4, bounds[i].x, 4, bounds[i].y, 4, bounds[i].width, 4,
            bounds[i].height);
        put(file, 4, 1, 4, 2, 4, 3, 4, 4, 4, 5, 4, 6);
    }
    end_chunk(file, start);
}

void ase_tileset(struct ase_file *file, int side, int count, const void *pixels)
{
    const size_t start = begin_chunk(file, 0x2023);
    put(file, 4, 0, 4, 6, 4, count, 2, side, 2, side, 2, 1, 14, 0, 2, 0, 4, 0);
    const size_t data = file->count;
    put_bytes(file, pixels, pixel_bytes(file) * side * side * count, true);
    add_to(file->bytes + data - 4, 4, file->count - data);
    end_chunk(file, start);
}

void ase_save(const struct ase_file *file, const char *path)
{
    write_bytes(path, file->bytes, file->count);
}
