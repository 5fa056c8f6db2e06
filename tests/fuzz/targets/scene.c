/* Scenes, baked small so that their numbers steer the lights, shadows, tiles and styles. */
#include "fuzz/fuzz.h"

#include "base/rect.h"

enum {
    MOST_FRAMES = 3
};

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return mutate_text(bytes, count, capacity, seed);
}

/* NULL if it fails. */
static wick_image *bake(wick_context *with, const char *text, size_t count,
                        const wick_bake_options *options)
{
    wick_scene *scene = NULL;
    wick_image *image = NULL;
    const wick_scene_overrides overrides = {.pass = count % 5 ? WICK_PASS_LIT : count / 5 % 4};
    if (succeeded(wick_scene_parse(with, "scene.json", text, count, &overrides, &scene, &report)))
        succeeded(wick_bake(with, scene, NULL, options, wick_to_image(&image), &report));
    wick_scene_free(scene);
    return image;
}

/* The last frame of a run comes from the caches, and the one alone does not. */
static void compare_frames(const char *text, size_t count, int frames)
{
    wick_bake_options run = wick_bake_defaults(), last = run;
    run.range.end = frames;
    run.sheet = true;
    run.columns = 1;
    last.frame = frames - 1;
    run.depth = last.depth = count % 4 ? WICK_DEPTH_8 : WICK_DEPTH_16;
    wick_image *sheet = bake(context, text, count, &run);
    wick_image *alone = sheet ? bake(plain_context, text, count, &last) : NULL;
    if (alone) {
        const wick_view view = wick_image_view(alone);
        const wick_rect place = {0, last.frame * view.height, view.width, view.height};
        require_same_view(wick_view_crop(wick_image_view(sheet), place), view,
                          "a frame is the same alone, and with any instruction set");
    }
    wick_image_free(sheet);
    wick_image_free(alone);
}

/* The end of a long animation is where times and ticks overflow. */
static void bake_last_frame(const wick_scene *scene)
{
    wick_bake_options options = wick_bake_defaults();
    const int frames = wick_scene_timing(scene).frames;
    options.range = (wick_range){max_int(frames - 2, 0)};
    succeeded(wick_bake(context, scene, NULL, &options, wick_to_file("out.png"), &report));
}

static void save_level(void)
{
    static const char map[] =
        "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='art.png'/></tileset>"
        "<layer name='Walls' width='3' height='2'><data encoding='csv'>0,2,0,0,0,1</data></layer>"
        "<objectgroup><object type='Torch' x='3' y='9'><properties>"
        "<property name='radius' value='20'/></properties></object></objectgroup></map>";
    static bool saved;
    if (!saved)
        save_bytes("level.tmx", map, sizeof map - 1);
    saved = true;
}

void fuzz(const char *bytes, size_t count)
{
    wick_scene *scene;
    save_level();
    if (!succeeded(wick_scene_parse(context, "scene.json", bytes, count, NULL, &scene, &report)))
        return;
    if (!may_leave_folder(bytes)) {
        compare_frames(bytes, count, min_int(wick_scene_timing(scene).frames, MOST_FRAMES));
        if (count % 4 == 1)
            bake_last_frame(scene);
        if (count % 8 == 2) {
            save_bytes("scene.json", bytes, count);
            check_path("scene.json", NULL);
        }
    }
    wick_scene_free(scene);
}
