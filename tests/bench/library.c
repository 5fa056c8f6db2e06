/* Each operation of the library, from memory to memory, at three sizes and both depths. */
#include "bench/common/bench.h"

#include "base/text.h"
#include "base/view.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CACHE_BYTES = 96 << 20
};

enum kind {
    NORMAL,
    CONVERT,
    BLEND,
    PACK,
    UNPACK,
    DECODE,
    ENCODE,
    AUTO_NORMAL,
    HEIGHT,
    OCCLUSION,
    SPECULAR,
    COMPARE,
    RENDER,
    CHECK
};

/* What stands in for an operation's usual height map or normal map. */
enum input {
    USUAL,
    SPRITES,
    QUARTER
};

static const struct operation {
    const char *name;
    enum kind kind;
    wick_relief relief;
    wick_size grid;
    wick_convert_options convert;
    wick_decode_options decode;
    wick_encode_options encode;
    wick_layout layout;
    const char *checked_name; /* which says what kind of map it is */
    wick_wrap checked_wrap;
    enum input input;
    bool shadows;
    double light_size;
    bool styled;
} operations[] = {
    {"normal", NORMAL, .relief = {.strength = 10}},
    {"normal, scharr", NORMAL, .relief = {.strength = 10, .kernel = WICK_GRADIENT_SCHARR}},
    {"normal, colour with alpha", NORMAL, .relief = {.strength = 10}, .input = SPRITES},
    {"normal, blur 1", NORMAL, .relief = {.strength = 10, .blur = 1}},
    {"normal, blur 6", NORMAL, .relief = {.strength = 10, .blur = 6}},
    {"normal, blur 50, wrapped", NORMAL,
     .relief = {.strength = 10, .blur = 50, .wrap = WICK_WRAP_XY}},
    {"normal, automatic strength", NORMAL, .relief = {.strength = WICK_AUTO}},
    {"normal, bevel", NORMAL, .relief = {.strength = 10, .bevel = WICK_AUTO}},
    {"normal, bevel 8 on discs", NORMAL, .relief = {.strength = 10, .bevel = 8}, .input = SPRITES},
    {"normal, a grid of 32x32", NORMAL, .relief = {.strength = 10}, .grid = {32, 32}},
    {"convert, flip green", CONVERT, .convert = {.strength = 1, .flip_green = true}},
    {"convert, normalize", CONVERT, .convert = {.strength = 1, .normalize = true}},
    {"convert, strength", CONVERT, .convert = {.strength = 2}},
    {"convert, to ag", CONVERT, .convert = {.strength = 1, .to = WICK_ENCODING_AG}},
    {"convert, undo gamma", CONVERT,
     .convert = {.strength = 1, .undo_gamma = WICK_GAMMA_DARKENED, .force = true}},
    {"convert, to world", CONVERT,
     .convert = {.strength = 1, .to_world = true, .surface = {0, 1, 0}}},
    {"convert, mirror x", CONVERT, .convert = {.strength = 1, .mirror = WICK_MIRROR_X}},
    {"convert, mirror y", CONVERT, .convert = {.strength = 1, .mirror = WICK_MIRROR_Y}},
    {"convert, rotate 90", CONVERT, .convert = {.strength = 1, .rotate = WICK_ROTATE_90}},
    {"convert, rotate 180", CONVERT, .convert = {.strength = 1, .rotate = WICK_ROTATE_180}},
    {"convert, resize to 50%", CONVERT, .convert = {.strength = 1, .resize = {.percent = 50}}},
    {"convert, resize a quarter to 200%", CONVERT,
     .convert = {.strength = 1, .resize = {.percent = 200}}, .input = QUARTER},
    {"blend", BLEND},
    {"pack", PACK},
    {"pack, luma into unity-mask", PACK, .layout = WICK_LAYOUT_UNITY_MASK},
    {"unpack", UNPACK},
    {"decode", DECODE},
    {"decode, xy normalised", DECODE, .decode = {.encoding = WICK_ENCODING_XY, .normalize = true}},
    {"decode, CSV to /dev/null", DECODE, .decode = {.format = WICK_VECTORS_CSV}},
    {"encode", ENCODE},
    {"encode, ag", ENCODE, .encode = {.encoding = WICK_ENCODING_AG}},
    {"normal --auto on discs", AUTO_NORMAL, .input = SPRITES},
    {"height", HEIGHT},
    {"occlusion", OCCLUSION},
    {"specular", SPECULAR},
    {"compare", COMPARE},
    {"a first frame of one light", RENDER},
    {"the same with shadows", RENDER, .shadows = true},
    {"the same with soft shadows", RENDER, .shadows = true, .light_size = 10},
    {"the same with bands, palette and dither", RENDER, .styled = true},
    {"check", CHECK, .checked_name = "a_n.png"},
    {"check, a packed map", CHECK, .checked_name = "a_packed.png"},
    {"check, seams of colour", CHECK, .checked_name = "a.png", .checked_wrap = WICK_WRAP_XY,
     .input = SPRITES},
};

struct trial {
    wick_context *context;
    const struct operation *operation;
    wick_view height, normal, sprites, vectors, frame;
};

static wick_status render(const struct trial *trial)
{
    static const uint8_t colors[][3] = {{0, 0, 0}, {60, 50, 120}, {150, 140, 200}, {255, 255, 255}};
    wick_setup setup = wick_setup_defaults();
    wick_light light = wick_light_defaults();
    const double side = trial->frame.width;
    light.position = (wick_vector){side * 0.4, side * 0.3, side / 8};
    light.shadows = trial->operation->shadows;
    light.size = trial->operation->light_size;
    setup.maps[WICK_MAP_COLOR] = setup.maps[WICK_MAP_NORMAL] = trial->normal;
    setup.maps[WICK_MAP_HEIGHT] = trial->height;
    setup.material.specular = (wick_color){1, 1, 1};
    setup.lights = &light;
    setup.light_count = 1;
    setup.cache_bytes = 0;
    if (trial->operation->styled)
        setup.style = (wick_style){4, {colors, COUNT_OF(colors)}, true};
    wick_renderer *renderer;
    wick_status status = wick_renderer_create(trial->context, &setup, &renderer, NULL);
    if (status == WICK_OK)
        status = wick_renderer_render(renderer, trial->frame, NULL, NULL);
    wick_renderer_free(renderer);
    return status;
}

static wick_view input_of(const struct trial *trial, wick_view usual)
{
    if (trial->operation->input == QUARTER)
        return wick_view_crop(usual, (wick_rect){0, 0, usual.width / 2, usual.height / 2});
    return trial->operation->input == SPRITES ? trial->sprites : usual;
}

static wick_status check(const struct trial *trial)
{
    const wick_check_settings settings = {.wrap = trial->operation->checked_wrap};
    wick_check_result *result = NULL;
    const wick_status status =
        wick_check_view(trial->context, input_of(trial, trial->normal),
                        trial->operation->checked_name, &settings, &result, NULL);
    wick_check_result_free(result);
    return status;
}

static wick_status compare(wick_context *context, wick_source map)
{
    wick_check_result *result = NULL;
    const wick_status status = wick_compare(context, map, map, NULL, &result, NULL);
    wick_check_result_free(result);
    return status;
}

static wick_status operate(const struct trial *trial, wick_image *images[3])
{
    const struct operation *operation = trial->operation;
    wick_context *context = trial->context;
    const wick_source height = wick_from_view(input_of(trial, trial->height));
    const wick_source map = wick_from_view(input_of(trial, trial->normal));
    const wick_sink to[4] = {wick_to_image(images), wick_to_image(images + 1),
                             wick_to_image(images + 2)};
    const wick_normal_options normal = {operation->relief, .sheet = {operation->grid}};
    const wick_pack_source channels[4] = {{height}, {map}, {height}};
    switch (operation->kind) {
    case NORMAL:
        return wick_normal(context, height, &normal, *to, NULL);
    case CONVERT:
        return wick_convert(context, map, &operation->convert, *to, NULL);
    case BLEND:
        return wick_blend(context, map, map, (wick_blend_options[]){wick_blend_defaults()}, *to,
                          NULL);
    case PACK:
        return wick_pack(context, channels, &(wick_pack_options){operation->layout}, *to, NULL);
    case UNPACK:
        return wick_unpack(context, map, &(wick_pack_options){0}, to, NULL);
    case DECODE:
        return wick_decode(context, map, &operation->decode,
                           operation->decode.format ? wick_to_file("/dev/null") : *to, NULL);
    case ENCODE:
        return wick_encode(context, wick_from_view(trial->vectors), &operation->encode, *to, NULL);
    case AUTO_NORMAL:
        return wick_normal(context, map, &(wick_normal_options){wick_relief_for_sprites()}, *to,
                           NULL);
    case HEIGHT:
        return wick_height(context, map, NULL, *to, NULL, NULL);
    case OCCLUSION:
        return wick_occlusion(context, height, NULL, *to, NULL);
    case SPECULAR:
        return wick_specular(context, map, NULL, *to, NULL);
    case COMPARE:
        return compare(context, map);
    default:
        return operation->kind == RENDER ? render(trial) : check(trial);
    }
}

static void run_trial(void *data, int round)
{
    const struct trial *trial = data;
    wick_image *images[3] = {NULL};
    (void)round;
    bench_require(operate(trial, images) == WICK_OK, trial->operation->name);
    for (int i = 0; i < 3; i++)
        wick_image_free(images[i]);
}

/* Else a picture of 2048x2048 would still be there from the round before. */
static void empty_caches(void)
{
    static volatile uint8_t ballast[CACHE_BYTES];
    for (size_t i = 0; i < sizeof ballast; i += 64)
        ballast[i]++;
}

/* Of two rounds, and as many more as start within a short while. */
static double best_seconds(struct trial *trial)
{
    double best = INFINITY, spent = 0;
    for (int round = 0; round < 2 || (round < 200 && spent < (round < 8 ? 0.4 : 0.03)); round++) {
        struct contender racer = {run_trial, trial};
        if (trial->frame.width > 32)
            empty_caches();
        bench_race(&racer, 1, 1);
        best = fmin(best, racer.seconds);
        spent += racer.seconds;
    }
    return best;
}

/* The colours of `picture`, cut into discs of 100 pixels. */
static wick_view cut_into_discs(wick_view picture)
{
    const size_t color = (size_t)format_bytes(picture.format), alpha = color / 3;
    const wick_view discs =
        bench_view(picture.width, picture.height, format_of(4, format_depth(picture.format)));
    for (int y = 0; y < discs.height; y++)
        for (int x = 0; x < discs.width; x++) {
            const int across = (x + 9) % 107 - 53, down = (y + 9) % 107 - 53;
            memcpy(view_at(discs, x, y), view_at(picture, x, y), color);
            if (across * across + down * down < 50 * 50)
                memset(view_at(discs, x, y) + color, 255, alpha);
        }
    return discs;
}

static void time_all(wick_context *context, int side, int depth, const char *only, double *times)
{
    struct trial trial = {context, NULL, bench_texture(side, side, format_of(1, depth), 0, 1),
                          .frame = bench_view(side, side, format_of(3, depth))};
    wick_image *normal, *vectors;
    wick_normal_options options = wick_normal_defaults();
    options.depth = depth == 8 ? WICK_DEPTH_8 : WICK_DEPTH_16;
    bench_require(wick_normal(context, wick_from_view(trial.height), &options,
                              wick_to_image(&normal), NULL) == WICK_OK,
                  "making normals");
    trial.normal = wick_image_view(normal);
    trial.sprites = cut_into_discs(trial.normal);
    bench_require(wick_decode(context, wick_from_view(trial.normal), &(wick_decode_options){0},
                              wick_to_image(&vectors), NULL) == WICK_OK,
                  "making vectors");
    trial.vectors = wick_image_view(vectors);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        trial.operation = &operations[i];
        times[i] = strstr(operations[i].name, only) ? best_seconds(&trial) * 1e3 : 0;
    }
    wick_image_free(vectors);
    wick_image_free(normal);
    free(trial.height.pixels);
    free(trial.sprites.pixels);
    free(trial.frame.pixels);
}

int main(void)
{
    static const int sides[] = {32, 2048, 8192};
    const char *only = getenv("ONLY");
    wick_context *context = bench_context();
    double times[6][COUNT_OF(operations)];
    /* Left to itself, malloc would keep the pages of the middle size, but not of the large one. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    printf("| In memory, ms |");
    for (int column = 0; column < 6; column++) {
        printf(" %d, %d bits |", sides[column / 2], 8 << column % 2);
        time_all(context, sides[column / 2], 8 << column % 2, only ? only : "", times[column]);
    }
    printf(" Growth |\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (!times[0][i])
            continue;
        printf("| %s |", operations[i].name);
        for (int column = 0; column < 6; column++)
            printf(" %.*f |", column < 2 ? 3 : column < 4, times[column][i]);
        printf(" %.2f |\n", fmax(times[4][i] / times[2][i], times[5][i] / times[3][i]) / 16);
    }
    return EXIT_SUCCESS;
}
