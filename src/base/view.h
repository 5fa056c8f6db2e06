/* Facts about formats, and moving about in views. */
#ifndef BASE_VIEW_H
#define BASE_VIEW_H

#include "wick.h"

static inline int format_channels(wick_format format)
{
    if (format == WICK_BGRA8)
        return 4;
    if (format == WICK_RGB_FLOAT)
        return 3;
    return (int)(format >= WICK_GRAY16 ? format - WICK_GRAY16 : format - WICK_GRAY8) + 1;
}

/* Bits a sample. */
static inline int format_depth(wick_format format)
{
    return format == WICK_RGB_FLOAT ? 32 : format >= WICK_GRAY16 ? 16 : 8;
}

/* The sample that stands for 1. */
static inline int format_max(wick_format format)
{
    return format_depth(format) == 8 ? 255 : 65535;
}

/* Bytes a pixel. */
static inline int format_bytes(wick_format format)
{
    return format_channels(format) * format_depth(format) / 8;
}

static inline bool format_has_alpha(wick_format format)
{
    return format_channels(format) % 2 == 0;
}

static inline bool format_is_gray(wick_format format)
{
    return format_channels(format) <= 2;
}

static inline wick_format format_of(int channels, int depth)
{
    return (wick_format)((depth == 16 ? WICK_GRAY16 : WICK_GRAY8) + channels - 1);
}

static inline uint8_t *view_row(wick_view view, int y)
{
    return (uint8_t *)view.pixels + y * view.stride;
}

static inline uint8_t *view_at(wick_view view, int x, int y)
{
    return view_row(view, y) + (ptrdiff_t)x * format_bytes(view.format);
}

static inline size_t view_row_bytes(wick_view view)
{
    return (size_t)view.width * (size_t)format_bytes(view.format);
}

static inline wick_rect view_bounds(wick_view view)
{
    return (wick_rect){0, 0, view.width, view.height};
}

/* Rows that follow each other without a gap. */
static inline wick_view view_packed(void *pixels, int width, int height, wick_format format)
{
    return (wick_view){pixels, width, height, (ptrdiff_t)width * format_bytes(format), format};
}

/* Both have the same size and format. */
void view_copy(wick_view from, wick_view to);

/* Refuses a size that is empty or past the limits. `name` is for the report. */
wick_status size_validate(int64_t width, int64_t height, const char *name, wick_report *report);
/* Refuses a caller's view whose size, stride or format makes no sense. */
wick_status view_validate(wick_view view, const char *name, wick_report *report);

#endif
