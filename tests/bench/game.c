/* Frames of a game: soft shadows, walls, edits and a viewport onto a large map. */
#include "bench/common/bench.h"

#include "base/text.h"
#include "base/view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    LEVEL = 4096,
    TORCHES = 500,
    TORCH_RADIUS = 128,
    SPRITE = 32
};

struct game {
    wick_setup setup;
    wick_light lights[TORCHES];
    wick_renderer *renderer;
    wick_view buffers[2];
    int step; /* of the camera, in pixels a frame */
    int frame;
};

static wick_context *context;

static wick_view blocks(wick_size size, int count, int darkest)
{
    const wick_view map = bench_view(size.width, size.height, WICK_GRAY8);
    for (int i = 0; i < count; i++) {
        const wick_rect block = {(int)bench_random(0, size.width - 60),
                                 (int)bench_random(0, size.height - 60), (int)bench_random(8, 60),
                                 (int)bench_random(8, 60)};
        const int top = (int)bench_random(darkest, 255);
        for (int y = block.y; y < block.y + block.height; y++)
            memset(view_at(map, block.x, y), top, (size_t)block.width);
    }
    return map;
}

static struct game *start(const struct game *model, wick_size screen)
{
    struct game *game = malloc(sizeof *game);
    bench_require(game, "getting memory");
    *game = *model;
    game->setup.lights = game->lights;
    for (int i = 0; i < 2; i++)
        game->buffers[i] = bench_view(screen.width, screen.height, WICK_RGBA8);
    bench_require(wick_renderer_create(context, &game->setup, &game->renderer, NULL) == WICK_OK,
                  "making a renderer");
    return game;
}

static void draw(void *data, int round)
{
    struct game *game = data;
    const int camera = game->step * game->frame;
    (void)round;
    bench_require(wick_renderer_render_viewport(game->renderer, camera, camera,
                                                game->buffers[game->frame++ % 2], NULL,
                                                NULL) == WICK_OK,
                  "rendering");
}

static void move_lights(void *data, int round)
{
    struct game *game = data;
    for (int i = 0; i < game->setup.light_count; i++) {
        wick_light light = game->lights[i];
        light.position.x += round % 2;
        wick_renderer_set_light(game->renderer, i, &light, NULL);
    }
    draw(game, round);
}

static void edit_sprite(void *data, int round)
{
    wick_renderer_invalidate(((struct game *)data)->renderer,
                             (wick_rect){1100 + round, 600, SPRITE, SPRITE});
    draw(data, round);
}

static void race_shadows(const char *name, wick_view heights, double scale, double z)
{
    struct game model = {wick_setup_defaults(), {wick_light_defaults()}};
    model.setup.maps[WICK_MAP_COLOR] = bench_texture(WIDTH, HEIGHT, WICK_RGBA8, 0.1, 0.9);
    model.setup.maps[WICK_MAP_HEIGHT] = heights;
    model.setup.height_scale = scale;
    model.setup.material.specular = (wick_color){1, 1, 1};
    model.setup.light_count = 1;
    model.lights[0].position = (wick_vector){900, 500, z};
    model.lights[0].shadows = true;
    const wick_size screen = {WIDTH, HEIGHT};
    struct game *hard = start(&model, screen), *edited = start(&model, screen);
    model.lights[0].size = 12;
    struct contender racers[] = {
        {move_lights, hard}, {move_lights, start(&model, screen)}, {edit_sprite, edited}};
    bench_race(racers, COUNT_OF(racers), 5);
    printf("| %s, a moving light with hard shadows | %.1f | |\n", name, racers[0].seconds * 1e3);
    printf("| The same, soft | %.1f | %.1fx the hard frame |\n", racers[1].seconds * 1e3,
           racers[1].seconds / racers[0].seconds);
    printf("| The light still, and a sprite of %dx%d moving | %.2f | %.2f of the hard frame |\n",
           SPRITE, SPRITE, racers[2].seconds * 1e3, racers[2].seconds / racers[0].seconds);
}

static void race_level(void)
{
    const wick_size level = {LEVEL, LEVEL}, screen = {WIDTH, HEIGHT};
    struct game model = {wick_setup_defaults()};
    model.setup.maps[WICK_MAP_COLOR] = bench_view(LEVEL, LEVEL, WICK_RGBA8);
    memset(model.setup.maps[WICK_MAP_COLOR].pixels, 200, (size_t)LEVEL * LEVEL * 4);
    model.setup.walls = (wick_walls){blocks(level, 3000, 255), 8};
    model.setup.light_count = TORCHES;
    for (wick_light *light = model.lights; light < model.lights + TORCHES; light++) {
        *light = wick_light_defaults();
        light->position = (wick_vector){bench_random(0, LEVEL), bench_random(0, LEVEL), 30};
        light->radius = TORCH_RADIUS;
        light->shadows = true;
    }
    struct game *whole = start(&model, level), *part = start(&model, screen);
    model.step = 4;
    struct contender racers[] = {
        {move_lights, whole}, {move_lights, part}, {draw, start(&model, screen)}};
    bench_race(racers, COUNT_OF(racers), 5);
    printf("| %d moving lights of radius %d among walls, all of %dx%d | %.0f | |\n", TORCHES,
           TORCH_RADIUS, LEVEL, LEVEL, racers[0].seconds * 1e3);
    printf("| The same, in a viewport | %.1f | %.2f of the time for %.2f of the pixels |\n",
           racers[1].seconds * 1e3, racers[1].seconds / racers[0].seconds,
           (double)WIDTH * HEIGHT / LEVEL / LEVEL);
    printf("| The lights still, and the viewport scrolling | %.2f | |\n", racers[2].seconds * 1e3);
}

int main(void)
{
    context = bench_context();
    printf("| Into two buffers of 1920x1080, %s | ms | Against |\n|---|---:|---|\n",
           wick_cpu_names[wick_context_cpu(context)]);
    race_shadows("60 pillars", blocks((wick_size){WIDTH, HEIGHT}, 60, 60), 60, 90);
    race_shadows("Rough ground", bench_texture(WIDTH, HEIGHT, WICK_GRAY8, 0, 1), 10, 250);
    race_level();
    return EXIT_SUCCESS;
}
