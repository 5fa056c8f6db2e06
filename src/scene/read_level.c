/* Reading what a scene makes of a level's layers and objects. */
#include "fields/utf8.h"
#include "scene/legend.h"
#include "scene/reader.h"

/* One name needs no list round it. */
static void read_names(struct reader *reader, const cJSON *node, struct level_names *names)
{
    const bool is_list = cJSON_IsArray(node);
    const int count = is_list ? cJSON_GetArraySize(node) : 1;
    names->where = reader_location(reader, node);
    names->items = reader_get(reader, (size_t)count, sizeof *names->items);
    const cJSON *item = is_list ? node->child : node;
    for (int i = 0; names->items && i < count; i++, item = item->next) {
        const char *text;
        if (json_text(reader->json, item, &text) && (text = reader_copy(reader, text)))
            names->items[names->count++] = text;
    }
}

void read_level(struct reader *reader, const cJSON *node, const struct scene_key *key, void *member)
{
    wick_scene *scene = member;
    scene->level.given = true;
    scene->level.where = reader_location(reader, node);
    read_object(reader, node, key->keys, scene);
}

void read_level_walls(struct reader *reader, const cJSON *node, const struct scene_key *key,
                      void *member)
{
    wick_scene *scene = member;
    (void)key;
    scene->walls.given = true;
    read_names(reader, node, &scene->level.walls);
}

/* Room for each member of an object; or NULL, with the fault added. */
static void *room_for_members(struct reader *reader, const cJSON *object, size_t size)
{
    return json_is_object(reader->json, object)
               ? reader_get(reader, (size_t)cJSON_GetArraySize(object), size)
               : NULL;
}

static bool is_remark(const cJSON *member)
{
    return cJSON_IsString(member) && text_find(member->string, json_remark_keys) >= 0;
}

void read_level_lights(struct reader *reader, const cJSON *node, const struct scene_key *key,
                       void *member)
{
    struct scene_level *level = &((wick_scene *)member)->level;
    (void)key;
    struct track *at_center = reader_get(reader, 1, sizeof *at_center + sizeof *at_center->keys);
    level->lights = room_for_members(reader, node, sizeof *level->lights);
    if (!at_center || !level->lights)
        return;
    at_center->count = 1;
    at_center->keys->lacks_z = true;
    reader->level_supplies = true;
    for (const cJSON *object = node->child; object; object = object->next) {
        if (is_remark(object))
            continue;
        struct scene_light *light = &level->lights[level->light_count++];
        light->position = at_center;
        read_light(reader, object, light);
        light->name = reader_copy(reader, object->string);
        if (light->plain.type == WICK_LIGHT_DIRECTIONAL)
            json_fault(
                reader->json, object,
                "a directional light has no place in a level; put it in the scene's \"lights\"");
    }
    reader->level_supplies = false;
}

void read_level_tiles(struct reader *reader, const cJSON *node, const struct scene_key *key,
                      void *member)
{
    wick_scene *scene = member;
    struct scene_level *level = &scene->level;
    (void)key;
    if (!scene->tiles.kind_count) {
        json_fault(reader->json, node, "needs the scene's \"tiles\", with a \"legend\"");
        return;
    }
    level->tiles = room_for_members(reader, node, sizeof *level->tiles);
    for (const cJSON *entry = level->tiles ? node->child : NULL; entry; entry = entry->next) {
        if (is_remark(entry))
            continue;
        uint32_t character = 0;
        const bool is_single =
            *entry->string && !entry->string[utf8_decode(entry->string, &character)];
        struct level_tile_rule *rule = &level->tiles[level->tile_count++];
        rule->kind = is_single ? legend_find(&scene->tiles, (int)character) : -1;
        if (rule->kind < 0)
            json_fault(reader->json, entry, "is not a character of the tiles' legend");
        read_names(reader, entry, &rule->names);
    }
}
