#include "codec/exif.h"

#include "codec/bytes.h"

#include <string.h>

enum {
    TIFF_HEADER_BYTES = 8,
    ENTRY_BYTES = 12,
    ORIENTATION_TAG = 0x112
};

/* Returns where the low byte of the orientation is, in the first directory; or 0. */
static size_t find_orientation(const uint8_t *bytes, size_t count)
{
    static const char prefix[] = "Exif\0";
    const size_t start =
        count >= sizeof prefix && memcmp(bytes, prefix, sizeof prefix) == 0 ? sizeof prefix : 0;
    if (count - start < TIFF_HEADER_BYTES)
        return 0;
    const bool big_endian = memcmp(bytes + start, "MM", 2) == 0;
    if (!big_endian && memcmp(bytes + start, "II", 2) != 0)
        return 0;
    uint32_t (*get)(const uint8_t *, int) = big_endian ? get_big_endian : get_little_endian;
    size_t at = start + get(bytes + start + 4, 4);
    if (at > count - 2)
        return 0;
    uint32_t entries = get(bytes + at, 2);
    for (at += 2; entries-- > 0 && at + ENTRY_BYTES <= count; at += ENTRY_BYTES)
        if (get(bytes + at, 2) == ORIENTATION_TAG)
            return at + 8 + big_endian;
    return 0;
}

int exif_orientation(const uint8_t *bytes, size_t count)
{
    const size_t at = find_orientation(bytes, count);
    return at && bytes[at] >= 2 && bytes[at] <= 8 ? bytes[at] : 0;
}

void exif_set_upright(uint8_t *bytes, size_t count)
{
    if (exif_orientation(bytes, count))
        bytes[find_orientation(bytes, count)] = 1;
}

struct orientation exif_turn(int orientation)
{
    static const struct orientation turns[] = {
        [2] = {.reverse_columns = true},
        [3] = {.reverse_columns = true, .reverse_rows = true},
        [4] = {.reverse_rows = true},
        [5] = {.transpose = true},
        [6] = {.reverse_rows = true, .transpose = true},
        [7] = {.reverse_columns = true, .reverse_rows = true, .transpose = true},
        [8] = {.reverse_columns = true, .transpose = true}};
    return turns[orientation];
}
