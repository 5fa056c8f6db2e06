/* Reads an image file of any format in the codec table, row by row or frame by frame. */
#ifndef CODEC_DECODER_H
#define CODEC_DECODER_H

#include "codec/codec.h"
#include "codec/color_tags.h"
#include "codec/formats.h"
#include "kernel/codec/indexed.h"

struct decoder {
    wick_context *context;
    struct input input;
    struct image_info info; /* once it is open, of the upright picture */
    wick_size stored;       /* the size that the reader works with, before any Exif turn */
    struct color_tags tags;
    struct color_table table; /* for `info.table` to point to, since `state` goes after a read */
    bool all_at_once;         /* one read must take every row */
    int rows_read;
    const struct codec *codec;
    void *state;     /* the reader's own, which starts zeroed */
    double *seconds; /* each frame's duration, for an animation */
    size_t seconds_capacity;
    int frames_read;    /* set it to 0 to start again from the first frame */
    wick_image *canvas; /* holds the frames, unless the reader has a place of its own for them */
    wick_image *turned; /* holds the frames after an Exif turn */
};

/* Reads the header. `path` must outlive the decoder, which must stay where it is, and needs closing
 * even after a failure. */
wick_status decoder_open(wick_context *context, const char *path, struct decoder *decoder,
                         wick_report *report);
/* The same, for a decoder that is zeroed but for its context and an input that is open. The input
 * may have been looked at, but not read. */
wick_status decoder_start(struct decoder *decoder, wick_report *report);
/* Fills `rows` with the next rows of the first picture. The last read checks the rest of the file,
 * and closes it. */
wick_status decoder_read(struct decoder *decoder, wick_view rows, wick_report *report);
/* Gives the next of `info.frames` frames, whole, as a player would show it; a still picture has
 * one. The view lasts until the next call. All frames have one format, which may have alpha where
 * `info.format` has none. Use either this or decoder_read on a file. */
wick_status decoder_read_frame(struct decoder *decoder, wick_view *frame, wick_report *report);
void decoder_close(struct decoder *decoder);

/* ---- For the formats ---- */

struct image_reader {
    size_t state_bytes;
    wick_status (*open)(struct decoder *decoder, wick_report *report);
    wick_status (*read)(struct decoder *decoder, wick_view rows, wick_report *report);
    void (*close)(struct decoder *decoder);
    /* For an animation, on which `open` sets `seconds`
     * and the info's `animated`, `frames` and `plays`. It draws frame number `frames_read`, which
     * is either 0 or one more than last time. */
    wick_status (*read_frame)(struct decoder *decoder, wick_view *frame, wick_report *report);
};

/* Refuses a size past the limits, or one that needs a longer file at `least_bits` a pixel. */
wick_status decoder_set_size(struct decoder *decoder, int64_t width, int64_t height,
                             double least_bits, wick_report *report);
/* The same for a format in which a few bytes can stand for any area, so that only a size past
 * 8192x8192 is weighed against the file's length. */
wick_status decoder_set_canvas(struct decoder *decoder, int64_t width, int64_t height,
                               wick_report *report);
/* Takes the orientation from Exif data, if it has one, and has the picture turned upright. */
void decoder_set_exif(struct decoder *decoder, const uint8_t *bytes, size_t count);
/* Adds to `seconds`, and counts in `info.frames`, which the reader must first set to 0. A frame
 * with no duration lasts a tenth of a second, as it does in browsers. */
wick_status decoder_add_frame(struct decoder *decoder, double seconds, wick_report *report);
/* Gives `canvas`, which is allocated at the stored size on the first call, and not cleared. */
wick_status decoder_canvas(struct decoder *decoder, wick_format format, wick_view *canvas,
                           wick_report *report);
/* Reports "is VARIANT, which wick cannot read". */
wick_status decoder_refuse(const struct decoder *decoder, const char *variant, wick_report *report);

/* Each of the rows starts with an index a pixel, and gets those colours in their place. */
wick_status decoder_apply_table(const struct decoder *decoder, const struct color_table *table,
                                wick_view rows, wick_report *report);

#endif
