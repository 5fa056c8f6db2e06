/* Reading numbers, lengths, colours, positions and opacities, with or without keyframes. */
#include "fields/parse.h"
#include "scene/reader.h"

#include <math.h>
#include <string.h>

/* Reads a list of `fewest` to `most` numbers, and returns how many; or 0. */
static int read_numbers(struct json *json, const cJSON *list, int fewest, int most,
                        const char *wanted, const double range[2], double *numbers)
{
    const int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count < fewest || count > most)
        return json_expected(json, list, wanted);
    bool good = true;
    for (const cJSON *item = list->child; item; item = item->next)
        good &= json_number(json, item, range[0], range[1], numbers++);
    return good ? count : 0;
}

/* Pixels, or a percentage in quotes. */
static bool read_extent(struct json *json, const cJSON *node, double least, struct keyframe *key,
                        int part)
{
    double *value = &key->value.parts[part];
    if (cJSON_IsNumber(node))
        return json_number(json, node, least, SCENE_MAX_NUMBER, value);
    const char *end = cJSON_IsString(node) ? parse_number(node->valuestring, value) : NULL;
    key->percent[part] = true;
    if (end && !strcmp(end + strspn(end, " "), "%") && *value >= least &&
        *value <= SCENE_MAX_NUMBER)
        return true;
    return json_expected(json, node, "a number of pixels, or a percentage such as \"50%\"");
}

static bool read_position(struct json *json, const cJSON *list, bool needs_z, struct keyframe *key)
{
    const int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count != 3 && (count != 2 || needs_z))
        return json_expected(json, list, needs_z ? "[x, y, z]" : "[x, y, z] or [x, y]");
    key->lacks_z = count == 2;
    bool good = true;
    int part = 0;
    for (const cJSON *item = list->child; item; item = item->next)
        good &= read_extent(json, item, -SCENE_MAX_NUMBER, key, part++);
    return good;
}

/* Three numbers, of which one at least is not 0. */
static bool read_triple(struct json *json, const cJSON *list, const char *wanted, double least,
                        double parts[3])
{
    if (!read_numbers(json, list, 3, 3, wanted, (double[]){least, SCENE_MAX_NUMBER}, parts))
        return false;
    return parts[0] || parts[1] || parts[2] ||
           json_fault(json, list, "cannot be all zeros; expected %s", wanted);
}

void read_attenuation(struct reader *reader, const cJSON *node, const struct scene_key *key,
                      void *member)
{
    (void)key;
    read_triple(reader->json, node, "[constant, linear, quadratic]", 0, member);
}

static bool read_opacity(struct json *json, const cJSON *node, double parts[4])
{
    if (cJSON_IsNumber(node)) {
        parts[1] = parts[2] = parts[3] = node->valuedouble;
        return json_number(json, node, 0, 1, parts);
    }
    const int count = read_numbers(json, node, 3, 4, "a number, [r, g, b] or [r, g, b, uv]",
                                   (double[]){0, 1}, parts);
    if (count == 3)
        parts[3] = (parts[0] + parts[1] + parts[2]) / 3;
    return count;
}

static struct track_value value_of_color(wick_color color)
{
    return (struct track_value){{color.r, color.g, color.b}};
}

static bool read_color(struct reader *reader, const cJSON *node, struct track_value *value)
{
    wick_color color;
    if (!json_color(reader->json, node, &color))
        return false;
    *value = value_of_color(
        color_in_space(color, cJSON_GetStringValue(node), reader->scene->setup.space));
    return true;
}

static bool read_value(struct reader *reader, const cJSON *node, const struct scene_key *key,
                       struct keyframe *keyframe)
{
    struct json *json = reader->json;
    double *parts = keyframe->value.parts;
    switch (key->shape) {
    case SHAPE_NUMBER:
        return json_number(json, node, key->field.min, key->field.max, parts);
    case SHAPE_LENGTH:
        return read_extent(json, node, 0, keyframe, LENGTH_PART);
    case SHAPE_COLOR:
        return read_color(reader, node, &keyframe->value);
    case SHAPE_DIRECTION:
        return read_triple(json, node, "a direction, [x, y, z]", -SCENE_MAX_NUMBER, parts);
    case SHAPE_OPACITY:
        return read_opacity(json, node, parts);
    default:
        return read_position(json, node, key->shape == SHAPE_POINT, keyframe);
    }
}

static struct track *new_track(struct reader *reader, int count)
{
    struct track *track =
        reader_get(reader, 1, sizeof *track + (size_t)count * sizeof *track->keys);
    if (track)
        track->count = count;
    return track;
}

const struct track *track_of_color(struct reader *reader, wick_color color)
{
    struct track *track = new_track(reader, 1);
    if (track)
        track->keys->value = value_of_color(color);
    return track;
}

const struct track *read_corners(struct reader *reader, const cJSON *list)
{
    const int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count < 3) {
        json_expected(reader->json, list,
                      "a polygon: a list of three or more corners, each [x, y]");
        return NULL;
    }
    struct track *track = new_track(reader, count);
    int index = 0;
    for (const cJSON *corner = list->child; track && corner; corner = corner->next)
        if ((cJSON_IsArray(corner) && cJSON_GetArraySize(corner) == 2) ||
            json_expected(reader->json, corner, "a corner, [x, y]"))
            read_position(reader->json, corner, false, &track->keys[index++]);
    return track;
}

/* `earlier` is the time of the key before, and becomes this one's. */
static void read_keyframe(struct reader *reader, const cJSON *pair, const struct scene_key *key,
                          struct keyframe *keyframe, double *earlier)
{
    struct json *json = reader->json;
    if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2) {
        json_expected(json, pair, "[seconds, value]");
        return;
    }
    if (json_number(json, pair->child, 0, SCENE_MAX_NUMBER, &keyframe->seconds)) {
        if (keyframe->seconds <= *earlier)
            json_fault(json, pair, "is out of order: its time, %.10g, must be later than %.10g",
                       keyframe->seconds, *earlier);
        *earlier = keyframe->seconds;
    }
    read_value(reader, pair->child->next, key, keyframe);
}

static void note_last_key(struct reader *reader, const struct track *track)
{
    const struct keyframe *last = &track->keys[track->count - 1];
    const bool loops = keyframe_same_value(track->keys, last);
    reader->changes = reader->scene->has_keyframes = true;
    if (last->seconds >= reader->last_key) {
        reader->last_key_loops =
            loops && (last->seconds > reader->last_key || reader->last_key_loops);
        reader->last_key = last->seconds;
    }
}

static struct track *read_keyframes(struct reader *reader, const cJSON *object,
                                    const struct scene_key *key)
{
    static const char *const names[] = {"keys", "ease", NULL};
    const wick_field ease_field = {.type = WICK_FIELD_CHOICE, .choices = ease_names};
    struct json *json = reader->json;
    const cJSON *found[JSON_MAX_KEYS];
    enum ease ease = EASE_LINEAR;
    json_match(json, object, names, sizeof *names, found);
    json_field(json, found[1], &ease_field, &ease);
    const cJSON *list = json_require(json, object, "keys");
    if (!json_is_list(json, list) ||
        !(list->child || json_expected(json, list, "at least one [seconds, value]")))
        return NULL;
    struct track *track = new_track(reader, cJSON_GetArraySize(list));
    if (!track)
        return NULL;
    track->ease = ease;
    double earlier = -INFINITY;
    struct keyframe *keyframe = track->keys;
    for (const cJSON *pair = list->child; pair; pair = pair->next)
        read_keyframe(reader, pair, key, keyframe++, &earlier);
    note_last_key(reader, track);
    return track;
}

static bool has_named_parts(const cJSON *object)
{
    static const char *const parts[] = {"x", "y", "z", "r", "g", "b", "red", "green", "blue", NULL};
    return object->child && text_find(object->child->string, parts) >= 0 &&
           !json_member(object, "keys");
}

void read_track(struct reader *reader, const cJSON *node, const struct scene_key *key, void *member)
{
    const int faults_before = reader->json->fault_count;
    /* Another object, such as {"x": 5, "y": 5}, gets a message about the value that is wanted. */
    const bool has_keys = key->has_keyframes && cJSON_IsObject(node) && !has_named_parts(node);
    struct track *track = has_keys ? read_keyframes(reader, node, key) : new_track(reader, 1);
    if (track && !has_keys)
        read_value(reader, node, key, track->keys);
    if (reader->json->fault_count == faults_before)
        *(const struct track **)member = track;
}
