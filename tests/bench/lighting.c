/* The lighting kernel at 1920x1080: against llvmpipe, and each option against the plain case. */
#include "bench/common/bench.h"
#include "bench/common/shader.h"

#include "base/rect.h"
#include "base/text.h"
#include "base/view.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    LIGHTS = 8,
    SMALL_LIGHTS = 1000,
    SMALL_RADIUS = 30,
    LANTERNS = 160,
    LANTERN_RADIUS = 128,
    ROUNDS = 40
};

struct game {
    wick_setup setup;
    wick_light lights[SMALL_LIGHTS];
    wick_format format;
    wick_renderer *renderer;
    wick_view frame;
};

static wick_context *context;

static wick_view bumpy_normals(wick_format format)
{
    const wick_view normals = bench_texture(WIDTH, HEIGHT, format, 0.2, 0.8);
    const int bytes = format_depth(format) / 8;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        view_at(normals, i % WIDTH, i / WIDTH)[3 * bytes - 1] = 235;
    return normals;
}

static void give_maps(struct game *game, wick_format format)
{
    wick_view *maps = game->setup.maps;
    game->format = format;
    maps[WICK_MAP_COLOR] = bench_texture(WIDTH, HEIGHT, format, 0.1, 0.9);
    maps[WICK_MAP_NORMAL] = bumpy_normals(format);
    maps[WICK_MAP_SPECULAR] = maps[WICK_MAP_GLOSS] =
        bench_texture(WIDTH, HEIGHT, format, 0.02, 0.6);
}

static wick_light scattered_light(double radius, double z)
{
    wick_light light = wick_light_defaults();
    light.position = (wick_vector){bench_random(SMALL_RADIUS, WIDTH - SMALL_RADIUS),
                                   bench_random(SMALL_RADIUS, HEIGHT - SMALL_RADIUS), z};
    light.color = (wick_color){bench_random(0.3, 1), bench_random(0.3, 1), bench_random(0.3, 1)};
    light.intensity = 0.3;
    light.radius = radius;
    return light;
}

static struct game *copy_of(const struct game *model)
{
    struct game *game = malloc(sizeof *game);
    bench_require(game, "getting memory");
    *game = *model;
    return game;
}

static struct game *plain_game(void)
{
    struct game *game = copy_of(&(struct game){.setup = wick_setup_defaults()});
    give_maps(game, WICK_RGBA8);
    game->setup.size = (wick_size){WIDTH, HEIGHT};
    game->setup.material.specular = (wick_color){1, 1, 1};
    game->setup.light_count = LIGHTS;
    for (int i = 0; i < LIGHTS; i++)
        game->lights[i] = scattered_light(2300, bench_random(100, 400));
    return game;
}

static struct game *start(struct game *game)
{
    game->setup.lights = game->lights;
    game->frame = bench_view(WIDTH, HEIGHT, game->format);
    bench_require(wick_renderer_create(context, &game->setup, &game->renderer, NULL) == WICK_OK,
                  "making a renderer");
    return game;
}

/* Odd rounds have the lights as they were given. */
static void play(struct game *game, int round, int count, double move, double dim)
{
    for (int i = 0; i < count; i++) {
        wick_light light = game->lights[i];
        light.position.x += round % 2 ? 0 : move;
        light.intensity *= round % 2 ? 1 : dim;
        wick_renderer_set_light(game->renderer, i, &light, NULL);
    }
    bench_require(wick_renderer_render(game->renderer, game->frame, NULL, NULL) == WICK_OK,
                  "rendering");
}

static void move_all(void *game, int round)
{
    play(game, round, ((struct game *)game)->setup.light_count, 1, 1);
}

static void flicker_all(void *game, int round)
{
    play(game, round, ((struct game *)game)->setup.light_count, 0, 0.9);
}

static void move_first(void *game, int round)
{
    play(game, round, 1, 1, 1);
}

/* Not only where a light has moved. */
static void redraw_all(void *game, int round)
{
    wick_renderer_invalidate(((struct game *)game)->renderer, (wick_rect){0, 0, WIDTH, HEIGHT});
    move_all(game, round);
}

static void race_llvmpipe(const struct game *plain)
{
    struct game *moving = start(copy_of(plain)), *flickering = start(copy_of(plain));
    struct game *dotted = copy_of(plain), *torch = copy_of(plain);
    dotted->setup.light_count = SMALL_LIGHTS;
    for (int i = 0; i < SMALL_LIGHTS; i++)
        dotted->lights[i] = scattered_light(SMALL_RADIUS, SMALL_RADIUS / 2.0);
    torch->lights[torch->setup.light_count++] = torch->lights[0];
    torch->lights[0] = scattered_light(SMALL_RADIUS, SMALL_RADIUS / 2.0);
    struct shader *shader = shader_create(&moving->setup);
    struct contender racers[] = {{shader_draw, shader},
                                 {move_all, moving},
                                 {flicker_all, flickering},
                                 {redraw_all, start(dotted)},
                                 {move_first, start(torch)}};
    bench_race(racers, COUNT_OF(racers), ROUNDS);
    bench_require(bench_share_differing(shader_picture(shader), moving->frame, 1) == 0,
                  "the shader draws the same picture, within a level");

    const double peer = racers[0].seconds, full = racers[1].seconds;
    const double small_share =
        SMALL_LIGHTS * M_PI * SMALL_RADIUS * SMALL_RADIUS / (LIGHTS * WIDTH * HEIGHT);
    printf("| 8 lights that cover the frame, all moving | %.1f | llvmpipe %.1f ms: **%.1fx** |\n",
           full * 1e3, peer * 1e3, peer / full);
    printf("| The same, changing only in strength | %.1f | **%.1fx** llvmpipe; %.2f of a full "
           "frame |\n",
           racers[2].seconds * 1e3, peer / racers[2].seconds, racers[2].seconds / full);
    printf("| 1,000 lights of radius 30, the whole frame | %.1f | %.2fx the cost per pixel per "
           "light |\n",
           racers[3].seconds * 1e3, racers[3].seconds / small_share / full);
    printf("| One of radius 30 moving under 8 steady ones | %.2f | |\n", racers[4].seconds * 1e3);
}

/* A top-down level: pillars and low walls on a flat floor. */
static wick_view pillars(void)
{
    const wick_view heights = bench_view(WIDTH, HEIGHT, WICK_GRAY8);
    for (int i = 0; i < 60; i++) {
        const wick_rect pillar = {(int)bench_random(0, WIDTH - 60),
                                  (int)bench_random(0, HEIGHT - 60), (int)bench_random(8, 60),
                                  (int)bench_random(8, 60)};
        const int top = (int)bench_random(60, 255);
        for (int y = pillar.y; y < pillar.y + pillar.height; y++)
            memset(view_at(heights, pillar.x, y), top, pillar.width);
    }
    return heights;
}

static void race_shadow_walk(const struct game *plain)
{
    struct game *game = copy_of(plain);
    game->setup.maps[WICK_MAP_HEIGHT] = pillars();
    game->setup.height_scale = 60;
    game->setup.light_count = 1;
    game->lights[0].position = (wick_vector){900, 500, 90};
    game->lights[0].intensity = 2;
    game->lights[0].shadows = true;
    struct game *flickering = start(copy_of(game)), *soft = copy_of(game);
    soft->lights[0].size = 12;
    struct shader *shader = shader_create(&start(game)->setup);
    struct contender racers[] = {{shader_draw, shader},
                                 {move_all, game},
                                 {move_all, start(soft)},
                                 {flicker_all, flickering}};
    bench_race(racers, COUNT_OF(racers), 8);
    bench_require(bench_share_differing(shader_picture(shader), game->frame, 1) < 0.05,
                  "the walk casts the same shadows");
    printf("| One moving light with shadows | %.1f | a walk on llvmpipe %.0f ms: **%.0fx** |\n",
           racers[1].seconds * 1e3, racers[0].seconds * 1e3, racers[0].seconds / racers[1].seconds);
    printf("| The same, soft | %.1f | %.1fx the hard frame |\n", racers[2].seconds * 1e3,
           racers[2].seconds / racers[1].seconds);
    printf("| The same, hard and only flickering | %.1f | |\n", racers[3].seconds * 1e3);
}

enum option {
    SPOTS,
    PHONG,
    LINEAR,
    GRAY_COOKIES,
    COLOR_COOKIES,
    DEEP,
    ATTENUATION,
    CAMERA,
    AGS,
    BANDS,
    PALETTE,
    DITHER,
    OPTIONS
};

static const char *const option_names[OPTIONS] = {
    "Spots",          "`phong`",        "`linear`",          "Grey cookies",
    "Colour cookies", "16 bits",        "Attenuation",       "A camera",
    "`ags`",          "Dithered bands", "16-colour palette", "Bands, palette and dither"};

static struct game *with_option(const struct game *plain, enum option option)
{
    struct game *game = copy_of(plain);
    wick_setup *setup = &game->setup;
    const wick_view cookie =
        bench_texture(256, 256, option == GRAY_COOKIES ? WICK_GRAY_ALPHA8 : WICK_RGBA8, 0, 1);
    const wick_view palette = bench_texture(4, 4, WICK_RGB8, 0, 1);
    for (int i = 0; i < 48; i++)
        view_row(palette, 0)[i] = (uint8_t)bench_random(0, 255);
    for (wick_light *light = game->lights; light < game->lights + LIGHTS; light++) {
        light->type = option == SPOTS ? WICK_LIGHT_SPOT : WICK_LIGHT_POINT;
        light->cone = 89;
        light->softness = 0.5;
        light->cookie = option == GRAY_COOKIES || option == COLOR_COOKIES ? cookie : (wick_view){0};
        light->attenuation[1] = option == ATTENUATION ? 0.001 : 0;
    }
    if (option == DEEP)
        give_maps(game, WICK_RGBA16);
    setup->model = option == PHONG ? WICK_MODEL_PHONG : option == AGS ? WICK_MODEL_AGS : 0;
    setup->space = option == LINEAR ? WICK_SPACE_LINEAR : WICK_SPACE_SRGB;
    setup->has_camera = option == CAMERA;
    setup->camera = (wick_vector){900, 500, 800};
    setup->style = (wick_style){option == BANDS || option == DITHER ? 4 : 0,
                                {palette.pixels, option >= PALETTE ? 16 : 0},
                                option == BANDS || option == DITHER};
    return game;
}

static void race_options(const struct game *plain)
{
    struct game *base = start(copy_of(plain));
    for (enum option option = 0; option < OPTIONS; option++) {
        struct contender racers[] = {{move_all, base},
                                     {move_all, start(with_option(plain, option))}};
        bench_race(racers, 2, ROUNDS / 2);
        printf("| %s | %.1f | %.2fx the plain frame |\n", option_names[option],
               racers[1].seconds * 1e3, racers[1].seconds / racers[0].seconds);
    }
}

static void race_cookie(struct game *bare, int side, wick_format format)
{
    struct game *game = copy_of(bare);
    const wick_view cookie = bench_texture(side, side, format, 0, 1);
    for (int i = 0; i < LANTERNS; i++)
        game->lights[i].cookie = cookie;
    struct contender racers[] = {{move_all, bare}, {move_all, start(game)}};
    bench_race(racers, 2, ROUNDS / 2);
    printf("| %d lights %d pixels wide, %s cookies of %d | %.1f | %.2fx the same without |\n",
           LANTERNS, 2 * LANTERN_RADIUS, format_is_gray(format) ? "grey" : "colour", side,
           racers[1].seconds * 1e3, racers[1].seconds / racers[0].seconds);
}

/* Over lights that cover the frame, any cookie of a likely size is much enlarged. */
static void race_cookie_sizes(const struct game *plain)
{
    static const int sides[] = {200, 256, 300, 512, 1024};
    struct game *bare = copy_of(plain);
    bare->setup.light_count = LANTERNS;
    for (int i = 0; i < LANTERNS; i++)
        bare->lights[i] = scattered_light(LANTERN_RADIUS, LANTERN_RADIUS / 2.0);
    start(bare);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        race_cookie(bare, sides[i], WICK_GRAY_ALPHA8);
        race_cookie(bare, sides[i], WICK_RGBA8);
    }
}

int main(void)
{
    context = bench_context();
    const struct game *plain = plain_game();
    printf("| 1920x1080, %s | ms | Against |\n|---|---:|---|\n",
           wick_cpu_names[wick_context_cpu(context)]);
    race_llvmpipe(plain);
    race_shadow_walk(plain);
    race_options(plain);
    race_cookie_sizes(plain);
    return EXIT_SUCCESS;
}
