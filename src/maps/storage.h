/* What the operations on maps share about how their results are stored. */
#ifndef MAPS_STORAGE_H
#define MAPS_STORAGE_H

#include "base/plane.h"
#include "base/view.h"
#include "job/operation.h"
#include "kernel/maps/vectors.h"
#include "maps/normal_stats.h"

/* Choices for a field. */
extern const char *const storage_encoding_names[], *const storage_wrap_names[];

/* A change of sign for Y. */
extern const struct matrix storage_green_flip;

/* Checks `settings` against their fields, and that `depth` is a wick_depth. */
wick_status storage_validate(const wick_field *fields, const void *settings, wick_depth depth,
                             wick_report *report);

/* Refuses an image that lacks a channel which the encoding needs. */
wick_status storage_validate_source(const struct source *source, wick_encoding encoding,
                                    wick_report *report);

/* Refuses an image that is not a plain normal map, for an operation that has `force`. */
wick_status storage_refuse_class(enum map_class kind, const char *name, wick_report *report);

static inline bool wraps_along(wick_wrap wrap, wick_wrap axis)
{
    return wrap == axis || wrap == WICK_WRAP_XY;
}

/* A plane with no values yet. */
static inline struct plane storage_plane(wick_size size, wick_wrap wrap)
{
    return (struct plane){size.width, size.height,
                          wraps_along(wrap, WICK_WRAP_X) ? EDGE_WRAP : EDGE_ZERO,
                          wraps_along(wrap, WICK_WRAP_Y) ? EDGE_WRAP : EDGE_ZERO};
}

/* Bits a sample. */
static inline int storage_depth(wick_depth asked, int otherwise)
{
    return asked == WICK_DEPTH_DEFAULT ? otherwise : asked == WICK_DEPTH_16 ? 16 : 8;
}

static inline struct vector_storage storage_for(wick_encoding encoding, bool keeps_alpha, int depth)
{
    const int channels = keeps_alpha || encoding == WICK_ENCODING_AG ? 4 : 3;
    return (struct vector_storage){format_of(channels, depth), encoding};
}

/* How to load a normal map whose encoding is known only from its pixels. */
static inline struct vector_storage storage_of_normals(wick_format format,
                                                       const struct classification *classified)
{
    const bool lacks_z = classified->blue_is_data || classified->z_is_unsigned ||
                         classified->kind == CLASS_TWO_CHANNEL;
    return (struct vector_storage){format, lacks_z ? WICK_ENCODING_XY : WICK_ENCODING_XYZ,
                                   .data_in_blue = classified->blue_is_data};
}

/* Components up to this count as 0, since tools store flat as either 127 or 128. */
static inline float storage_no_slope(wick_format format)
{
    return 1.5f * half_step(format_max(format));
}

/* So that a call which fails early leaves nothing to free. */
static inline void storage_clear_sink(wick_sink sink)
{
    if (sink.image)
        *sink.image = NULL;
}

/* Whether every visible pixel is grey, apart from compression noise. */
bool storage_is_gray(wick_context *context, wick_view view);
/* Refuses a coloured file where one grey map is expected. */
wick_status storage_refuse_color(const char *name, wick_report *report);

/* Calls `run` for each cell and frame of one source, whose layers for `map` are read. */
wick_status storage_run(wick_context *context, wick_source from, wick_map map, wick_sink sink,
                        picture_function *run, void *data, wick_report *report);

/* Writes a whole image. A sink in memory takes the image itself, which leaves `*image` NULL. */
wick_status storage_deliver(wick_context *context, wick_image **image, wick_sink sink,
                            wick_report *report);

#endif
