/* Each operation of the library, from memory to memory, at three sizes and both depths. */
#include "bench/common/bench.h"

#include "base/text.h"
#include "base/view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum kind {
    NORMAL,
    CONVERT,
    BLEND,
    PACK,
    UNPACK,
    DECODE,
    ENCODE,
    RENDER,
    CHECK
};

static const struct operation {
    const char *name;
    enum kind kind;
    wick_relief relief;
    wick_size grid;
    wick_convert_options convert;
    bool shadows;
    double light_size;
    bool styled;
} operations[] = {
    {"normal", NORMAL, .relief = {.strength = 10}},
    {"normal, blur 1", NORMAL, .relief = {.strength = 10, .blur = 1}},
    {"normal, blur 6", NORMAL, .relief = {.strength = 10, .blur = 6}},
    {"normal, blur 50, wrapped", NORMAL,
     .relief = {.strength = 10, .blur = 50, .wrap = WICK_WRAP_XY}},
    {"normal, automatic strength", NORMAL, .relief = {.strength = WICK_AUTO}},
    {"normal, bevel", NORMAL, .relief = {.strength = 10, .bevel = WICK_AUTO}},
    {"normal, a grid of 32x32", NORMAL, .relief = {.strength = 10}, .grid = {32, 32}},
    {"convert, flip green", CONVERT, .convert = {.strength = 1, .flip_green = true}},
    {"convert, strength", CONVERT, .convert = {.strength = 2}},
    {"convert, undo gamma", CONVERT,
     .convert = {.strength = 1, .undo_gamma = WICK_GAMMA_DARKENED, .force = true}},
    {"convert, to world", CONVERT,
     .convert = {.strength = 1, .to_world = true, .surface = {0, 1, 0}}},
    {"convert, rotate", CONVERT, .convert = {.strength = 1, .rotate = WICK_ROTATE_90}},
    {"convert, resize to 50%", CONVERT, .convert = {.strength = 1, .resize = {.percent = 50}}},
    {"blend", BLEND},
    {"pack", PACK},
    {"unpack", UNPACK},
    {"decode", DECODE},
    {"encode", ENCODE},
    {"a first frame of one light", RENDER},
    {"the same with shadows", RENDER, .shadows = true},
    {"the same with soft shadows", RENDER, .shadows = true, .light_size = 10},
    {"the same with bands, palette and dither", RENDER, .styled = true},
    {"check", CHECK},
};

struct trial {
    wick_context *context;
    const struct operation *operation;
    wick_view height, normal, vectors, frame;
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

static wick_status check(const struct trial *trial)
{
    wick_check_result *result = NULL;
    const wick_status status = wick_check_view(trial->context, trial->normal, "a_n.png",
                                               &(wick_check_settings){0}, &result, NULL);
    wick_check_result_free(result);
    return status;
}

static wick_status operate(const struct trial *trial, wick_image *images[3])
{
    const struct operation *operation = trial->operation;
    wick_context *context = trial->context;
    const wick_source height = wick_from_view(trial->height), map = wick_from_view(trial->normal);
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
        return wick_pack(context, channels, &(wick_pack_options){0}, *to, NULL);
    case UNPACK:
        return wick_unpack(context, map, &(wick_pack_options){0}, to, NULL);
    case DECODE:
        return wick_decode(context, map, &(wick_decode_options){0}, *to, NULL);
    case ENCODE:
        return wick_encode(context, wick_from_view(trial->vectors), &(wick_encode_options){0}, *to,
                           NULL);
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
    bench_require(wick_decode(context, wick_from_view(trial.normal), &(wick_decode_options){0},
                              wick_to_image(&vectors), NULL) == WICK_OK,
                  "making vectors");
    trial.vectors = wick_image_view(vectors);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        struct contender racer = {run_trial, &trial};
        trial.operation = &operations[i];
        if (strstr(operations[i].name, only))
            bench_race(&racer, 1, side > 2048 ? 2 : side > 32 ? 3 : 200);
        times[i] = racer.seconds * 1e3;
    }
    wick_image_free(vectors);
    wick_image_free(normal);
    free(trial.height.pixels);
    free(trial.frame.pixels);
}

int main(void)
{
    static const int sides[] = {32, 2048, 8192};
    const char *only = getenv("ONLY");
    wick_context *context = bench_context();
    double times[6][COUNT_OF(operations)];
    printf("| In memory, ms |");
    for (int column = 0; column < 6; column++) {
        printf(" %d, %d bits |", sides[column / 2], 8 << column % 2);
        time_all(context, sides[column / 2], 8 << column % 2, only ? only : "", times[column]);
    }
    printf("\n|---|--:|--:|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (!times[0][i])
            continue;
        printf("| %s |", operations[i].name);
        for (int column = 0; column < 6; column++)
            printf(" %.*f |", column < 2 ? 3 : column < 4, times[column][i]);
        printf("\n");
    }
    return EXIT_SUCCESS;
}
