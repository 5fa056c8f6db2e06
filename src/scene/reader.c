/* Reading an object by its table of keys. */
#include "scene/reader.h"

#include "fields/fields.h"

#include <string.h>

void *reader_get(struct reader *reader, size_t count, size_t size)
{
    void *block = arena_get(&reader->scene->arena, count, size);
    if (!block)
        json_no_memory(reader->json);
    return block;
}

void *reader_list(struct reader *reader, const cJSON *list, int most, const char *noun, size_t size)
{
    if (!json_is_list(reader->json, list))
        return NULL;
    const int count = cJSON_GetArraySize(list);
    if (count <= most)
        return reader_get(reader, (size_t)count, size);
    json_fault_as(reader->json, WICK_ERROR_LIMIT, list, "%d %s are past the limit of %d", count,
                  noun, most);
    return NULL;
}

char *reader_copy(struct reader *reader, const char *text)
{
    const size_t bytes = strlen(text) + 1;
    char *copy = reader_get(reader, bytes, 1);
    return copy ? memcpy(copy, text, bytes) : NULL;
}

const char *reader_name(struct reader *reader, const cJSON *object)
{
    const char *name = cJSON_GetStringValue(json_member(object, "name"));
    return name ? reader_copy(reader, name) : NULL;
}

struct location reader_location(struct reader *reader, const cJSON *node)
{
    struct json_place place;
    struct location where = json_location(reader->json->name, node, &place);
    where.file = reader->scene->path;
    where.place = reader_copy(reader, place.text);
    return where;
}

void reader_refuse(struct reader *reader, const cJSON *node, const char *problem)
{
    if (problem)
        json_fault(reader->json, node, "%s", problem);
}

static void read_plain(struct reader *reader, const cJSON *node, const struct scene_key *key,
                       void *member)
{
    wick_field field = key->field;
    field.offset = 0;
    if (json_field(reader->json, node, &field, member) && field.type == WICK_FIELD_COLOR) {
        wick_color *color = member;
        *color = color_in_space(*color, cJSON_GetStringValue(node), reader->scene->setup.space);
    }
}

static void read_group(struct reader *reader, const cJSON *node, const struct scene_key *key,
                       void *member)
{
    read_object(reader, node, key->keys, member);
}

static void read_material(struct reader *reader, const cJSON *node, const struct scene_key *key,
                          void *member)
{
    const wick_field names = {.type = WICK_FIELD_CHOICE, .choices = material_names};
    int preset;
    if (cJSON_IsObject(node))
        read_object(reader, node, key->keys, member);
    else if (json_field(reader->json, node, &names, &preset))
        *(wick_material *)member = material_presets[preset];
}

static void read_key(struct reader *reader, const cJSON *node, const struct scene_key *key,
                     void *owner)
{
    static shape_reader *const readers[SHAPE_COUNT] = {
        [SHAPE_PLAIN] = read_plain,
        [SHAPE_NUMBER] = read_track,
        [SHAPE_LENGTH] = read_track,
        [SHAPE_COLOR] = read_track,
        [SHAPE_POSITION] = read_track,
        [SHAPE_POINT] = read_track,
        [SHAPE_DIRECTION] = read_track,
        [SHAPE_OPACITY] = read_track,
        [SHAPE_FILE] = read_file,
        [SHAPE_MAP] = read_map,
        [SHAPE_AUTO_MAP] = read_map,
        [SHAPE_NORMAL_MAP] = read_map,
        [SHAPE_PALETTE] = read_palette,
        [SHAPE_ATTENUATION] = read_attenuation,
        [SHAPE_LETTERS] = read_letters,
        [SHAPE_FLICKER] = read_flicker,
        [SHAPE_GROUP] = read_group,
        [SHAPE_MATERIAL] = read_material,
        [SHAPE_LIGHTS] = read_lights,
        [SHAPE_RAMPS] = read_ramps,
        [SHAPE_LAYERS] = read_layers,
        [SHAPE_WALLS] = read_walls,
        [SHAPE_POLYGONS] = read_polygons,
        [SHAPE_LEVEL] = read_level,
        [SHAPE_LEVEL_WALLS] = read_level_walls,
        [SHAPE_LEVEL_LIGHTS] = read_level_lights,
        [SHAPE_LEVEL_TILES] = read_level_tiles,
        [SHAPE_TILES] = read_tiles,
        [SHAPE_TILE_MAP] = read_tile_map,
        [SHAPE_LEGEND] = read_legend,
    };
    readers[key->shape](reader, node, key, field_member(&key->field, owner));
}

/* The index of an object's type; -1 if it has none that is known. */
static int type_of(const struct scene_key *keys, const cJSON *node)
{
    if (!node)
        return keys->required ? -1 : 0;
    return cJSON_IsString(node) ? text_find(node->valuestring, keys->field.choices) : -1;
}

static void refuse_inapplicable(struct json *json, const cJSON *node, const struct scene_key *key,
                                const char *const *types, int type)
{
    const char *names[JSON_MAX_KEYS] = {0};
    for (int i = 0, count = 0; types[i]; i++)
        if (key_applies(key, i))
            names[count++] = types[i];
    json_fault(json, node, "does not apply to the type \"%s\", only to %s", types[type],
               field_expectation(&(wick_field){.type = WICK_FIELD_CHOICE, .choices = names}).text);
}

bool read_object(struct reader *reader, const cJSON *object, const struct scene_key *keys,
                 void *owner)
{
    const cJSON *found[JSON_MAX_KEYS];
    if (!json_match(reader->json, object, keys, sizeof *keys, found))
        return false;
    const int type = keys_have_types(keys) ? type_of(keys, found[0]) : -1;
    for (int i = 0; keys[i].field.name; i++) {
        const struct scene_key *key = &keys[i];
        const bool applies = type < 0 ? !key->types : key_applies(key, type);
        if (found[i] && !applies && type >= 0)
            refuse_inapplicable(reader->json, found[i], key, keys->field.choices, type);
        else if (found[i])
            read_key(reader, found[i], key, owner);
        else if (key->required && applies && !(key->level_supplies && reader->level_supplies))
            json_require(reader->json, object, key->field.name);
    }
    return true;
}
