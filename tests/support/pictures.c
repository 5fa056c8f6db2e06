#include "support/pictures.h"

#include "base/view.h"

void save_view(const char *path, wick_view view)
{
    assert_ok(wick_image_write(context, view, wick_to_file(path), &report));
}

wick_view keep_image(wick_image *image)
{
    const wick_view view = wick_image_view(image);
    const wick_view copy = test_view(view.width, view.height, view.format);
    view_copy(view, copy);
    wick_image_free(image);
    return copy;
}

wick_view load_view(const char *path)
{
    wick_image *image;
    assert_ok(wick_image_read(context, path, &image, &report));
    return keep_image(image);
}
