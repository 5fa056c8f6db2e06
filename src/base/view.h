/* Facts about formats, and moving about in views. */
#ifndef BASE_VIEW_H
#define BASE_VIEW_H

#include "wick.h"

struct pixel_format {
    uint8_t channels, depth;
    bool has_alpha, is_gray;
};

/* The table is in the header so that the compiler folds lookups of a constant format. */
static const struct pixel_format pixel_formats[] = {
    [WICK_GRAY8] = {1, 8, .is_gray = true},
    [WICK_GRAY_ALPHA8] = {2, 8, .has_alpha = true, .is_gray = true},
    [WICK_RGB8] = {3, 8},
    [WICK_RGBA8] = {4, 8, .has_alpha = true},
    [WICK_BGRA8] = {4, 8, .has_alpha = true},
    [WICK_GRAY16] = {1, 16, .is_gray = true},
    [WICK_GRAY_ALPHA16] = {2, 16, .has_alpha = true, .is_gray = true},
    [WICK_RGB16] = {3, 16},
    [WICK_RGBA16] = {4, 16, .has_alpha = true},
    [WICK_RGB_FLOAT] = {3, 32}};

/* The other functions take only known formats. */
static inline bool format_is_known(wick_format format)
{
    return (size_t)format < sizeof pixel_formats / sizeof *pixel_formats;
}

static inline int format_channels(wick_format format)
{
    return pixel_formats[format].channels;
}

/* Bits a sample. */
static inline int format_depth(wick_format format)
{
    return pixel_formats[format].depth;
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
    return pixel_formats[format].has_alpha;
}

static inline bool format_is_gray(wick_format format)
{
    return pixel_formats[format].is_gray;
}

/* For 1 to 4 channels, of 8 or 16 bits. */
static inline wick_format format_of(int channels, int depth)
{
    static const wick_format formats[2][4] = {
        {WICK_GRAY8, WICK_GRAY_ALPHA8, WICK_RGB8, WICK_RGBA8},
        {WICK_GRAY16, WICK_GRAY_ALPHA16, WICK_RGB16, WICK_RGBA16}};
    return formats[depth == 16][channels - 1];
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

/* Sets every byte of its pixels to 0, which is transparent in a format with alpha. */
void view_clear(wick_view view);
/* Both have the same size and format. */
void view_copy(wick_view from, wick_view to);
/* Fills `to`, which has the format of `from`, with the pixel that is nearest to each of its own. */
void view_resize_nearest(wick_view from, wick_view to);
/* The bounds of the pixels within `area` that differ. Both have the same size and format. */
wick_rect view_changed_area(wick_view a, wick_view b, wick_rect area);

/* Refuses a size that is empty or past the limits. `name` is for the report. */
wick_status size_validate(int64_t width, int64_t height, const char *name, wick_report *report);
/* Refuses a caller's view whose size, stride or format makes no sense. */
wick_status view_validate(wick_view view, const char *name, wick_report *report);

#endif
