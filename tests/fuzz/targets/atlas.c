/* Atlases, which divide a sheet for its normals and for its lighting. */
#include "fuzz/fuzz.h"

size_t fuzz_mutate(uint8_t *bytes, size_t count, size_t capacity, unsigned seed)
{
    return mutate_text(bytes, count, capacity, seed);
}

static wick_status make_normals(const char *atlas)
{
    const wick_normal_options options = {wick_relief_for_sprites(), .sheet.atlas = atlas};
    wick_image *normals = NULL;
    const wick_status status =
        wick_normal(context, wick_from_file("art.png"), &options, wick_to_image(&normals), &report);
    wick_image_free(normals);
    return status;
}

static void bake(void)
{
    static const char text[] =
        "{\"maps\": {\"color\": \"art.png\", \"height\": \"art_h.png\"}, \"lights\": "
        "[{\"position\":"
        " [\"30%\", \"60%\"], \"radius\": \"90%\", \"shadows\": true, \"flicker\": \"torch\"}]}";
    wick_scene *scene;
    wick_bake_options options = wick_bake_defaults();
    options.cells.atlas = "atlas.json";
    options.sheet = true;
    require(succeeded(wick_scene_parse(context, "s", text, sizeof text - 1, NULL, &scene, &report)),
            "the scene loads");
    if (succeeded(wick_bake(context, scene, NULL, &options, wick_to_file("out.png"), &report)))
        require(succeeded(make_normals("out.json")), "the atlas that goes out can come in");
    wick_scene_free(scene);
}

void fuzz(const char *bytes, size_t count)
{
    save_bytes("atlas.json", bytes, count);
    if (succeeded(make_normals("atlas.json")))
        bake();
}
