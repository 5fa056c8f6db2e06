/* Colour tags, held as the PNG chunks that will carry them on. */
#ifndef CODEC_COLOR_TAGS_H
#define CODEC_COLOR_TAGS_H

#include "codec/info.h"

enum color_chunk {
    COLOR_SRGB,
    COLOR_GAMMA,
    COLOR_PRIMARIES,
    COLOR_PROFILE,
    COLOR_CODE_POINTS,
    COLOR_CHUNKS
};

extern const char color_chunk_names[COLOR_CHUNKS][5];

/* Start it zeroed. */
struct color_tags {
    struct {
        uint8_t *bytes; /* NULL for a chunk that is absent or malformed */
        size_t count;
    } chunks[COLOR_CHUNKS];
    bool gray_profile;
    char names[COLOR_CHUNKS * sizeof "sRGB, "]; /* as in "sRGB, gAMA"; a JPEG's profile is "ICC" */
};

/* Both return false when memory runs out. Any other kind of chunk is skipped. */
bool color_tags_add_chunk(wick_context *context, struct color_tags *tags, const char *name,
                          const uint8_t *bytes, size_t count);
bool color_tags_add_profile(wick_context *context, struct color_tags *tags, const uint8_t *profile,
                            size_t count);
void color_tags_free(wick_context *context, struct color_tags *tags);

/* Whether the tags have that chunk, and a grey or a colour PNG may carry it. */
bool color_tags_suit(const struct color_tags *tags, enum color_chunk chunk, bool gray);
/* Gives the RGB profile, for memory_free, with a zero byte after it; `count` is 0 if there is none.
 * `tags` may be NULL. False when memory runs out. */
bool color_tags_get_profile(wick_context *context, const struct color_tags *tags, uint8_t **profile,
                            size_t *count);

#endif
