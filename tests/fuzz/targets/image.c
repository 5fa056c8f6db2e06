/* Still images of each format: read whole, streamed, written back and checked. */
#include "fuzz/fuzz.h"

#include "codec/image.h"

enum {
    MOST_PIXELS = 1 << 14
};

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return mutate_image(bytes, count, capacity, seed);
}

static void write_back(wick_view view, wick_compress compress)
{
    wick_image *again = NULL, *widened = NULL;
    const wick_sink sink = {"out.png", .compress = compress};
    if (succeeded(wick_image_write(context, view, sink, &report))) {
        require(succeeded(wick_image_read(context, sink.path, &again, &report)), "our PNG is read");
        /* The smallest file may leave out channels that say nothing. */
        require(succeeded(wick_image_create(context, view.width, view.height, view.format, &widened,
                                            &report)),
                "there is memory");
        require(compress == WICK_COMPRESS_SMALL || wick_image_view(again).format == view.format,
                "a PNG keeps its format");
        view_convert(context, wick_image_view(again), wick_image_view(widened));
        require_same_view(view, wick_image_view(widened), "a PNG keeps its pixels");
    }
    wick_image_free(again);
    wick_image_free(widened);
}

static void stream(wick_view view)
{
    wick_image *of_file = NULL, *of_view = NULL;
    const wick_normal_options options = wick_normal_defaults();
    succeeded(wick_normal(context, wick_from_file("in_n.png"), &options, wick_to_image(&of_file),
                          &report));
    succeeded(wick_normal(plain_context, wick_from_view(view), &options, wick_to_image(&of_view),
                          &report));
    require_same_pixels(of_file, of_view, "a file streams as it is read whole");
}

void fuzz(const char *bytes, size_t count)
{
    wick_image *image;
    save_bytes("in_n.png", bytes, count);
    if (!succeeded(wick_image_read(context, "in_n.png", &image, &report)))
        return;
    const wick_view view = wick_image_view(image);
    if (view.width * view.height <= MOST_PIXELS) {
        write_back(view, (wick_compress)(count % 3));
        stream(view);
        check_path("in_n.png", NULL);
    }
    wick_image_free(image);
}
