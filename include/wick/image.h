/* Images in files and in memory, and how a sheet divides into frames. */
#ifndef WICK_IMAGE_H
#define WICK_IMAGE_H

#include "fields.h"

WICK_BEGIN_API

/* ---- Images, sources and sinks ----
 *
 * Every operation reads sources and writes a sink, so one call serves files and memory alike:
 *
 *     wick_normal(context, wick_from_file("h.png"), &options, wick_to_file("n.png"), &report);
 *     wick_normal(context, wick_from_view(height), &options, wick_to_image(&normal), &report);
 *
 * Files stream: reading, computing and writing overlap. Samples are taken as stored, with no gamma
 * or profile applied. A file appears whole or not at all, and missing folders are created.
 *
 * An animated source gives an animation, unless the sink asks for numbered files, one frame or a
 * sheet; a sink in memory otherwise gets the first frame. A source with a `sheet` keeps its layout,
 * unless a tag, numbered files, a frame, a range or columns ask for its cells as frames. */

/* Pixels that the library owns. */
typedef struct wick_image wick_image;

/* How an image divides into frames. Zeroed, it is one picture. Each frame comes out as if it had
 * been cut out, turned upright, processed alone and put back, with its edges extruded as before. */
typedef struct wick_sheet_options {
    wick_size grid;      /* the size of a cell */
    const char *atlas;   /* an Aseprite or TexturePacker JSON file */
    int margin, spacing; /* of a grid, as in Tiled: before the first cell, and between cells */
} wick_sheet_options;

/* An image file ("-" is standard input), or else a view. A zeroed source is an absent one.
 *
 * The path has the form FILE[#LAYER][:r|g|b|a|luma][:invert], unless a file really has that name.
 * #LAYER picks one layer or group, a channel gives a grey image, and :invert inverts all but alpha.
 * Only :luma keeps the alpha, since in a packed file alpha is just more data. */
typedef struct wick_source {
    const char *path;
    wick_view view;
    const char *tag; /* picks one animation of the file, in the order in which it plays */
    bool has_key;    /* pixels of the colour `key` become transparent */
    wick_color key;
    wick_sheet_options sheet; /* of an operation's first source, and of any other of its size */
} wick_source;

/* `tag` and `key`. The caller sets `has_key`. */
extern const wick_field wick_source_fields[];

/* How much effort goes into making a file small. Every level keeps all the pixels, but the smallest
 * may store a PNG with a palette, as grey or without alpha where that loses nothing. Only at that
 * level is a PNG the same, byte for byte, on every kind of CPU. */
typedef enum wick_compress {
    WICK_COMPRESS_DEFAULT,
    WICK_COMPRESS_FAST,
    WICK_COMPRESS_SMALL
} wick_compress;

/* From `first` up to, not including, `end`; or to the last frame if `end` is 0. */
typedef struct wick_range {
    int first, end;
} wick_range;

/* What a sink makes of its pictures. Zeroed, it writes them all as they are. */
typedef struct wick_output_options {
    bool has_background; /* flatten onto `background`, which removes alpha */
    wick_color background;
    int scale; /* then enlarge each pixel so many times */
    int bleed; /* then spread edge colour so many pixels under alpha 0 */

    bool has_frame; /* write only `frame`, counted from 0, as a still */
    int frame;
    wick_range range;
    bool sheet;  /* write the frames side by side, and beside that file their JSON */
    int columns; /* of that sheet; 0 to make it near square */
} wick_output_options;

/* The first group of members, and the second. The caller sets `has_background` and `has_frame`. */
extern const wick_field wick_output_fields[], wick_frame_fields[];

/* A file ("-" is standard output), or else a new image that the caller frees. */
typedef struct wick_sink {
    const char *path;
    wick_image **image;
    wick_compress compress;
    bool no_clobber; /* keep a file that exists, and succeed */
    /* Set by a batch, and otherwise 0. The file is also the input, so all that the operation does
     * not change is kept. The number identifies the file's state before it was read, and if
     * another program has saved the file since, writing it fails. */
    uint64_t in_place;
    wick_output_options options;
    /* Optional: each frame goes to a file of its own, named by this pattern with the frame's
     * number. `path` then only shows the format. */
    const struct wick_pattern *numbered;
} wick_sink;

/* Calls `visit` with each file extension of the formats that are read, such as ".png". */
void wick_image_extensions(void (*visit)(void *user, const char *extension), void *user);

wick_source wick_from_file(const char *path);
wick_source wick_from_view(wick_view view);
wick_sink wick_to_file(const char *path);
wick_sink wick_to_image(wick_image **image);

/* The pixels start as zeros. */
wick_status wick_image_create(wick_context *context, int width, int height, wick_format format,
                              wick_image **image, wick_report *report);
/* Palettes and depths under 8 become 8-bit samples; everything else stays as stored. */
wick_status wick_image_read(wick_context *context, const char *path, wick_image **image,
                            wick_report *report);
/* As wick_image_read, for the `count` bytes of a file that is already in memory, as from a game's
 * archive. They are not needed after the call. An animation gives its first picture. */
wick_status wick_image_decode(wick_context *context, const void *bytes, size_t count,
                              wick_image **image, wick_report *report);
wick_status wick_image_write(wick_context *context, wick_view view, wick_sink sink,
                             wick_report *report);
wick_view wick_image_view(const wick_image *image);
void wick_image_free(wick_image *image);

/* ---- Exporting ---- */

typedef enum wick_depth {
    WICK_DEPTH_DEFAULT, /* what the operation's comment says */
    WICK_DEPTH_8,
    WICK_DEPTH_16
} wick_depth;

typedef struct wick_export_options {
    double fps;       /* 0 keeps the input's durations, or gives 10 if it has none */
    wick_depth depth; /* the input's by default */
} wick_export_options;

extern const wick_field wick_export_fields[];

wick_export_options wick_export_defaults(void);

/* Writes the source's visible layers to the sink, with no other change. The cells of a sheet are
 * always its frames. `options` may be NULL. */
wick_status wick_export(wick_context *context, wick_source image,
                        const wick_export_options *options, wick_sink sink, wick_report *report);

WICK_END_API

#endif
