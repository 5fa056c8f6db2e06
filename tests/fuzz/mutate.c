#include "fuzz/fuzz.h"

#include "base/text.h"
#include "codec/bytes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    PNG_SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12 /* the length, the name and the CRC */
};

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t count, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t capacity, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return fuzz_mutate(bytes, count, capacity, seed);
}

size_t mutate_bytes(uint8_t *bytes, size_t count, size_t capacity)
{
    return LLVMFuzzerMutate(bytes, count, capacity);
}

size_t mutate_image(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    count = mutate_bytes(bytes, count, capacity);
    if (count < PNG_SIGNATURE_BYTES || memcmp(bytes + 1, "PNG", 3) != 0 || seed % 32 == 0)
        return count;
    for (size_t at = PNG_SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= count;) {
        const uint32_t length = get_big_endian(bytes + at, 4);
        if (length > count - at - CHUNK_FRAME_BYTES)
            break;
        put_big_endian(bytes + at + 8 + length, 4, (uint32_t)crc32(0, bytes + at + 4, length + 4));
        at += CHUNK_FRAME_BYTES + length;
    }
    return count;
}

static bool is_of_number(uint8_t letter)
{
    return isdigit(letter) || letter == '-' || letter == '.';
}

static size_t skip_number(const uint8_t *bytes, size_t count, size_t at)
{
    while (at < count && (is_of_number(bytes[at]) || bytes[at] == 'e'))
        at++;
    return at;
}

size_t mutate_text(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    static const char *const extremes[] = {
        "0",     "-0",     "1",      "-1",     "2",          "3",           "7",         "16",
        "18",    "19",     "36",     "37",     "90",         "180",         "255",       "256",
        "0.5",   "-0.5",   "0.9999", "1e-4",   "1e-9",       "1e-20",       "1e-30",     "1e-39",
        "1e-46", "1e-170", "5e-324", "1000",   "65535",      "65536",       "100000",    "1e6",
        "-1e6",  "1e9",    "-1e9",   "1e15",   "1e19",       "1e30",        "-1e30",     "3.4e38",
        "1e39",  "1e160",  "1e308",  "-1e308", "2147483647", "-2147483648", "4294967296"};
    if (!count || rand_r(&seed) % 4 == 0)
        return mutate_bytes(bytes, count, capacity);
    size_t start = (size_t)rand_r(&seed) % count;
    while (start < count && !isdigit(bytes[start]))
        start++;
    const size_t end = skip_number(bytes, count, start);
    while (start > 0 && is_of_number(bytes[start - 1]))
        start--;
    const char *number = extremes[(size_t)rand_r(&seed) % COUNT_OF(extremes)];
    const size_t length = strlen(number), changed = count - (end - start) + length;
    if (end == count || changed > capacity)
        return mutate_bytes(bytes, count, capacity);
    memmove(bytes + start + length, bytes + end, count - end);
    for (size_t i = 0; i < length; i++)
        bytes[start + i] = (uint8_t)number[i];
    return changed;
}
