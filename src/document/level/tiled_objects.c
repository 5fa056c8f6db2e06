/* Tiled's object layers. Only tile objects are drawn: outlines and text are the editor's marks. */
#include "document/level/tiled.h"

#include "base/maths.h"

#include <stdlib.h>

/* A template's object, with the tile set that its tile is counted in. */
struct object_template {
    struct node root, object;
    struct tiled_tileset tileset;
    struct object_template *next;
};

struct object_layer {
    const struct tiled_tilesets *tilesets;
    wick_vector offset;
    struct object_template *templates;
};

/* An object in its place in the drawing order. */
struct sorted_object {
    double y;
    size_t index;
    struct node node;
};

static struct object_template *open_template(struct object_layer *layer, struct node reference)
{
    const struct node root = builder_open(reference);
    for (struct object_template *known = layer->templates; known; known = known->next)
        if (known->root.json == root.json)
            return known;
    struct object_template *inherited = builder_allocate(root.file->builder, 1, sizeof *inherited);
    if (!inherited)
        return NULL;
    *inherited =
        (struct object_template){root, node_member(root, "object"), .next = layer->templates};
    if (!inherited->object.json)
        node_fault(reference, WICK_ERROR_DATA, "%s is not an object template", root.file->path);
    if (node_member(root, "tileset").json)
        tiled_read_tileset(node_member(root, "tileset"), &inherited->tileset);
    layer->templates = inherited;
    return inherited;
}

static void place_tile(struct node object, struct node base, struct tiled_tile tile,
                       wick_vector offset, struct level_object *placed)
{
    double width = node_number(tiled_member(object, base, "width"), 0),
           height = node_number(tiled_member(object, base, "height"), 0);
    width = width ? width : tile.tile->source.width;
    height = height ? height : tile.tile->source.height;
    const wick_vector alignment = tile.tileset->alignment;
    const struct placement upright = tiled_place(
        tile, (wick_vector){-alignment.x * width, (1 - alignment.y) * height}, width, height);
    const double degrees = node_number(tiled_member(object, base, "rotation"), 0);
    struct placement placement = {tiled_rotate(upright.origin, degrees),
                                  tiled_rotate(upright.across, degrees),
                                  tiled_rotate(upright.down, degrees)};
    placement.origin.x += offset.x + node_number(node_member(object, "x"), 0);
    placement.origin.y += offset.y + node_number(node_member(object, "y"), 0);
    placed->stamp = builder_place(object.file->builder, tile.tile, placement);
    const double opacity = node_number(tiled_member(object, base, "visible"), 1) *
                           node_number(tiled_member(object, base, "opacity"), 1);
    placed->stamp.opacity = (uint8_t)(clamp_double(opacity, 0, 1) * 255 + 0.5);
    placed->center = placement_at(placement, 0.5, 0.5);
    placed->class_name = placed->class_name ? placed->class_name : tile.tile->class_name;
    placed->properties = tile.tile->properties;
}

static struct level_object *read_object(struct object_layer *layer, struct node object)
{
    const struct node reference = node_member(object, "template");
    struct object_template *inherited = reference.json ? open_template(layer, reference) : NULL;
    const struct node base = inherited ? inherited->object : (struct node){object.file};
    struct level_object *read = tiled_read_shape(object, base, layer->offset);
    const struct node id = tiled_member(object, base, "gid");
    if (read && tiled_global_id(id)) {
        const bool is_inherited = inherited && !node_member(object, "gid").json;
        const struct tiled_tilesets own = {is_inherited ? &inherited->tileset : NULL,
                                           is_inherited && inherited->tileset.node.json};
        const struct tiled_tile tile =
            tiled_find_tile(is_inherited ? &own : layer->tilesets, tiled_global_id(id), id, NULL);
        if (tile.tile)
            place_tile(object, base, tile, layer->offset, read);
    }
    if (read)
        read->properties =
            tiled_read_properties(object, tiled_read_properties(base, read->properties));
    return read;
}

static int compare_objects(const void *left, const void *right)
{
    const struct sorted_object *a = left, *b = right;
    return a->y != b->y ? (a->y > b->y) - (a->y < b->y)
                        : (a->index > b->index) - (a->index < b->index);
}

void tiled_read_objects(struct node group, const struct tiled_tilesets *tilesets, int layer,
                        wick_vector offset)
{
    struct builder *builder = group.file->builder;
    const struct node list = node_member(group, "objects");
    const bool by_height = !node_is(node_member(group, "draworder"), "index");
    struct sorted_object *sorted =
        builder_allocate(builder, (size_t)cJSON_GetArraySize(list.json), sizeof *sorted);
    size_t count = 0;
    FOR_EACH_NODE(object, list) {
        sorted[count] = (struct sorted_object){
            by_height ? node_number(node_member(object, "y"), 0) : 0, count, object};
        count++;
    }
    if (count)
        qsort(sorted, count, sizeof *sorted, compare_objects);
    struct object_layer reading = {tilesets, offset};
    const struct level_object **link = &builder->level->layers[layer].objects;
    for (size_t i = 0; i < count && !node_failed(group); i++) {
        struct level_object *object = read_object(&reading, sorted[i].node);
        if (!object)
            return;
        *link = object;
        link = &object->next;
        if (object->stamp.tile)
            builder_add_stamp(group, layer, object->stamp);
    }
}
