#include "scene/files.h"

#include "base/path.h"
#include "document/image_name.h"

#include <string.h>

/* The scene's folder is added after {name} and {dir} are expanded, in case it has braces itself. */
static wick_status expand_path(const struct search *search, const struct named_file *file,
                               const char *pattern, char path[WICK_PATH_BYTES], wick_report *report)
{
    const char *scene_path = search->scene->path;
    struct image_name input;
    image_name_parse(search->input ? search->input : "", &input);
    const wick_status status = wick_pattern_expand(
        (wick_pattern){pattern, search->input ? input.file : NULL}, path, report);
    if (status != WICK_OK || file->is_override || system_is_absolute(pattern) ||
        !strncmp(pattern, "{dir}", strlen("{dir}")))
        return status;
    if (path_folder_length(scene_path) == 0 && path_is_stream(path))
        scene_path = "./"; /* or it would be standard input */
    const size_t folder = path_folder_length(scene_path), bytes = strlen(path) + 1;
    if (folder + bytes > WICK_PATH_BYTES)
        return report_fault_at(report, WICK_ERROR_FILE, file->where,
                               "makes a path past the limit of %d bytes", WICK_PATH_BYTES - 1);
    memmove(path + folder, path, bytes);
    memcpy(path, scene_path, folder);
    return WICK_OK;
}

static bool has_name(const char *input)
{
    return input && !path_is_stream(input);
}

static bool image_exists(const char *text)
{
    struct image_name name;
    image_name_parse(text, &name);
    return system_file_facts(name.file).kind != FILE_MISSING;
}

static wick_status refuse_missing(const struct named_file *file, const char *last_tried,
                                  wick_report *report)
{
    if (!*last_tried)
        return report_fault_at(report, WICK_ERROR_DATA, file->where,
                               "\"%s\" needs the name of a colour map; give one after the scene",
                               *file->patterns);
    return report_fault_at(report, WICK_ERROR_FILE, file->where, "cannot find %s%s", last_tried,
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
        status = expand_path(search, file, file->patterns[i], path, report);
        if (status == WICK_OK && search->visit)
            search->visit(search->user, path);
        /* A missing override is reported when it is opened, since the scene has no line for it. */
        if (status == WICK_OK && (file->is_override || image_exists(path)))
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
    search_find(&search, scene->maps.files[map], path, NULL);
    return *path;
}

/* A colour map that is found becomes the search's input, and is kept in `color`. */
static void list_maps(struct search *search, const struct map_settings *maps, bool has_color,
                      char color[WICK_PATH_BYTES])
{
    char path[WICK_PATH_BYTES];
    if (!has_color && search_find(search, maps->files[WICK_MAP_COLOR], color, NULL) == WICK_OK &&
        *color)
        search->input = color;
    for (wick_map map = WICK_MAP_COLOR + 1; map < WICK_MAP_COUNT; map++)
        search_find(search, maps->files[map], path, NULL);
}

void scene_list_files(const wick_scene *scene, const char *input, file_visitor *visit, void *user)
{
    char color[WICK_PATH_BYTES], path[WICK_PATH_BYTES];
    struct search search = {scene, input, .visit = visit, .user = user};
    if (input)
        visit(user, input);
    list_maps(&search, &scene->maps, input, color);
    for (int i = 0; i < scene->layer_count; i++) {
        struct search own = search;
        list_maps(&own, &scene->layers[i].maps, false, path);
    }
    search_find(&search, scene->walls.mask, path, NULL);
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
    if (search_find(search, search->scene->own_palette, path, NULL) == WICK_OK && *path)
        visit(user, path);
}

void scene_list_own_maps(const wick_scene *scene, const char *input, file_visitor *visit,
                         void *user)
{
    list_own_maps_for(&(struct search){scene, scene->color_path}, visit, user);
    if (input)
        list_own_maps_for(&(struct search){scene, input}, visit, user);
}
