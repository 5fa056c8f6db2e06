#include "support/relief.h"

#include "base/view.h"

#include <string.h>

wick_view normals_on(wick_context *on, wick_view picture, wick_normal_options options)
{
    wick_image *image = NULL;
    assert_ok(wick_normal(on, wick_from_view(picture), &options, wick_to_image(&image), &report));
    const wick_view made = wick_image_view(image);
    const wick_view kept = test_view(made.width, made.height, made.format);
    view_copy(made, kept);
    wick_image_free(image);
    return kept;
}

wick_view normals_of(wick_view picture, wick_relief relief)
{
    return normals_on(context, picture, (wick_normal_options){relief, .depth = WICK_DEPTH_16});
}

wick_view rolled(wick_view view, int right, int down)
{
    const wick_view moved = test_view(view.width, view.height, view.format);
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++)
            memcpy(view_at(moved, (x + right) % view.width, (y + down) % view.height),
                   view_at(view, x, y), (size_t)format_bytes(view.format));
    return moved;
}

wick_view turned_clockwise(wick_view view)
{
    const wick_view turned = test_view(view.height, view.width, view.format);
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++)
            memcpy(view_at(turned, view.height - 1 - y, x), view_at(view, x, y),
                   (size_t)format_bytes(view.format));
    return turned;
}

wick_view random_sprite(int width, int height, wick_format format)
{
    const wick_view sprite = random_view(width, height, format);
    const int full = format_max(format);
    for (int y = 0; format_has_alpha(format) && y < height; y++)
        for (int x = 0; x < width; x++) {
            const bool in_patch = (x / 7 + 2 * (y / 5)) % 9 == 3;
            const int speck = random_int(0, x < width / 2 ? 8 : 900);
            set_sample(sprite, x, y, 3,
                       in_patch || speck == 0 ? 0
                                              : random_int(speck == 1 ? 1 : full / 2 + 1, full));
        }
    return sprite;
}

wick_vector normal_at(wick_view map, int x, int y)
{
    const double half = format_max(map.format) / 2.0;
    return (wick_vector){sample_at(map, x, y, 0) / half - 1, sample_at(map, x, y, 1) / half - 1,
                         sample_at(map, x, y, 2) / half - 1};
}
