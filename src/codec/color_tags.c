#include "codec/color_tags.h"

#include "base/memory.h"
#include "codec/bytes.h"
#include "codec/inflate.h"

#include <stdio.h>
#include <string.h>

enum {
    PROFILE_SPACE_AT = 16,
    PROFILE_HEADER_BYTES = 128,
    PROFILE_NAME_MAX = 79,
    PROFILE_MAX_BYTES = 16 << 20
};

const char color_chunk_names[COLOR_CHUNKS][5] = {"sRGB", "gAMA", "cHRM", "iCCP", "cICP"};

static void add_name(struct color_tags *tags, const char *name)
{
    TEXT_APPEND(tags->names, "%s%s", *tags->names ? ", " : "", name);
}

/* False for a profile that no PNG can carry. */
static bool note_profile_space(struct color_tags *tags, const uint8_t *header)
{
    tags->gray_profile = memcmp(header + PROFILE_SPACE_AT, "GRAY", 4) == 0;
    return tags->gray_profile || memcmp(header + PROFILE_SPACE_AT, "RGB ", 4) == 0;
}

/* An iCCP chunk is a name, two zeros and the compressed profile. This fills as much of `to` as the
 * chunk can, and returns false when memory runs out. */
static bool unpack_profile(wick_context *context, const uint8_t *bytes, size_t count, uint8_t *to,
                           size_t wanted)
{
    const size_t name_length = count ? strnlen((const char *)bytes, count) : 0;
    if (!name_length || name_length > PROFILE_NAME_MAX || name_length + 2 > count ||
        bytes[name_length + 1] != 0)
        return true;
    struct inflation inflation = {0};
    wick_status status =
        inflation_start(context, &inflation, bytes + name_length + 2, count - name_length - 2);
    if (status == WICK_OK)
        status = inflation_read(&inflation, to, wanted);
    inflation_free(&inflation);
    return status != WICK_ERROR_MEMORY;
}

static bool keep_chunk(wick_context *context, struct color_tags *tags, enum color_chunk chunk,
                       const uint8_t *bytes, size_t count)
{
    static const size_t proper_counts[COLOR_CHUNKS] = {1, 4, 32, [COLOR_CODE_POINTS] = 4};
    uint8_t header[PROFILE_HEADER_BYTES] = {0};
    if (chunk == COLOR_PROFILE && !unpack_profile(context, bytes, count, header, sizeof header))
        return false;
    if (chunk == COLOR_PROFILE ? !note_profile_space(tags, header) : count != proper_counts[chunk])
        return true;
    uint8_t *copy = memory_get(context, count, 1);
    if (!copy)
        return false;
    tags->chunks[chunk].bytes = memcpy(copy, bytes, count);
    tags->chunks[chunk].count = count;
    return true;
}

bool color_tags_add_chunk(wick_context *context, struct color_tags *tags, const char *name,
                          const uint8_t *bytes, size_t count)
{
    for (enum color_chunk chunk = 0; chunk < COLOR_CHUNKS; chunk++) {
        if (strcmp(name, color_chunk_names[chunk]) == 0 && !strstr(tags->names, name)) {
            add_name(tags, name);
            return keep_chunk(context, tags, chunk, bytes, count);
        }
    }
    return true;
}

bool color_tags_add_profile(wick_context *context, struct color_tags *tags, const uint8_t *profile,
                            size_t count)
{
    static const char lead[] = "ICC profile\0";
    add_name(tags, "ICC");
    if (count < PROFILE_HEADER_BYTES || !note_profile_space(tags, profile))
        return true;
    z_stream stream = zlib_stream(context);
    if (deflateInit(&stream, Z_DEFAULT_COMPRESSION) != Z_OK)
        return false;
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)count);
    uint8_t *chunk = memory_get(context, sizeof lead + stream.avail_out, 1);
    if (chunk) {
        memcpy(chunk, lead, sizeof lead);
        stream.next_in = profile;
        stream.avail_in = (uInt)count;
        stream.next_out = chunk + sizeof lead;
        deflate(&stream, Z_FINISH);
        tags->chunks[COLOR_PROFILE].bytes = chunk;
        tags->chunks[COLOR_PROFILE].count = sizeof lead + stream.total_out;
    }
    deflateEnd(&stream);
    return chunk != NULL;
}

void color_tags_free(wick_context *context, struct color_tags *tags)
{
    for (enum color_chunk chunk = 0; chunk < COLOR_CHUNKS; chunk++)
        memory_free(context, tags->chunks[chunk].bytes);
}

static bool has_chunk_for(const struct color_tags *tags, enum color_chunk chunk, bool gray)
{
    return tags->chunks[chunk].bytes && (chunk != COLOR_PROFILE || tags->gray_profile == gray);
}

bool color_tags_suit(const struct color_tags *tags, enum color_chunk chunk, bool gray)
{
    /* A file may not have both, and readers put the profile first. */
    if (chunk == COLOR_SRGB && has_chunk_for(tags, COLOR_PROFILE, gray))
        return false;
    return has_chunk_for(tags, chunk, gray);
}

bool color_tags_get_profile(wick_context *context, const struct color_tags *tags, uint8_t **profile,
                            size_t *count)
{
    uint8_t length[4] = {0};
    *profile = NULL;
    *count = 0;
    if (!tags || !has_chunk_for(tags, COLOR_PROFILE, false))
        return true;
    const uint8_t *chunk = tags->chunks[COLOR_PROFILE].bytes;
    const size_t chunk_bytes = tags->chunks[COLOR_PROFILE].count;
    if (!unpack_profile(context, chunk, chunk_bytes, length, sizeof length))
        return false;
    if (get_big_endian(length, 4) > PROFILE_MAX_BYTES)
        return true;
    *count = get_big_endian(length, 4);
    *profile = memory_zeroed(context, *count + 1, 1);
    return *profile && unpack_profile(context, chunk, chunk_bytes, *profile, *count);
}
