/* Writes an image file of any format in the codec table, band by band or frame by frame. */
#ifndef CODEC_ENCODER_H
#define CODEC_ENCODER_H

#include "base/output.h"
#include "codec/codec.h"
#include "codec/formats.h"
#include "codec/info.h"

/* The caller sets the first six members and zeroes the rest, and ends with encoder_close. */
struct encoder {
    wick_context *context;
    const struct codec *codec;
    struct output *output; /* the caller opens, commits and closes it */
    struct image_info info;
    wick_compress compress;
    bool in_place; /* the output replaces the input, so it must keep that file's metadata */

    void *state; /* the writer's own, which starts zeroed */
    bool writes_frames, scanning;
    int frames_added;
    wick_image *previous;
    wick_report warnings; /* from the frames so far, since a producer may keep only its errors */
};

void encoder_close(struct encoder *encoder);

/* ---- By bands: PNG, PFM, CSV ---- */

/* Some whole rows of the picture. */
struct encoder_band {
    wick_view rows;
    wick_view before; /* the band before this one in the file; zeroed for the first */
    int top;
    bool last;
};

/* A band as the file will store it. */
struct segment {
    uint8_t *bytes;
    size_t count;
    size_t raw_count; /* this and the checksum are for a writer that compresses */
    uint32_t checksum;
};

/* The memory that a band needs. */
struct band_memory {
    size_t segment_bytes, scratch_bytes;
};

struct band_writer {
    size_t state_bytes;
    bool bottom_up; /* the file starts with the last row */
    bool is_text;   /* so it may go to a terminal */
    /* Optional. Whether `begin` must see all the pixels, as it must to choose a palette. */
    bool (*needs_whole)(const struct encoder *encoder);
    /* Writes all that comes before the pixels. `whole` is zeroed unless they are at hand. */
    wick_status (*begin)(struct encoder *encoder, wick_view whole, wick_report *report);
    struct band_memory (*memory)(const struct encoder *encoder, int rows);
    /* Runs on many threads at once, in any order, each with scratch memory of its own. */
    wick_status (*encode)(const struct encoder *encoder, const struct encoder_band *band,
                          void *scratch, struct segment *segment, wick_report *report);
    /* Takes the segments in the file's order, and ends the file after the last. */
    wick_status (*write)(struct encoder *encoder, const struct segment *segment, bool last,
                         wick_report *report);
};

/* Whether the picture can be written while it is still being computed. */
bool encoder_can_stream(const struct encoder *encoder);
/* After this, the caller uses the codec's band writer directly. */
wick_status encoder_begin_bands(struct encoder *encoder, wick_view whole, wick_report *report);
/* A `write` for formats that are nothing but a header and segments. */
wick_status encoder_write_segment(struct encoder *encoder, const struct segment *segment, bool last,
                                  wick_report *report);

/* ---- By whole frames: APNG, GIF, WebP ---- */

/* Its views last only for the call. */
struct encoder_frame {
    int index;
    wick_view pixels;
    wick_view previous; /* zeroed for the first frame */
    wick_rect changed;  /* the bounds of all that differs from `previous`; may be empty */
    double seconds;
};

/* A still picture is one frame, with `info.animated` false. */
struct frame_writer {
    size_t state_bytes;
    /* Optional. Sees every frame before the first is added, so that one palette can be chosen for
     * them all without holding them in memory. */
    wick_status (*scan)(struct encoder *encoder, const struct encoder_frame *frame,
                        wick_report *report);
    /* Starts the file at the first frame, and ends it after the last of `info.frames`. */
    wick_status (*add)(struct encoder *encoder, const struct encoder_frame *frame,
                       wick_report *report);
    /* Frees what the state points to, however far the writing got. */
    void (*close)(struct encoder *encoder);
};

/* Calls encoder_add_frame for each frame in order. For a format that scans the frames first, it is
 * called twice, and must give the same frames each time. */
typedef wick_status frame_producer(void *data, struct encoder *encoder, wick_report *report);

/* Writes `info.frames` frames. With a palette, no frame may have a partial alpha that the first
 * lacks. */
wick_status encoder_write_frames(struct encoder *encoder, frame_producer *produce, void *data,
                                 wick_report *report);
/* `pixels` is the whole picture, and is not needed after the call. Outside `changed`, which may be
 * empty and is ignored for the first frame, it is the same as the frame before. */
wick_status encoder_add_frame(struct encoder *encoder, wick_view pixels, wick_rect changed,
                              double seconds, wick_report *report);

#endif
