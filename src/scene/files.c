#include "scene/files.h"

#include "base/path.h"
#include "document/palette/palette.h"
#include "scene/legend.h"

wick_status scene_fault(wick_report *report, wick_status code, struct location where,
                        const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add_at(report, code, WICK_REASON_OTHER, where, format, arguments);
    va_end(arguments);
    return code;
}

/* ---- Finding ---- */

/* The scene's folder joins after the blanks are filled, so that braces in it stay as they are. */
static wick_status spell_out(const struct search *search, const struct named_file *file,
                             const char *pattern, char path[WICK_PATH_BYTES], wick_report *report)
{
    const char *scene_path = search->scene->path;
    const wick_status status =
        wick_pattern_expand((wick_pattern){pattern, search->input}, path, report);
    if (status != WICK_OK || file->is_override || system_is_absolute(pattern) ||
        !strncmp(pattern, "{dir}", strlen("{dir}")))
        return status;
    if (path_folder_length(scene_path) == 0 && path_is_stream(path))
        scene_path = "./"; /* or it would be standard input */
    const size_t folder = path_folder_length(scene_path), bytes = strlen(path) + 1;
    if (folder + bytes > WICK_PATH_BYTES)
        return scene_fault(report, WICK_ERROR_FILE, file->where,
                           "makes a path past the limit of %d bytes", WICK_PATH_BYTES - 1);
    memmove(path + folder, path, bytes);
    memcpy(path, scene_path, folder);
    return WICK_OK;
}

static bool has_name(const char *input)
{
    return input && !path_is_stream(input);
}

static wick_status refuse_missing(const struct named_file *file, const char *last_tried,
                                  wick_report *report)
{
    if (!*last_tried)
        return scene_fault(report, WICK_ERROR_DATA, file->where,
                           "\"%s\" needs the name of a colour map; give one after the scene",
                           *file->patterns);
    return scene_fault(report, WICK_ERROR_FILE, file->where, "cannot find %s%s", last_tried,
                       file->count > 1 ? ", or any file before it in the list" : "");
}

wick_status search_find(const struct search *search, const struct named_file *file,
                        char path[WICK_PATH_BYTES], wick_report *report)
{
    wick_status status = WICK_OK;
    *path = '\0';
    if (!file || (search->open_ended && file->needs_input && !search->input))
        return WICK_OK;
    for (int i = 0; i < file->count && status == WICK_OK; i++) {
        if (!file->is_override && !has_name(search->input) &&
            wick_pattern_needs_input(file->patterns[i]))
            continue;
        status = spell_out(search, file, file->patterns[i], path, report);
        if (status == WICK_OK && search->visit)
            search->visit(search->user, path);
        /* Opening an override says what is wrong with it, and it has no place in the scene. */
        if (status == WICK_OK &&
            (file->is_override || system_file_facts(path).kind != FILE_MISSING))
            return WICK_OK;
    }
    if (status == WICK_OK && !file->or_derived)
        status = refuse_missing(file, path, report);
    *path = '\0';
    return status;
}

bool scene_map_path(const wick_scene *scene, wick_map map, char path[WICK_PATH_BYTES])
{
    const struct search search = {scene, map == WICK_MAP_COLOR ? NULL : scene->color_path};
    search_find(&search, scene->maps[map], path, NULL);
    return *path;
}

void scene_list_files(const wick_scene *scene, const char *input, file_visitor *visit, void *user)
{
    char color[WICK_PATH_BYTES], path[WICK_PATH_BYTES];
    struct search search = {scene, input, .visit = visit, .user = user};
    if (input)
        visit(user, input);
    else if (search_find(&search, scene->maps[WICK_MAP_COLOR], color, NULL) == WICK_OK && *color)
        search.input = color;
    for (wick_map map = WICK_MAP_COLOR + 1; map < WICK_MAP_COUNT; map++)
        search_find(&search, scene->maps[map], path, NULL);
    for (int i = 0; i < scene->cookie_count; i++)
        search_find(&search, scene->cookies[i], path, NULL);
    search_find(&search, scene->palette, path, NULL);
    search_find(&search, scene->tiles.image, path, NULL);
}

static void list_own_maps_for(const struct search *search, file_visitor *visit, void *user)
{
    char path[WICK_PATH_BYTES];
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        if (search_find(search, search->scene->own_maps[map], path, NULL) == WICK_OK && *path)
            visit(user, path);
}

void scene_list_own_maps(const wick_scene *scene, const char *input, file_visitor *visit,
                         void *user)
{
    list_own_maps_for(&(struct search){scene, scene->color_path}, visit, user);
    if (input)
        list_own_maps_for(&(struct search){scene, input}, visit, user);
}

/* ---- Assets ---- */

struct gathering {
    const struct search *search;
    unsigned choices;
    wick_report *report;
    wick_status status;
    char path[WICK_PATH_BYTES];
};

static void note(struct gathering *gathering, wick_status status)
{
    gathering->status = first_failure(gathering->status, status);
}

/* Whether there is a file to read, which is then at the gathering's path. */
static bool locate(struct gathering *gathering, const struct named_file *file)
{
    if (!file || !(gathering->choices & (file->needs_input ? ASSETS_PER_INPUT : ASSETS_SHARED)))
        return false;
    note(gathering, search_find(gathering->search, file, gathering->path, gathering->report));
    return *gathering->path;
}

wick_status scene_assets_gather(wick_context *context, const struct search *search,
                                unsigned choices, struct scene_assets **assets, wick_report *report)
{
    const wick_scene *scene = search->scene;
    struct gathering gathering = {search, choices, report};
    const char *path = gathering.path;
    struct scene_assets *made = *assets = memory_zeroed(context, 1, sizeof *made);
    if (!made)
        return report_no_memory(report, scene->path);
    made->context = context;
    made->cookies = memory_zeroed(context, (size_t)scene->cookie_count, sizeof(wick_image *));
    if (!made->cookies)
        return report_no_memory(report, scene->path);
    made->cookie_count = scene->cookie_count;
    for (int i = 0; i < scene->cookie_count; i++)
        if (locate(&gathering, scene->cookies[i]))
            note(&gathering, wick_image_read(context, path, &made->cookies[i], report));
    if (locate(&gathering, scene->palette))
        note(&gathering, palette_read(context, path, &made->palette, report));
    if (locate(&gathering, scene->tiles.image))
        note(&gathering, legend_read_image(context, &scene->tiles, path, &made->tile_map, report));
    return gathering.status;
}

wick_status scene_assets_load(wick_context *context, const wick_scene *scene,
                              struct scene_assets **assets, wick_report *report)
{
    const wick_status status =
        scene_assets_gather(context, &(struct search){scene}, ASSETS_SHARED, assets, report);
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
    memory_free(assets->context, assets->cookies);
    palette_free(assets->context, assets->palette);
    memory_free(assets->context, (void *)assets->tile_map.cells);
    memory_free(assets->context, assets);
}
