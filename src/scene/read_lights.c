/* Reading lights and their flicker, and the rules that tie their keys together. */
#include "light/ags.h"
#include "scene/reader.h"

#include <stdlib.h>
#include <string.h>

/* ---- Flicker ---- */

void read_letters(struct reader *reader, const cJSON *node, const struct scene_key *key,
                  void *member)
{
    struct flicker *flicker = member;
    char *letters = reader_copy(reader, cJSON_IsString(node) ? node->valuestring : "");
    (void)key;
    if (!letters)
        return;
    int count = 0;
    for (; text_lower(letters[count]) >= 'a' && text_lower(letters[count]) <= 'z'; count++)
        letters[count] = text_lower(letters[count]);
    if (!count || letters[count]) {
        json_expected(reader->json, node, "letters from a to z, as in \"mmnmmo\"");
        return;
    }
    flicker->letters = letters;
    flicker->letter_count = count;
}

static void read_flicker_object(struct reader *reader, const cJSON *object, struct flicker *flicker)
{
    const int faults_before = reader->json->fault_count;
    read_object(reader, object, flicker_keys, flicker);
    if (reader->json->fault_count == faults_before && flicker->min > flicker->max)
        json_fault(reader->json, object, "its min, %.10g, is above its max, %.10g", flicker->min,
                   flicker->max);
}

void read_flicker(struct reader *reader, const cJSON *node, const struct scene_key *key,
                  void *member)
{
    const wick_field presets = {.type = WICK_FIELD_CHOICE,
                                .choices = flicker_names + FLICKER_CANDLE};
    const cJSON *name = cJSON_IsObject(node) ? json_member(node, "type") : node;
    const int type =
        name && cJSON_IsString(name) ? text_find(name->valuestring, flicker_names) : -1;
    struct flicker *flicker = reader_get(reader, 1, sizeof *flicker);
    (void)key;
    if (!flicker)
        return;
    *flicker = flicker_defaults[type < 0 ? FLICKER_SINE : type];
    flicker->seed = -++reader->flicker_count;
    if (cJSON_IsObject(node))
        read_flicker_object(reader, node, flicker);
    else if (type >= 0 && type < FLICKER_CANDLE)
        json_fault(reader->json, node, "is no preset; write {\"type\": \"%s\"}, with its settings",
                   flicker_names[type]);
    else
        json_field(reader->json, node, &presets, &(int){0});
    *(const struct flicker **)member = flicker;
    reader->changes = true;
}

/* ---- Rules ---- */

/* A track's one value; NULL if it is missing or changes. */
static const struct keyframe *constant(const struct track *track)
{
    return track && track->count == 1 ? track->keys : NULL;
}

static void check_radii(struct json *json, const cJSON *object, const struct scene_light *light)
{
    const struct keyframe *radius = constant(light->radius), *inner = constant(light->min_radius);
    if (light->cookie && !json_member(object, "radius"))
        json_fault(json, json_member(object, "cookie"), "needs a \"radius\" to give it a size");
    if (radius && !radius->value.parts[LENGTH_PART])
        json_fault(json, json_member(object, "radius"),
                   "a radius of 0 lights nothing; leave it out for no limit");
    else if (radius && inner && radius->percent[LENGTH_PART] == inner->percent[LENGTH_PART] &&
             radius->value.parts[LENGTH_PART] <= inner->value.parts[LENGTH_PART])
        json_fault(json, json_member(object, "min_radius"), "must be less than the radius");
}

static void check_target(struct json *json, const cJSON *object, const struct scene_light *light)
{
    const struct keyframe *from = constant(light->position), *to = constant(light->target);
    if (light->direction && light->target)
        json_fault(json, json_member(object, "target"), "give a direction or a target, not both");
    if (from && to && !from->lacks_z && keyframe_same_value(from, to))
        json_fault(json, json_member(object, "target"),
                   "is the light's own position, and so gives no direction");
}

static void check_type(struct reader *reader, const cJSON *object, const struct scene_light *light)
{
    struct json *json = reader->json;
    const wick_light_type type = light->plain.type;
    const cJSON *type_node = json_member(object, "type");
    if (reader->scene->setup.model == WICK_MODEL_AGS)
        reader_refuse(reader, type == WICK_LIGHT_POINT ? object : type_node,
                      ags_light_problem(type, json_member(object, "radius")));
    if (type == WICK_LIGHT_GLOW && !reader->scene->tiles.given)
        json_fault(json, type_node,
                   "a glow is a source of tile light, so the scene needs \"tiles\"");
    if (type == WICK_LIGHT_DIRECTIONAL && light->plain.size >= 90)
        json_fault(json, json_member(object, "size"),
                   "is in degrees for a directional light, and must be under 90");
    if (type == WICK_LIGHT_DIRECTIONAL && light->flicker && light->flicker->wander)
        json_fault(json, json_member(json_member(object, "flicker"), "wander"),
                   "does not apply to a directional light, which has no position");
}

/* ---- Lights ---- */

void read_light(struct reader *reader, const cJSON *object, struct scene_light *light)
{
    light->plain = wick_light_defaults();
    light->enabled = true;
    if (reader->scene->setup.model == WICK_MODEL_AGS)
        light->plain.ambient = (wick_color){1, 1, 1};
    light->where = reader_location(reader, object);
    if (!read_object(reader, object, light_keys, light))
        return;
    light->name = reader_name(reader, object);
    check_type(reader, object, light);
    check_radii(reader->json, object, light);
    check_target(reader->json, object, light);
}

/* By name, and then in the scene's order. */
static int compare_cookies(const void *a, const void *b)
{
    const struct scene_light *one = *(struct scene_light *const *)a;
    const struct scene_light *other = *(struct scene_light *const *)b;
    const int order = strcmp(*one->cookie->patterns, *other->cookie->patterns);
    return order                                  ? order
           : one->where.line != other->where.line ? one->where.line - other->where.line
                                                  : one->where.column - other->where.column;
}

void list_cookies(struct reader *reader)
{
    wick_scene *scene = reader->scene;
    const int own = scene->light_count, most = own + scene->level.light_count;
    struct scene_light **users = reader_get(reader, (size_t)most, sizeof(struct scene_light *));
    scene->cookies = reader_get(reader, (size_t)most, sizeof(const struct named_file *));
    if (!users || !scene->cookies)
        return;
    size_t count = 0;
    for (int i = 0; i < most; i++) {
        users[count] = i < own ? &scene->lights[i] : &scene->level.lights[i - own];
        count += users[count]->cookie != NULL;
    }
    qsort(users, count, sizeof(struct scene_light *), compare_cookies);
    for (size_t i = 0; i < count; i++) {
        if (!i || strcmp(*users[i]->cookie->patterns, *users[i - 1]->cookie->patterns) != 0)
            scene->cookies[scene->cookie_count++] = users[i]->cookie;
        users[i]->cookie_index = scene->cookie_count - 1;
    }
}

void read_lights(struct reader *reader, const cJSON *node, const struct scene_key *key,
                 void *member)
{
    wick_scene *scene = member;
    (void)key;
    scene->lights = reader_list(reader, node, WICK_MAX_LIGHTS, "lights", sizeof *scene->lights);
    if (!scene->lights)
        return;
    for (const cJSON *object = node->child; object; object = object->next)
        read_light(reader, object, &scene->lights[scene->light_count++]);
}
