/* Tiled's tile sets, and the tile that a global ID stands for. */
#include "document/level/tiled.h"

#include "base/rect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* The top bits of a global ID are flips in x, y and the diagonal, and a hexagon's turn. */
    ID_BITS = 28,
    LONGEST_TILE_LOOP = 1 << 24 /* in milliseconds */
};

static int compare_entries(const void *a, const void *b)
{
    return ((const struct tile_entry *)a)->id - ((const struct tile_entry *)b)->id;
}

static wick_vector read_alignment(const char *name)
{
    if (!name || strcmp(name, "unspecified") == 0)
        return (wick_vector){0, 1};
    return (wick_vector){strstr(name, "left")    ? 0
                         : strstr(name, "right") ? 1
                                                 : 0.5,
                         strstr(name, "top")      ? 0
                         : strstr(name, "bottom") ? 1
                                                  : 0.5};
}

/* A scene may name any class of the tile set, whether or not this map uses such a tile. */
static void note_classes(struct node entry)
{
    struct builder *builder = entry.file->builder;
    builder_add_name(builder, &builder->level->classes, tiled_class(entry));
    if (node_member(entry, "objectgroup").json)
        builder_add_name(builder, &builder->level->values, "collision");
}

void tiled_read_tileset(struct node reference, struct tiled_tileset *tileset)
{
    const struct node source = node_member(reference, "source");
    const struct node node = source.json ? builder_open(source) : reference;
    const struct node offset = node_member(node, "tileoffset"), entries = tiled_list(node, "tiles");
    *tileset = (struct tiled_tileset){
        .node = node,
        .first_id = tiled_global_id(node_member(reference, "firstgid")),
        .offset = {node_number(node_member(offset, "x"), 0),
                   node_number(node_member(offset, "y"), 0)},
        .alignment = read_alignment(node_text(node_member(node, "objectalignment"))),
        .fills_grid = node_is(node_member(node, "tilerendersize"), "grid"),
        .keeps_aspect = node_is(node_member(node, "fillmode"), "preserve-aspect-fit")};
    if (source.json &&
        (!node_member(node, "tilewidth").json || node_is(node_member(node, "type"), "map")))
        node_fault(source, WICK_ERROR_DATA, "%s is not a tile set", node.file->path);
    tileset->entries = builder_allocate(
        node.file->builder, (size_t)cJSON_GetArraySize(entries.json), sizeof *tileset->entries);
    FOR_EACH_NODE(entry, entries) {
        tileset->entries[tileset->entry_count++] =
            (struct tile_entry){node_integer(node_member(entry, "id"), 0), entry};
        note_classes(entry);
    }
    if (tileset->entry_count)
        qsort(tileset->entries, tileset->entry_count, sizeof *tileset->entries, compare_entries);
}

static struct level_image *open_image(struct node owner)
{
    return builder_add_image(node_member(owner, "image"),
                             node_color(node_member(owner, "transparentcolor"), (struct rgba){0}));
}

/* The tile at that place of a tile set that is one image. */
static wick_rect grid_cell(struct node node, int column, int row)
{
    const int width = node_extent(node, "tilewidth"), height = node_extent(node, "tileheight");
    const int margin = max_int(node_integer(node_member(node, "margin"), 0), 0);
    const int spacing = max_int(node_integer(node_member(node, "spacing"), 0), 0);
    return (wick_rect){margin + column * (width + spacing), margin + row * (height + spacing),
                       width, height};
}

/* Like Tiled, this goes by the image as it is now, and not by the counts in the file. */
static void prepare_tiles(struct tiled_tileset *tileset)
{
    const struct node node = tileset->node;
    tileset->tile_count = tileset->entry_count;
    if (node_member(node, "image").json && (tileset->image = open_image(node))) {
        const wick_rect first = grid_cell(node, 0, 0), next = grid_cell(node, 1, 1);
        const int spare_x = tileset->image->size.width - first.x - first.width;
        const int spare_y = tileset->image->size.height - first.y - first.height;
        tileset->columns = spare_x < 0 ? 0 : spare_x / (next.x - first.x) + 1;
        tileset->tile_count =
            (size_t)tileset->columns * (size_t)(spare_y < 0 ? 0 : spare_y / (next.y - first.y) + 1);
    }
    if (tileset->tile_count > LEVEL_MAX_TILES)
        node_fault(node, WICK_ERROR_LIMIT, "is past the limit of 2^24 tiles in a tile set");
    if (!node_failed(node))
        tileset->tiles =
            builder_allocate(node.file->builder, tileset->tile_count, sizeof(struct level_tile *));
}

static const struct tile_entry *find_entry(const struct tiled_tileset *tileset, int id)
{
    return tileset->entry_count
               ? bsearch(&(struct tile_entry){id}, tileset->entries, tileset->entry_count,
                         sizeof *tileset->entries, compare_entries)
               : NULL;
}

/* Where the tile of that ID is kept; NULL if the tile set has none. */
static struct level_tile **find_slot(const struct tiled_tileset *tileset, int id)
{
    if (!tileset->tiles)
        return NULL;
    if (tileset->image)
        return id >= 0 && (size_t)id < tileset->tile_count ? &tileset->tiles[id] : NULL;
    const struct tile_entry *entry = find_entry(tileset, id);
    return entry ? &tileset->tiles[entry - tileset->entries] : NULL;
}

/* The tile's picture alone, with nothing else of its entry. */
static struct level_tile *cut_tile(const struct tiled_tileset *tileset, int id)
{
    if (tileset->image)
        return builder_add_tile(
            tileset->node, tileset->image,
            grid_cell(tileset->node, id % tileset->columns, id / tileset->columns));
    const struct node node = find_entry(tileset, id)->node;
    const wick_rect source = {node_integer(node_member(node, "x"), 0),
                              node_integer(node_member(node, "y"), 0),
                              node_integer(node_member(node, "width"), WICK_MAX_SIDE),
                              node_integer(node_member(node, "height"), WICK_MAX_SIDE)};
    return builder_add_tile(node, open_image(node), source);
}

static void read_animation(const struct tiled_tileset *tileset, struct node list,
                           struct level_tile *tile)
{
    struct builder *builder = list.file->builder;
    struct tile_frame *frames =
        builder_allocate(builder, (size_t)cJSON_GetArraySize(list.json), sizeof *frames);
    int count = 0, end = 0;
    FOR_EACH_NODE(frame, list) {
        const int id = node_integer(node_member(frame, "tileid"), 0),
                  duration = node_integer(node_member(frame, "duration"), 0);
        if (!find_slot(tileset, id))
            node_fault(frame, WICK_ERROR_DATA, "the tile set has no tile %d", id);
        else if (duration > 0 && end < LONGEST_TILE_LOOP)
            frames[count++] = (struct tile_frame){cut_tile(tileset, id), end += duration};
    }
    if (!count)
        return;
    tile->frames = frames;
    tile->frame_count = count;
    tile->next_animated = builder->level->animated;
    builder->level->animated = tile;
}

static struct level_tile *make_tile(const struct tiled_tileset *tileset, int id)
{
    struct level_tile *tile = cut_tile(tileset, id);
    const struct tile_entry *entry = find_entry(tileset, id);
    if (!tile || !entry)
        return tile;
    const struct node node = entry->node;
    tile->class_name = builder_copy(node.file->builder, tiled_class(node));
    tile->properties = tiled_read_properties(node, NULL);
    FOR_EACH_NODE(object, node_member(node_member(node, "objectgroup"), "objects")) {
        struct level_object *shape =
            tiled_read_shape(object, (struct node){node.file}, (wick_vector){0});
        if (shape) {
            shape->next = tile->shapes;
            tile->shapes = shape;
        }
    }
    read_animation(tileset, node_member(node, "animation"), tile);
    return tile;
}

static struct tiled_tileset *find_tileset(const struct tiled_tilesets *tilesets, uint32_t id)
{
    size_t low = 0, high = tilesets->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (tilesets->items[middle].first_id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &tilesets->items[low - 1] : NULL;
}

struct tiled_tile tiled_find_tile(const struct tiled_tilesets *tilesets, uint32_t global_id,
                                  struct node node, const int cell[2])
{
    const uint32_t id = global_id & ((1U << ID_BITS) - 1);
    struct tiled_tileset *tileset = find_tileset(tilesets, id);
    if (tileset && !tileset->tiles && !node_failed(node))
        prepare_tiles(tileset);
    struct level_tile **slot = tileset ? find_slot(tileset, (int)(id - tileset->first_id)) : NULL;
    if (!slot) {
        char place[48] = "";
        if (cell)
            snprintf(place, sizeof place, ", in the cell at %d,%d,", cell[0], cell[1]);
        node_fault(
            node, WICK_ERROR_DATA,
            "tile number %u%s is in none of the tile sets; one may have been cut down or removed",
            id, place);
        return (struct tiled_tile){0};
    }
    if (!*slot)
        *slot = make_tile(tileset, (int)(id - tileset->first_id));
    const unsigned flips = (global_id >> 31 & 1) * FLIP_X | (global_id >> 30 & 1) * FLIP_Y |
                           (global_id >> 29 & 1) * FLIP_DIAGONAL;
    return (struct tiled_tile){node_failed(node) ? NULL : *slot, tileset, flips};
}

struct placement tiled_place(struct tiled_tile tile, wick_vector corner, double width,
                             double height)
{
    const wick_rect source = tile.tile->source;
    wick_vector scale = {width / source.width, height / source.height}, size = {width, height};
    if (tile.tileset->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
        size = (wick_vector){scale.x * source.width, scale.y * source.height};
    }
    /* A tile that is flipped on its diagonal keeps its bottom left corner. */
    const bool swaps = tile.flips & FLIP_DIAGONAL;
    const wick_vector box = swaps ? (wick_vector){height, width} : (wick_vector){width, height};
    size = swaps ? (wick_vector){size.y, size.x} : size;
    return placement_in_box(corner.x + (box.x - size.x) / 2 + tile.tileset->offset.x * scale.x,
                            corner.y - (box.y + size.y) / 2 + tile.tileset->offset.y * scale.y,
                            size.x, size.y, tile.flips);
}
