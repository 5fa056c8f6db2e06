#include "base/view.h"

#include "base/rect.h"
#include "base/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

wick_view wick_view_crop(wick_view view, wick_rect rect)
{
    if (!view.pixels)
        return view;
    return (wick_view){view_at(view, rect.x, rect.y), rect.width, rect.height, view.stride,
                       view.format};
}

void view_clear(wick_view view)
{
    for (int y = 0; y < view.height; y++)
        memset(view_row(view, y), 0, view_row_bytes(view));
}

void view_copy(wick_view from, wick_view to)
{
    for (int y = 0; y < from.height; y++)
        memcpy(view_row(to, y), view_row(from, y), view_row_bytes(from));
}

static int nearest_pixel(int output, int from, int to)
{
    return (int)((2 * (int64_t)output + 1) * from / (2 * (int64_t)to));
}

void view_resize_nearest(wick_view from, wick_view to)
{
    const size_t bytes = (size_t)format_bytes(from.format);
    for (int y = 0; y < to.height; y++) {
        const int from_y = nearest_pixel(y, from.height, to.height);
        const uint8_t *source = view_row(from, from_y);
        uint8_t *row = view_row(to, y);
        if (y > 0 && from_y == nearest_pixel(y - 1, from.height, to.height))
            memcpy(row, view_row(to, y - 1), view_row_bytes(to));
        else
            for (int x = 0; x < to.width; x++, row += bytes)
                memcpy(row, source + (size_t)nearest_pixel(x, from.width, to.width) * bytes, bytes);
    }
}

static bool spans_differ(wick_view a, wick_view b, int y, int left, int right)
{
    const size_t bytes = (size_t)(right - left) * (size_t)format_bytes(a.format);
    return memcmp(view_at(a, left, y), view_at(b, left, y), bytes) != 0;
}

/* Each row can only widen the bounds, so only its ends are searched. */
wick_rect view_changed_area(wick_view a, wick_view b, wick_rect area)
{
    const int start = area.x, end = area.x + area.width;
    int left = end, right = start, top = a.height, bottom = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        if (!spans_differ(a, b, y, start, end))
            continue;
        top = min_int(top, y);
        bottom = y + 1;
        if (spans_differ(a, b, y, start, left))
            for (left = start; !spans_differ(a, b, y, left, left + 1);)
                left++;
        if (spans_differ(a, b, y, right, end))
            for (right = end; !spans_differ(a, b, y, right - 1, right);)
                right--;
    }
    return rect_between(left, top, right, bottom);
}

wick_status size_validate(int64_t width, int64_t height, const char *name, wick_report *report)
{
    if (width < 1 || height < 1)
        return report_fault(report, WICK_ERROR_DATA, name,
                            "%" PRId64 "x%" PRId64 " is an image without pixels", width, height);
    if (width > WICK_MAX_SIDE || height > WICK_MAX_SIDE)
        return report_fault(report, WICK_ERROR_LIMIT, name,
                            "%" PRId64 "x%" PRId64 " is past the limit of 65,535 pixels a side",
                            width, height);
    if (width * height > WICK_MAX_PIXELS)
        return report_fault(report, WICK_ERROR_LIMIT, name,
                            "%" PRId64 "x%" PRId64 " is past the limit of 2^29 pixels an image",
                            width, height);
    return WICK_OK;
}

wick_status view_validate(wick_view view, const char *name, wick_report *report)
{
    if (!view.pixels || !format_is_known(view.format))
        return report_fault(report, WICK_ERROR_USAGE, name,
                            "the view has no pixels, or an unknown format");
    const wick_status status = size_validate(view.width, view.height, name, report);
    if (status == WICK_OK && (size_t)imaxabs(view.stride) < view_row_bytes(view))
        return report_fault(report, WICK_ERROR_USAGE, name,
                            "the view's stride is less than the %zu bytes of a row",
                            view_row_bytes(view));
    return status;
}

wick_view wick_view_read_only(const void *pixels, int width, int height, ptrdiff_t stride,
                              wick_format format)
{
    wick_view view = {(void *)pixels, width, height, stride, format};
    if (!stride && format_is_known(format))
        view.stride = (ptrdiff_t)view_row_bytes(view);
    return view;
}
