#include "document/document.h"

#include "support/documents.h"

#include <stdlib.h>

wick_status try_frame(wick_context *with, const char *path, const char *part, int frame,
                      wick_map map, wick_view *view, wick_report *faults)
{
    struct document *document;
    struct layer_choice choice;
    wick_status status = document_open(with, path, part, &document, faults);
    if (status == WICK_OK)
        status = document_choose(document, map, &choice, faults);
    if (status == WICK_OK) {
        const wick_view drawn =
            test_view(document->info.width, document->info.height, document->info.format);
        status = document_draw(document, frame, choice, drawn, faults);
        if (view)
            *view = drawn;
    }
    document_close(document);
    return status;
}

wick_view draw_frame(const char *path, const char *part, int frame)
{
    wick_view view = {0};
    assert_ok(try_frame(context, path, part, frame, EVERY_LAYER, &view, &report));
    return view;
}

uint32_t color_at(wick_view view, int x, int y)
{
    uint32_t color = 0;
    for (int channel = 0; channel < 4; channel++)
        color = color << 8 | sample_at(view, x, y, channel);
    return color & 255 ? color : 0;
}

static int premultiplied(uint32_t color, int channel)
{
    const int alpha = (int)(color & 255);
    return channel ? (int)(color >> 8 * channel & 255) * alpha : alpha * 255;
}

int count_different(wick_view a, wick_view b, int levels)
{
    ck_assert_msg(a.width == b.width && a.height == b.height, "%dx%d against %dx%d", a.width,
                  a.height, b.width, b.height);
    int count = 0;
    for (int i = 0; i < a.width * a.height; i++) {
        const uint32_t left = color_at(a, i % a.width, i / a.width),
                       right = color_at(b, i % a.width, i / a.width);
        bool differs = false;
        for (int channel = 0; left != right && channel < 4; channel++)
            differs |=
                abs(premultiplied(left, channel) - premultiplied(right, channel)) > levels * 255;
        count += differs;
    }
    return count;
}
