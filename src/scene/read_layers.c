/* Reading layers and walls. */
#include "scene/reader.h"

enum {
    MAX_LAYERS = 4096
};

static void read_layer(struct reader *reader, const cJSON *object, struct scene_layer *layer)
{
    const struct map_settings *own = &reader->scene->maps;
    layer->maps = (struct map_settings){{0}, own->height_scale, own->flip_green, own->material};
    layer->where = reader_location(reader, object);
    if (!read_object(reader, object, layer_keys, layer))
        return;
    const cJSON *maps = json_require(reader->json, object, "maps");
    layer->name = reader_name(reader, object);
    layer->tag = layer->tag ? reader_copy(reader, layer->tag) : NULL;
    if (cJSON_IsObject(maps))
        json_require(reader->json, maps, "color");
}

void read_layers(struct reader *reader, const cJSON *node, const struct scene_key *key,
                 void *member)
{
    wick_scene *scene = member;
    (void)key;
    scene->layers = reader_list(reader, node, MAX_LAYERS, "layers", sizeof *scene->layers);
    for (const cJSON *object = scene->layers ? node->child : NULL; object; object = object->next)
        read_layer(reader, object, &scene->layers[scene->layer_count++]);
}

void read_walls(struct reader *reader, const cJSON *node, const struct scene_key *key, void *member)
{
    wick_scene *scene = member;
    scene->walls.given = true;
    if (read_object(reader, node, key->keys, scene) && scene->walls.tiles && !scene->tiles.given)
        json_fault(reader->json, json_member(node, "tiles"),
                   "the scene has no \"tiles\" to make walls of");
}

void read_polygons(struct reader *reader, const cJSON *node, const struct scene_key *key,
                   void *member)
{
    struct scene_walls *walls = &((wick_scene *)member)->walls;
    (void)key;
    walls->polygons =
        reader_list(reader, node, WICK_MAX_JSON_VALUES, "polygons", sizeof(struct track *));
    for (const cJSON *list = walls->polygons ? node->child : NULL; list; list = list->next)
        walls->polygons[walls->polygon_count++] = read_corners(reader, list);
}
