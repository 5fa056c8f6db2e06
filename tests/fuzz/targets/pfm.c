/* PFM files, encoded in every way and decoded again. */
#include "fuzz/fuzz.h"

#include "base/view.h"

#include <math.h>
#include <string.h>

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return seed % 8 ? mutate_bytes(bytes, count, capacity)
                    : mutate_text(bytes, count, capacity, seed);
}

static void require_bounded(wick_view vectors)
{
    for (int y = 0; y < vectors.height; y++) {
        for (int x = 0; x < vectors.width; x++) {
            float parts[3];
            memcpy(parts, view_at(vectors, x, y), sizeof parts);
            for (int i = 0; i < 3; i++)
                require(fabsf(parts[i]) <= 1, "a component is -1..1");
        }
    }
}

static void decode(wick_view map, const wick_decode_options *options)
{
    wick_image *vectors = NULL;
    if (succeeded(
            wick_decode(context, wick_from_view(map), options, wick_to_image(&vectors), &report)))
        require_bounded(wick_image_view(vectors));
    wick_image_free(vectors);
    succeeded(wick_decode(context, wick_from_view(map), options, wick_to_file("v.csv"), &report));
}

void fuzz(const char *bytes, size_t count)
{
    const wick_encode_options options = {(wick_encoding)(count % 3), count % 5 == 0,
                                         count % 2 ? WICK_DEPTH_8 : WICK_DEPTH_16};
    const wick_source source = wick_from_file("in.pfm");
    wick_image *map = NULL, *plain = NULL;
    save_bytes(source.path, bytes, count);
    if (!succeeded(wick_encode(context, source, &options, wick_to_image(&map), &report)))
        return;
    decode(wick_image_view(map),
           &(wick_decode_options){options.encoding, .normalize = count % 7 < 3});
    succeeded(wick_encode(plain_context, source, &options, wick_to_image(&plain), &report));
    require_same_pixels(map, plain, "every instruction set gives the same pixels");
}
