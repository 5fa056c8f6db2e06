/* A frame in which one small layer moves, against one in which the whole room is lit again. */
#include "bench/common/bench.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    FRAMES = 60
};

struct game {
    wick_scene *scene;
    wick_stage *stage;
    wick_renderer *renderer;
    wick_view frame;
};

/* A 48x64 sprite walks past the first of twelve lights. */
static struct game start_game(wick_context *context, wick_size room, const char *sprite,
                              bool shadows)
{
    char text[4096] = "";
    TEXT_APPEND(
        text,
        "{\"animation\": {\"frames\": %d, \"fps\": %d}, \"layers\": [{\"maps\": {\"color\": "
        "\"%s\", \"normal\": \"auto\"},"
        "\"position\": {\"keys\": [[0, [100, 150, 20]], [1, [280, 150, 20]]]}}], \"lights\": [",
        FRAMES, FRAMES, sprite);
    for (int i = 0; i < 12; i++)
        TEXT_APPEND(text, "%s{\"position\": [%d, %d, 60], \"radius\": 300, \"shadows\": %s}",
                    i ? "," : "", 200 + i % 4 * room.width / 4, 120 + i / 4 * room.height / 3,
                    shadows ? "true" : "false");
    TEXT_APPEND(text, "]}");
    const wick_source maps[WICK_MAP_COUNT] = {
        [WICK_MAP_COLOR] =
            wick_from_view(bench_texture(room.width, room.height, WICK_RGB8, 0.2, 0.9)),
        [WICK_MAP_HEIGHT] =
            wick_from_view(bench_texture(room.width, room.height, WICK_GRAY8, 0, 0.5))};
    struct game game = {.frame = bench_view(room.width, room.height, WICK_RGBA8)};
    bench_require(wick_scene_parse(context, "room.json", text, strlen(text), NULL, &game.scene,
                                   NULL) == WICK_OK &&
                      wick_stage_create(context, game.scene, maps, &game.stage, NULL) == WICK_OK &&
                      wick_renderer_create(context, wick_stage_setup(game.stage), &game.renderer,
                                           NULL) == WICK_OK,
                  "a room");
    return game;
}

static void walk(void *data, int round)
{
    const struct game *game = data;
    (void)round;
    for (int frame = 0; frame < FRAMES; frame++)
        bench_require(wick_stage_show_frame(game->stage, frame, game->renderer, NULL) == WICK_OK &&
                          wick_renderer_render(game->renderer, game->frame, NULL, NULL) == WICK_OK,
                      "a frame");
}

static void light_all(void *data, int round)
{
    const struct game *game = data;
    (void)round;
    wick_renderer_invalidate(game->renderer,
                             (wick_rect){0, 0, game->frame.width, game->frame.height});
    bench_require(wick_renderer_render(game->renderer, game->frame, NULL, NULL) == WICK_OK,
                  "a frame");
}

int main(void)
{
    static const wick_size rooms[] = {{1920, 1080}, {3840, 2160}};
    wick_context *context = bench_context();
    char sprite[64];
    snprintf(sprite, sizeof sprite, "wick-bench-layer-%ld.png", (long)getpid());
    bench_require(wick_image_write(context, bench_texture(48, 64, WICK_RGBA8, 0.2, 0.9),
                                   wick_to_file(sprite), NULL) == WICK_OK,
                  "a sprite");
    printf("| A 48x64 layer moves among 12 lights | ms a frame | ms for the whole room "
           "|\n|---|---|---|\n");
    for (size_t row = 0; row < 2 * COUNT_OF(rooms); row++) {
        const wick_size room = rooms[row / 2];
        struct game game = start_game(context, room, sprite, row % 2);
        struct contender contenders[] = {{walk, &game}, {light_all, &game}};
        bench_race(contenders, 2, 5);
        printf("| %dx%d%s | %.3f | %.1f |\n", room.width, room.height,
               row % 2 ? ", with shadows" : "", contenders[0].seconds * 1000 / FRAMES,
               contenders[1].seconds * 1000);
        wick_renderer_free(game.renderer);
        wick_stage_free(game.stage);
        wick_scene_free(game.scene);
    }
    remove(sprite);
    wick_context_free(context);
    return 0;
}
