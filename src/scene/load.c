#include "scene/load.h"

#include "light/ags.h"
#include "scene/files.h"
#include "scene/reader.h"

#include <math.h>

enum {
    DEFAULT_WALL_DEPTH = 8,
    DEFAULT_FPS = 12
};

/* ---- Timing ---- */

/* If a loop ends on its first values, that time is frame 0 of the next pass and gets no frame. */
static int default_frames(struct reader *reader)
{
    const wick_timing *timing = &reader->scene->timing;
    const bool shows_last = !(timing->loop && reader->last_key_loops);
    const double frames = ceil(reader->last_key * timing->fps - 1e-6) + shows_last;
    if (frames <= WICK_MAX_FRAMES)
        return (int)fmax(frames, DEFAULT_FRAMES);
    json_fault_as(reader->json, WICK_ERROR_LIMIT, NULL,
                  "a key at %.10g seconds is past the limit of %d frames; times are in seconds",
                  reader->last_key, WICK_MAX_FRAMES);
    return DEFAULT_FRAMES;
}

static void resolve_timing(struct reader *reader, const wick_scene_overrides *overrides)
{
    wick_timing *timing = &reader->scene->timing;
    timing->animated =
        reader->changes || overrides->frames || json_member(reader->json->root, "animation");
    if (overrides->fps)
        timing->fps = overrides->fps;
    if (overrides->frames)
        timing->frames = overrides->frames;
    reader->scene->sets_frames = timing->frames;
    reader->scene->sets_speed = overrides->fps != 0;
    if (!timing->frames)
        timing->frames = timing->animated ? default_frames(reader) : 1;
}

/* ---- The whole scene ---- */

static void check_ags(struct reader *reader)
{
    struct json *json = reader->json;
    const wick_scene *scene = reader->scene;
    if (scene->ambient)
        json_fault(json, json_member(json->root, "ambient"),
                   "the ags model has no ambient light: what no light reaches keeps its colour");
    reader_refuse(reader, json_member(json->root, "space"), ags_space_problem(scene->setup.space));
    for (wick_map map = 0; map < WICK_MAP_COUNT; map++)
        if (scene->maps.files[map])
            reader_refuse(reader,
                          json_member(json_member(json->root, "maps"), map_keys[map].field.name),
                          ags_map_problem(map));
    reader_refuse(reader, json_member(json->root, "tiles"), ags_tiles_problem(scene->tiles.given));
}

static void find_color_map(struct reader *reader)
{
    wick_scene *scene = reader->scene;
    char path[WICK_PATH_BYTES];
    if (scene_map_path(scene, WICK_MAP_COLOR, path))
        scene->color_path = reader_copy(reader, path);
}

/* Other JSON has keys such as "type" and "position" too, so one of them alone proves nothing. */
static bool looks_like_light(const cJSON *object)
{
    const cJSON *type = json_member(object, "type");
    if (type && cJSON_IsString(type) &&
        text_find(type->valuestring, light_keys->field.choices) >= 0)
        return true;
    int known = 0;
    for (const struct scene_key *key = light_keys; key->field.name; key++)
        known += json_member(object, key->field.name) != NULL;
    return cJSON_IsArray(json_member(object, "position")) &&
           known * 2 >= cJSON_GetArraySize(object);
}

static void warn_of_key(struct json *json, const cJSON *object, const char *key, const char *need)
{
    json_fault_as(json, WICK_OK, json_member(object, key), "has no effect without %s", need);
}

static bool any_has_shadows(const struct scene_light *lights, int count)
{
    for (int i = 0; i < count; i++)
        if (lights[i].plain.shadows)
            return true;
    return false;
}

static void warn_of_unused_walls(struct json *json, const wick_scene *scene)
{
    const cJSON *level = json_member(json->root, "level");
    if (scene->walls.given && scene->light_count + scene->level.light_count > 0 &&
        !any_has_shadows(scene->lights, scene->light_count) &&
        !any_has_shadows(scene->level.lights, scene->level.light_count))
        warn_of_key(json, json_member(level, "walls") ? level : json->root, "walls",
                    "a light that has \"shadows\": true");
}

/* These are not errors, since people switch a feature off and keep its settings. */
static void warn_of_unused_keys(struct json *json, const wick_scene *scene)
{
    const cJSON *root = json->root, *object;
    const cJSON *lights = cJSON_IsArray(root) ? root : json_member(root, "lights");
    const struct scene_light *light = scene->lights;
    cJSON_ArrayForEach(object, lights)
    {
        if (light->plain.size > 0 && !light->plain.shadows)
            warn_of_key(json, object, "size", "\"shadows\": true");
        if (json_member(object, "falloff") && light->plain.falloff != WICK_FALLOFF_NONE &&
            !light->radius)
            warn_of_key(json, object, "falloff", "a \"radius\"");
        light++;
    }
    if (scene->maps.files[WICK_MAP_FLUORESCENCE] && !scene->tiles.given)
        json_fault_as(
            json, WICK_OK, json_member(json_member(root, "maps"), "fluorescence"),
            "a fluorescence map has no effect without \"tiles\", which carry the ultraviolet");
}

/* Whole numbers that would bleach the picture were most likely meant as levels out of 255. */
static void warn_of_ambient_levels(struct json *json, const wick_scene *scene, bool is_override)
{
    if (!scene->ambient)
        return;
    const double *parts = scene->ambient->keys->value.parts;
    const int red = (int)parts[0], green = (int)parts[1], blue = (int)parts[2];
    if (red == parts[0] && green == parts[1] && blue == parts[2] &&
        fmax(red, fmax(green, blue)) * fmin(scene->setup.exposure, 1) > 2)
        json_fault_as(json, WICK_OK, is_override ? NULL : json_member(json->root, "ambient"),
                      "an ambient light of %d,%d,%d bleaches the picture, since full light is 1, "
                      "not 255; for levels out of 255, write #%02x%02x%02x",
                      red, green, blue, (unsigned)red, (unsigned)green, (unsigned)blue);
}

static void read_scene(struct reader *reader)
{
    const wick_scene_overrides *overrides = reader->overrides;
    const cJSON *root = reader->json->root;
    wick_scene *scene = reader->scene;
    scene->path = reader_copy(reader, reader->json->name);
    if (!scene->path)
        return;
    scene->setup = wick_setup_defaults();
    scene->setup.walls.depth = DEFAULT_WALL_DEPTH;
    scene->maps =
        (struct map_settings){.height_scale = NOT_GIVEN, .material = scene->setup.material};
    scene->maps.material.specular.r = NOT_GIVEN;
    scene->timing = (wick_timing){.fps = DEFAULT_FPS, .loop = true};
    if (cJSON_IsArray(root))
        read_lights(reader, root, NULL, scene);
    else if (looks_like_light(root) && !json_member(root, "lights"))
        json_fault(reader->json, root, "is one light, not a scene; put it in a list: [{ ... }]");
    else if (cJSON_IsObject(root))
        read_object(reader, root, scene_keys, scene);
    else
        json_expected(reader->json, root, "a scene, { ... }, or a list of lights, [ ... ]");
    list_cookies(reader);
    apply_overrides(reader, overrides);
    resolve_timing(reader, overrides);
    find_color_map(reader);
    if (scene->setup.model == WICK_MODEL_AGS)
        check_ags(reader);
    scene->faulty = reader->json->status != WICK_OK;
    if (scene->faulty)
        return;
    warn_of_unused_keys(reader->json, scene);
    warn_of_unused_walls(reader->json, scene);
    warn_of_ambient_levels(reader->json, scene, overrides->ambient);
}

static bool comes_before(const wick_fault *a, const wick_fault *b)
{
    return a->line && (a->line < b->line || (a->line == b->line && a->column < b->column));
}

/* Keys are read in their tables' order, but a person wants the faults in the file's. */
static void sort_faults(wick_report *report, size_t first)
{
    for (size_t i = first; report && i < report->count; i++) {
        const wick_fault fault = report->faults[i];
        size_t at = i;
        for (; at > first && comes_before(&fault, &report->faults[at - 1]); at--)
            report->faults[at] = report->faults[at - 1];
        report->faults[at] = fault;
    }
}

/* A file, or else text in memory. */
struct scene_text {
    const char *path, *text;
    size_t bytes;
};

static wick_status load(wick_context *context, struct scene_text from,
                        const wick_scene_overrides *overrides, wick_scene **scene,
                        wick_report *report)
{
    static const wick_scene_overrides none;
    const size_t first_fault = report ? report->count : 0;
    struct json json;
    *scene = NULL;
    const wick_status status = overrides ? overrides_validate(overrides, report) : WICK_OK;
    if (status != WICK_OK)
        return status;
    if (from.text ? json_parse(context, from.path, from.text, from.bytes, &json, report)
                  : json_read(context, from.path, &json, report)) {
        *scene = memory_zeroed(context, 1, sizeof **scene);
        if (*scene) {
            (*scene)->arena.context = context;
            read_scene(&(struct reader){&json, *scene, overrides ? overrides : &none});
        } else {
            json_no_memory(&json);
        }
    }
    sort_faults(report, first_fault);
    return json_close(&json);
}

static wick_status discard_if(bool failed, wick_scene **scene, wick_status status)
{
    if (failed) {
        wick_scene_free(*scene);
        *scene = NULL;
    }
    return status;
}

wick_status scene_load_with_faults(wick_context *context, const char *path,
                                   const wick_scene_overrides *overrides, wick_scene **scene,
                                   wick_report *report)
{
    const wick_status status = load(context, (struct scene_text){path}, overrides, scene, report);
    return discard_if(status == WICK_ERROR_MEMORY, scene, status);
}

wick_status wick_scene_load(wick_context *context, const char *path,
                            const wick_scene_overrides *overrides, wick_scene **scene,
                            wick_report *report)
{
    const wick_status status = load(context, (struct scene_text){path}, overrides, scene, report);
    return discard_if(status != WICK_OK, scene, status);
}

wick_status wick_scene_parse(wick_context *context, const char *path, const char *text,
                             size_t bytes, const wick_scene_overrides *overrides,
                             wick_scene **scene, wick_report *report)
{
    const struct scene_text from = {path ? path : "", text ? text : "", text ? bytes : 0};
    const wick_status status = load(context, from, overrides, scene, report);
    return discard_if(status != WICK_OK, scene, status);
}

void wick_scene_free(wick_scene *scene)
{
    if (!scene)
        return;
    arena_free(&scene->arena);
    memory_free(scene->arena.context, scene);
}

wick_timing wick_scene_timing(const wick_scene *scene)
{
    return scene->timing;
}
