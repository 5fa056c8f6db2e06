/* What a PNG says about its pixels before the first IDAT chunk. */
#ifndef CODEC_PNG_HEADER_H
#define CODEC_PNG_HEADER_H

#include "codec/input.h"
#include "kernel/codec/indexed.h"

/* A key that no pixel has. */
#define PNG_NO_KEY UINT64_MAX

struct png_header {
    uint32_t width, height;
    int depth, channels; /* as stored, so an indexed picture has one channel */
    bool interlaced;
    wick_format format;       /* as decoded, with alpha if there is a tRNS chunk */
    struct color_table table; /* empty unless the picture is indexed */
    uint64_t key;             /* the decoded bytes of the colour that tRNS makes transparent */
    size_t pixels_at;         /* where the first IDAT chunk starts */
};

/* `header` starts zeroed. The input is only looked at, so the chunks stay in its memory. */
wick_status png_read_header(struct input *input, struct png_header *header, wick_report *report);

/* What a grey sample of under 8 bits is multiplied by, to fill a byte. */
static inline uint32_t png_gray_scale(int depth)
{
    return depth < 8 ? 255 / ((1u << depth) - 1) : 1;
}

#endif
