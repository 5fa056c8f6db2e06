#include "scene/assets.h"

#include "document/palette/palette.h"
#include "scene/legend.h"

static bool is_wanted(const struct named_file *file, unsigned choices)
{
    return file && choices & (file->needs_input ? ASSETS_PER_INPUT : ASSETS_SHARED);
}

/* Whether there is a file to read at `path`. A failure to find it goes into `status`. */
static bool locate(const struct search *search, const struct named_file *file,
                   char path[WICK_PATH_BYTES], wick_status *status, wick_report *report)
{
    *status = first_error(*status, search_find(search, file, path, report));
    return *path;
}

wick_status scene_assets_read(wick_context *context, const struct search *search, unsigned choices,
                              struct scene_assets **assets, wick_report *report)
{
    const wick_scene *scene = search->scene;
    const size_t cookie_bytes = (size_t)scene->cookie_count * sizeof(wick_image *);
    struct scene_assets *made = *assets = memory_zeroed(context, 1, sizeof *made + cookie_bytes);
    if (!made)
        return report_no_memory(report, scene->path);
    made->context = context;
    made->cookie_count = scene->cookie_count;
    char path[WICK_PATH_BYTES];
    wick_status status = WICK_OK;
    for (int i = 0; i < scene->cookie_count; i++)
        if (is_wanted(scene->cookies[i], choices) &&
            locate(search, scene->cookies[i], path, &status, report))
            status = first_error(status, wick_image_read(context, path, &made->cookies[i], report));
    if (is_wanted(scene->palette, choices) && locate(search, scene->palette, path, &status, report))
        status = first_error(status, palette_read(context, path, &made->palette, report));
    if (is_wanted(scene->tiles.image, choices) &&
        locate(search, scene->tiles.image, path, &status, report))
        status = first_error(
            status, legend_read_image(context, &scene->tiles, path, &made->tile_map, report));
    return status;
}

wick_status scene_assets_load(wick_context *context, const wick_scene *scene,
                              struct scene_assets **assets, wick_report *report)
{
    const wick_status status =
        scene_assets_read(context, &(struct search){scene}, ASSETS_SHARED, assets, report);
    if (status != WICK_OK) {
        scene_assets_free(*assets);
        *assets = NULL;
    }
    return status;
}

void scene_assets_free(struct scene_assets *assets)
{
    if (!assets)
        return;
    for (int i = 0; i < assets->cookie_count; i++)
        wick_image_free(assets->cookies[i]);
    palette_free(assets->context, assets->palette);
    memory_free(assets->context, (void *)assets->tile_map.cells);
    memory_free(assets->context, assets);
}
