/* Reads an image file of any format that wick knows, from the top row down. */
#ifndef CODEC_DECODER_H
#define CODEC_DECODER_H

#include "codec/color_tags.h"
#include "codec/input.h"
#include "codec/png/inflater.h"
#include "kernel/codec/indexed.h"

struct decoder {
    wick_context *context;
    struct input input;
    struct image_info info;
    struct color_tags tags;
    bool all_at_once; /* one read must take every row */
    int rows_read;
    const struct image_reader *reader;
    void *state;               /* the reader's own, which starts zeroed */
    struct inflater *inflater; /* a PNG's, for another thread to help with until this is closed */
};

/* Reads the header. `path` must outlive the decoder, which must stay where it is, and needs closing
 * even after a failure. */
wick_status decoder_open(wick_context *context, const char *path, struct decoder *decoder,
                         wick_report *report);
/* The same, for a decoder that has only its context and an open input. */
wick_status decoder_start(struct decoder *decoder, wick_report *report);
/* Fills `rows` with the next ones. The last read checks the rest of the file, and closes it. */
wick_status decoder_read(struct decoder *decoder, wick_view rows, wick_report *report);
void decoder_close(struct decoder *decoder);

/* ---- For the formats ---- */

struct image_reader {
    size_t state_bytes;
    wick_status (*open)(struct decoder *decoder, wick_report *report);
    wick_status (*read)(struct decoder *decoder, wick_view rows, wick_report *report);
    void (*close)(struct decoder *decoder);
};

extern const struct image_reader png_reader, jpeg_reader, tga_reader, bmp_reader;

/* TGA has no signature and BMP only two letters, so these judge whether a header makes sense. */
bool bmp_is_plausible(const uint8_t *start, size_t count);
bool tga_is_plausible(const uint8_t *start, size_t count);

/* Refuses a size past the limits, or one that needs a longer file at `least_bits` a pixel. */
wick_status decoder_set_size(struct decoder *decoder, int64_t width, int64_t height,
                             double least_bits, wick_report *report);
/* The same for a format in which a few bytes can stand for any area, so that only a size past
 * 8192x8192 is weighed against the file's length. */
wick_status decoder_set_canvas(struct decoder *decoder, int64_t width, int64_t height,
                               wick_report *report);
/* Reports "is VARIANT, which wick cannot read". */
wick_status decoder_refuse(const struct decoder *decoder, const char *variant, wick_report *report);

/* Each of the rows starts with an index a pixel, and gets those colours in their place. */
wick_status decoder_apply_table(const struct decoder *decoder, const struct color_table *table,
                                wick_view rows, wick_report *report);

#endif
