/* Palettes of each kind, and the pictures that are snapped to them. */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "document/palette/palette.h"

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return seed % 4 ? mutate_bytes(bytes, count, capacity)
                    : mutate_text(bytes, count, capacity, seed);
}

static bool has_color(wick_palette palette, int color)
{
    for (int i = 0; i < palette.count; i++)
        if (color ==
            (palette.colors[i][0] << 16 | palette.colors[i][1] << 8 | palette.colors[i][2]))
            return true;
    return false;
}

static void snap(wick_palette palette, bool dither)
{
    uint8_t ramp[ART_WIDTH][3], snapped[ART_WIDTH][3];
    for (size_t i = 0; i < sizeof ramp; i++)
        ramp[i / 3][i % 3] = (uint8_t)(i * i);
    const wick_view target = {snapped, ART_WIDTH, 1, sizeof snapped, WICK_RGB8};
    wick_setup setup = wick_setup_defaults();
    setup.maps[WICK_MAP_COLOR] = (wick_view){ramp, ART_WIDTH, 1, sizeof ramp, WICK_RGB8};
    setup.ambient = (wick_color){1, 1, 1};
    setup.style = (wick_style){.palette = palette, .dither = dither};
    wick_renderer *renderer;
    require(succeeded(wick_renderer_create(context, &setup, &renderer, &report)) &&
                succeeded(wick_renderer_render(renderer, target, NULL, &report)),
            "any palette can be used");
    wick_renderer_free(renderer);
    for (int x = 0; x < ART_WIDTH; x++)
        require(has_color(palette, palette_color_at(target, x, 0)), "a pixel is of the palette");
}

void fuzz(const char *bytes, size_t count)
{
    static const char *const paths[] = {"palette.gpl", "palette.hex", "palette.pal",
                                        "palette.txt", "palette.ase", "palette.png"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        wick_palette palette;
        save_bytes(paths[i], bytes, count);
        if (!succeeded(palette_read(context, paths[i], &palette, &report)))
            continue;
        snap(palette, count % 2);
        palette_free(context, palette);
    }
}
